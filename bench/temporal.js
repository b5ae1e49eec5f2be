// `npm run bench:temporal`: the Temporal engine, with a development server, PostgreSQL and two `agboss worker`s of its
// own. It needs `temporal` and PostgreSQL's programs on the PATH. Arguments choose among the measures.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpus, loadavg } from "node:os";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Client, Connection } from "@temporalio/client";
import { createApp } from "agboss";
import { providePostgres } from "agboss/postgres";
import { cpuTimes } from "./measures/cpu-times.js";
import { startServer, startTemporal } from "./measures/servers.js";
import { buildProject, chain, fanOut, onTemporal, relay } from "./projects.js";

const [STEPS, RUNS_IN_TURN, RUNS_AT_ONCE, ITEMS, BYTES, WORKERS] = [20, 10, 50, 10_000, 5_000_000, 2];
const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const range = (count) => Array.from({ length: count }, (_unused, index) => index);

const measures = {
  async steps() {
    await withCluster("temporal-chain", chain(STEPS, true), async (app, { Start, Bench }) => {
      const embedded = await createApp(Bench, { providers: [providePostgres({ url: postgres.url })] });
      for (const [engine, one] of Object.entries({ Temporal: app, Embedded: embedded })) {
        const run = async (count) => {
          const result = await one.execute(Start, { count });
          assert.deepEqual(result.output, { count: count + STEPS });
          return result;
        };
        await Promise.all(range(RUNS_IN_TURN).map(run));
        const last = await timed(`${engine}, one run at a time`, RUNS_IN_TURN * STEPS, async () => {
          for (const count of range(RUNS_IN_TURN - 1)) await run(count);
          return run(0);
        });
        if (one === app) await printHistories(last);
        await timed(`${engine}, ${RUNS_AT_ONCE} runs at once`, RUNS_AT_ONCE * STEPS, () =>
          Promise.all(range(RUNS_AT_ONCE).map(run)),
        );
      }
      await embedded.close();
    });
  },

  async value() {
    await withCluster("temporal-relay", relay(), async (app, { Start }) => {
      const text = "0123456789".repeat(BYTES / 10);
      const result = await timed("A 5 MB value through two steps", 2, () => app.execute(Start, { text }));
      assert.ok(result.output.text === `${text}ab`, "The value has changed.");
      await printHistories(result);
    });
  },

  async launch() {
    await withCluster("temporal-fan-out", fanOut(ITEMS), async (app, { Start }) => {
      const items = (first) => range(ITEMS).map((index) => ({ count: first + index }));
      const result = await timed(`A launch over ${ITEMS} items`, ITEMS, () => app.execute(Start, items(0)));
      assert.deepEqual(result.output, items(1));
      await printHistories(result);
    });
  },
};

async function withCluster(name, source, measure) {
  const cwd = buildProject(name, onTemporal(source));
  Object.assign(process.env, {
    DATABASE_URL: postgres.url,
    TEMPORAL_ADDRESS: temporal.address,
    TASK_QUEUE: name,
  });
  const workers = range(WORKERS).map(() =>
    spawn(process.execPath, [CLI, "worker"], { cwd, stdio: ["ignore", "inherit", "pipe"] }),
  );
  const exits = workers.map((worker) => once(worker, "close"));
  try {
    await Promise.all(workers.map(polling));
    const classes = await import(pathToFileURL(`${cwd}/dist/bench.js`).href);
    const app = await createApp(classes.Cluster);
    await measure(app, classes).finally(() => app.close());
  } finally {
    for (const worker of workers) worker.kill("SIGTERM");
    await Promise.all(exits);
  }
}

function polling(worker) {
  return new Promise((resolve, reject) => {
    worker.on("close", () => reject(new Error("A worker did not start.")));
    worker.stderr.setEncoding("utf8").on("data", (text) => {
      if (text.includes("Polling")) resolve();
      else if (!text.startsWith("Waiting")) process.stderr.write(text);
    });
  });
}

async function timed(name, steps, work) {
  const [before, start] = [cpuTimes(), performance.now()];
  const result = await work();
  const [after, wall] = [cpuTimes(), performance.now() - start];
  const each = (milliseconds) => `${(milliseconds / steps).toFixed(1)} ms`;
  const cpu = Object.entries(after).map(([part, time]) => `${part} ${each(time - (before[part] ?? 0))}`);
  console.log(`\n${name}, at a load of ${loadavg()[0].toFixed(1)}`);
  console.log(
    `  ${(wall / 1000).toFixed(1)} s: ${each(wall)} a step, ${((steps * 1000) / wall).toFixed(0)} a second`,
  );
  console.log(`  CPU a step: ${cpu.join(", ")}`);
  return result;
}

async function printHistories({ executionId: workflowId }) {
  await client.workflow.getHandle(workflowId).result();
  const histories = [];
  let runId;
  do {
    histories.push(await client.workflow.getHandle(workflowId, runId).describe());
    const { history } = await client.workflowService.getWorkflowExecutionHistory({
      namespace: "default",
      execution: { workflowId, runId },
      maximumPageSize: 1,
    });
    runId = history.events[0].workflowExecutionStartedEventAttributes.continuedExecutionRunId;
  } while (runId);
  const most = (field) => Math.max(...histories.map((one) => one[field]));
  const largest = `${most("historyLength")} events, ${(most("historySize") / 1000).toFixed(0)} KB`;
  console.log(`  Largest history: ${largest}. Continued as new ${histories.length - 1} times`);
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(measures);
if (!chosen.every((name) => Object.hasOwn(measures, name))) {
  console.error(`The measures are ${Object.keys(measures).join(", ")}.`);
  process.exit(2);
}
const postgres = await startServer();
let temporal, client;
try {
  temporal = await startTemporal();
  client = new Client({ connection: await Connection.connect({ address: temporal.address }) });
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
  for (const name of chosen) await measures[name]();
} finally {
  await client?.connection.close();
  await Promise.all([postgres.remove(), temporal?.remove()]);
}
