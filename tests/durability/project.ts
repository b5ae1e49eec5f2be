import { build } from "agboss/compiler";
import { expect } from "vitest";
import { sharedProject } from "../support/project.js";
import type { Flow } from "./generated/model.js";
import { sourceOf } from "./generated/source.js";

/** An app in a process of its own. It takes its calls from the test, and its handlers ask the test what happens. */
const MAIN = `import { createApp } from "agboss";
import { providePostgres } from "agboss/postgres";
import { provideSqlite } from "agboss/sqlite";
import { milliseconds } from "agboss/units";
import * as flows from "./dist/flows.js";

const { flow, store, leaseMs, recover } = JSON.parse(process.argv[2]);
const provider = (store.url ? providePostgres : provideSqlite)({ ...store, lease: milliseconds(leaseMs) });
const waiting = [];
flows.outside.perform = (effect) =>
  new Promise((resolve, reject) => process.send({ id: waiting.push({ resolve, reject }) - 1, effect }));
const app = createApp(flows[flow + "Workflow"], { providers: [provider], recover });

process.on("message", async ({ id, method, args, value, error }) => {
  if (!method) return error ? waiting[id].reject(new Error(error.message)) : waiting[id].resolve(value);
  // From here, so that it is not in the middle of a SQLite transaction.
  if (method === "freeze") return process.send({ id }, () => process.kill(process.pid, "SIGSTOP"));
  try {
    if (method === "execute") args.unshift(flows[flow + "Start"]);
    process.send({ id, value: await (await app)[method](...args) });
  } catch ({ code, message }) {
    process.send({ id, error: { code, message } });
  }
});
`;

/** Compiles the flows, all in one project. The caller removes it. */
export function projectOf(flows: Flow[]) {
  const project = sharedProject({ "src/flows.ts": sourceOf(flows), "main.js": MAIN });
  expect(build({ project: project.directory }).diagnostics).toEqual([]);
  return project;
}
