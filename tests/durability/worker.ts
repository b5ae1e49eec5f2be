import { spawn } from "node:child_process";
import { once } from "node:events";
import { providePostgres } from "agboss/postgres";
import { provideSqlite } from "agboss/sqlite";
import { onTestFinished } from "vitest";
import { opened } from "../stores/support.js";
import type { Flow } from "./generated/model.js";
import { type Effect, type Host, Trial } from "./trial.js";
import type { ScriptedModel } from "./scripted-model.js";

export type Database = { path: string } | { url: string };

/** A lease that no test outlasts, and one that is soon over once its holder is. */
export const LONG_LEASE_MS = 600_000;
export const SHORT_LEASE_MS = 200;

/** A handler's effect, or else the end of a call. */
interface Message {
  id: number;
  effect?: Effect;
  value?: unknown;
  error?: { code: string; message: string };
}

interface Options {
  leaseMs?: number;
  recover?: boolean;
  /** Stands between a handler and the world. */
  intercept?: (effect: Effect, perform: () => unknown) => unknown;
  /** The most that a file may hold, as `ulimit -f` counts. */
  fileBlocks?: number;
  database?: Database;
}

/** A trial on a database, and a way to start apps for it in processes of their own. */
export async function stage(directory: string, model: ScriptedModel, flow: Flow, database: Database) {
  const store = await opened("url" in database ? providePostgres(database) : provideSqlite(database));
  const trial = new Trial(flow, store);

  function start({ leaseMs = LONG_LEASE_MS, recover = false, intercept, fileBlocks, ...more }: Options = {}) {
    const settings = { flow: flow.name, store: more.database ?? database, leaseMs, recover };
    const limit = fileBlocks ? ["sh", "-c", `ulimit -f ${fileBlocks} && exec "$@"`, "sh"] : [];
    const [command, ...args] = [...limit, process.execPath, "main.js", JSON.stringify(settings)];
    const child = spawn(command, args, {
      cwd: directory,
      stdio: ["ignore", "inherit", "inherit", "ipc"],
      env: { PATH: process.env.PATH, ...model.envFor((turn) => worker.isDead || trial.heard(turn)) },
    });
    const exited = once(child, "exit");
    const calls: { resolve(value: unknown): void; reject(error: unknown): void }[] = [];
    // A message to a process that has just been killed has nowhere to go.
    const send = (message: object) => child.send(message, () => undefined);
    const worker = {
      isDead: false as boolean,
      call: (method: string, ...args: unknown[]) =>
        new Promise((resolve, reject) => {
          send({ id: calls.push({ resolve, reject }) - 1, method, args });
          void exited.then(() => reject(new Error("The process has ended.")));
        }),
      wake: () => child.kill("SIGCONT"),
      async kill() {
        worker.isDead = true;
        child.kill("SIGKILL");
        await exited;
      },
    };
    child.on("message", async ({ id, effect, value, error }: Message) => {
      if (!effect) {
        return error ? calls[id].reject(Object.assign(new Error(), error)) : calls[id].resolve(value);
      }
      const perform = () => trial.perform(effect, worker satisfies Host);
      try {
        send({ id, value: await (intercept ? intercept(effect, perform) : perform()) });
      } catch (thrown) {
        send({ id, error: { message: String(thrown) } });
      }
    });
    onTestFinished(worker.kill);
    return worker;
  }
  return { trial, store, start };
}

/** Keeps the answer to the first effect that matches from its handler, until `release`. */
export function holding(matches: (effect: Effect) => boolean, { hasActed = true } = {}) {
  let reach!: () => void;
  let release!: () => void;
  const reached = new Promise<void>((resolve) => (reach = resolve));
  const released = new Promise<void>((resolve) => (release = resolve));
  let isTaken = false;
  const intercept = async (effect: Effect, perform: () => unknown) => {
    if (isTaken || !matches(effect)) return perform();
    isTaken = true;
    const acted = hasActed && (async () => perform())();
    if (acted) acted.catch(() => undefined);
    reach();
    await released;
    return acted || perform();
  };
  return { reached, release, intercept };
}

export const named = (name: string) => (effect: Effect) => effect.step.name === name;
