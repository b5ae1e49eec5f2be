import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { createApp } from "agboss";
import { build } from "agboss/compiler";
import { providePostgres } from "agboss/postgres";
import { provideTemporal, type TemporalOptions } from "agboss/temporal";
import { seconds } from "agboss/units";
import { afterAll, beforeAll, expect, inject, onTestFinished, vi } from "vitest";
import { startAgboss } from "../cli/agboss.js";
import { sharedProject } from "../support/project.js";
import { freshDatabase } from "./postgres.js";
import { type Changes, shopSource } from "./temporal-shop.js";
import { startWorld } from "./temporal-world.js";

export const until = <Value>(condition: () => Value | Promise<Value>) =>
  vi.waitUntil(condition, { timeout: 280_000, interval: 100 });

/** One version of the shop, which is built before the file's tests. */
export function builtShop(changes?: Changes) {
  const project = sharedProject({ "src/shop.ts": shopSource(changes) });
  beforeAll(() => {
    const { diagnostics } = build({ project: project.directory });
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  });
  afterAll(project.remove);
  return project;
}

type Shop = ReturnType<typeof builtShop>;

/** A task queue, a database and a world for one test, with ways to start the shop's processes on them. */
export async function stage(shop: Shop, address = inject("temporalAddress")) {
  const [world, url] = await Promise.all([startWorld(), freshDatabase()]);
  const taskQueue = randomUUID();
  const env = {
    DATABASE_URL: url,
    TEMPORAL: JSON.stringify({ address, taskQueue }),
    WORLD_URL: world.url,
    AGBOSS_MODEL_URL: `${world.url}/v1`,
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());

  /** Starts the `agboss` command. It acts on the application `shop` unless told otherwise. */
  function command(args: string[], { code = shop, app = "shop", more = {}, stdin = "" } = {}) {
    const started = startAgboss(
      { cwd: code.directory, env: { ...env, ...more }, stdin },
      ...args,
      "--app",
      app,
    );
    let log = "";
    started.child.stderr.on("data", (text: string) => (log += text));
    onTestFinished(async ({ task }) => {
      if (task.result?.state === "fail") console.error(`agboss ${args.join(" ")}\n${log}`);
      started.child.kill("SIGKILL");
      await started.ended;
    });
    return {
      ended: started.ended,
      signal: (signal: NodeJS.Signals) => (started.child.kill(signal), started.ended),
      said: (text: string) =>
        Promise.race([
          started.hasPrinted(text, "stderr"),
          started.ended.then(() => expect(log).toContain(text)),
        ]),
    };
  }

  async function worker(
    name = "",
    { flags = [], ...options }: Parameters<typeof command>[1] & { flags?: string[] } = {},
  ) {
    const started = command(["worker", ...flags], { ...options, more: { WORKER: name, ...options.more } });
    await started.said("Polling");
    return started;
  }

  /** An app in this process. With a workflow as its `root`, it has the embedded engine. */
  async function caller({ code = shop, root = "Shop", temporal = {} as Partial<TemporalOptions> } = {}) {
    const classes = await import(pathToFileURL(code.path("dist/shop.js")).href);
    const engine = root === "Shop" ? [provideTemporal({ address, taskQueue, ...temporal })] : [];
    const app = await createApp(classes[root], {
      providers: [providePostgres({ url, lease: seconds(3) }), ...engine],
    });
    onTestFinished(() => app.close({ timeout: seconds(0) }));
    return { ...classes, app } as Record<`${string}Start`, new () => object> & { app: typeof app };
  }

  /** Runs `temporal workflow …` on one run, and gives its JSON. */
  async function temporal(action: string, executionId: string, ...flags: string[]) {
    const args = [
      "workflow",
      action,
      "--workflow-id",
      executionId,
      "--address",
      address,
      "-o",
      "json",
      ...flags,
    ];
    const options = { env: { PATH: process.env.PATH, HOME: shop.directory }, maxBuffer: 2 ** 27 };
    const { stdout } = await promisify(execFile)("temporal", args, options);
    return stdout.startsWith("{") ? JSON.parse(stdout) : undefined;
  }

  /** The history of a run's workflow, once that has closed. */
  async function history(executionId: string) {
    await until(async () => (await temporal("describe", executionId)).workflowExecutionInfo.closeTime);
    return (await temporal("show", executionId)) as History;
  }

  return { world, url, address, taskQueue, command, worker, caller, temporal, history };
}

export interface History {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- Temporal's own JSON.
  events: ({ eventType: string } & Record<string, any>)[];
}

/** The attributes of the events of one kind, such as `timerStarted`. */
export const eventsOf = ({ events }: History, kind: string) =>
  events.flatMap((event) => event[`${kind}EventAttributes`] ?? []);

/** A history as text, with each payload's bytes in place of their base64. */
export const textOf = (history: unknown) =>
  JSON.stringify(history, (key, value) =>
    key === "data" && typeof value === "string" ? Buffer.from(value, "base64").toString() : value,
  );
