import { execFile } from "node:child_process";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { createApp } from "agboss";
import { provideSqlite } from "agboss/sqlite";
import { beforeAll, expect, test } from "vitest";
import { opened } from "../stores/support.js";
import { PLAIN, WAITING, WIDE } from "./flows.js";
import { Lifeline } from "./mortal-store.js";
import { projectOf } from "./project.js";
import { type Effect, Trial } from "./trial.js";

let project: ReturnType<typeof projectOf>;
beforeAll(() => {
  project = projectOf([PLAIN, WIDE, WAITING]);
  return project.remove;
});

/** Runs a script to its end, and parses what it prints. */
async function printedBy(script: string) {
  project.write({
    "script.js": `import { getEventListeners } from "node:events";
import { createApp } from "agboss";
import { provideSqlite } from "agboss/sqlite";
import { seconds } from "agboss/units";
import * as flows from "./dist/flows.js";
const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;
${script}`,
  });
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ["--expose-gc", "script.js"], {
    cwd: project.directory,
    timeout: 100_000,
  });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

test("the outcomes of parallel branches share commits", async () => {
  const compiled = await import(pathToFileURL(project.path("dist/flows.js")).href);
  const line = new Lifeline(await opened(provideSqlite({ path: project.path("wide.db") })));
  const trial = new Trial(WIDE, line.store);
  const app = await createApp(compiled.wideWorkflow, { providers: line.providers });
  const host = {
    isDead: false,
    call: (_, input, options) => app.execute(compiled.wideStart, input, options),
  };
  compiled.outside.perform = (effect: Effect) => trial.perform(effect, host);
  await trial.start(host);
  await app.close();
  await trial.check();
  expect((await trial.journal()).length).toBeGreaterThan(300);
  expect(line.writes.length).toBeLessThanOrEqual(16);
});

test("20,000 runs on the memory store leave no listener or timer, and the heap stops growing", async () => {
  const { listeners, timers, statuses, bytesPerRun } = await printedBy(`
    flows.outside.perform = async ({ step, input }) => {
      if (input === "fail>plain>reserve" && step.name === "charge") throw new Error("declined");
      return { text: input + ">" + step.name };
    };
    const app = await createApp(flows.plainWorkflow);
    const { signal } = new AbortController();
    const statuses = {};
    const heapAfter = async (runs) => {
      for (let run = 0; run < runs; run++) {
        const { status, code } = await app.execute(flows.plainStart, { text: run % 10 ? "go" : "fail" }, { signal }).catch((error) => error);
        statuses[status ?? code] = (statuses[status ?? code] ?? 0) + 1;
      }
      gc();
      return process.memoryUsage().heapUsed;
    };
    // The store keeps 10,000 threads.
    const full = await heapAfter(12_000);
    const bytesPerRun = ((await heapAfter(8000)) - full) / 8000;
    console.log(JSON.stringify({ listeners: getEventListeners(signal, "abort").length, timers: timers(), statuses, bytesPerRun }));`);
  expect({ listeners, timers, statuses }).toEqual({
    listeners: 0,
    timers: 0,
    statuses: { finished: 18_000, "step.action": 2000 },
  });
  // The hash tables still grow once, by about 1 MB in all. A run that was kept would take kilobytes.
  expect(bytesPerRun).toBeLessThan(250);
});

test("a closed app lets the process exit, and leaves its unfinished run free to recover", async () => {
  const printed = await printedBy(`
    const open = (recover) => createApp(flows.waitingWorkflow, { providers: [provideSqlite({ path: "closed.db" })], recover });
    const isIdle = new Promise((resolve) => {
      flows.outside.perform = ({ step }) => (step.waits ? new Promise(() => resolve()) : { text: "done" });
    });
    const app = await open(true);
    const ending = app.execute(flows.waitingStart, { text: "go" }).catch((error) => error.name);
    await isIdle;
    await app.close({ timeout: seconds(0) });
    const left = timers();

    const again = [];
    flows.outside.perform = ({ step }) => ({ text: String(again.push(step.name)) });
    const next = await open(false);
    const [{ status }] = await next.recover();
    await next.close();
    console.log(JSON.stringify({ ending: await ending, timers: left + timers(), status, again }));`);
  expect(printed).toEqual({
    ending: "ApplicationStoppingError",
    timers: 0,
    status: "finished",
    again: ["idle", "waitinglast"],
  });
});
