import { readFileSync, writeFileSync } from "node:fs";
import Database from "libsql";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { tempProject } from "../support/project.js";
import { APPROVING, LONG, PLAIN } from "./flows.js";
import type { Flow } from "./generated/model.js";
import { projectOf } from "./project.js";
import { type ScriptedModel, scriptedModel } from "./scripted-model.js";
import { holding, named, SHORT_LEASE_MS, stage } from "./worker.js";

let directory: string;
let model: ScriptedModel;
beforeAll(async () => {
  const project = projectOf([PLAIN, LONG, APPROVING]);
  ({ directory } = project);
  model = await scriptedModel();
  return () => {
    model.close();
    project.remove();
  };
});

async function staged(flow: Flow) {
  const path = tempProject({}).path("agboss.db");
  const scene = await stage(directory, model, flow, { path });
  const connection = new Database(path);
  onTestFinished(() => void connection.close());
  return { ...scene, path, connection };
}

/** Another connection takes the lock while a step is in flight. */
async function locked() {
  const scene = await staged(PLAIN);
  const { intercept, reached, release } = holding(named("reserve"));
  const worker = scene.start({ intercept });
  const ending = scene.trial.start(worker).catch((error) => error);
  await reached;
  scene.connection.exec("BEGIN IMMEDIATE");
  release();
  return { ...scene, worker, ending };
}

test.skipIf(process.platform === "win32")(
  "a full disk stops a run, which goes on where there is room",
  async () => {
    const { trial, start, path } = await staged(LONG);
    await expect(trial.start(start({ leaseMs: SHORT_LEASE_MS, fileBlocks: 1000 }))).rejects.toMatchObject({
      code: "store.full",
      message: expect.stringContaining(path),
    });
    await trial.crashed();
    expect((await trial.journal()).length).toBeGreaterThan(5);
    await trial.attend(start());
    await trial.check();
  },
);

test("a run waits for a locked file, and starts nothing meanwhile", async () => {
  const { trial, worker, ending, connection } = await locked();
  // The app reads and answers while its commit waits.
  for (let round = 0; round < 5; round++) expect(await worker.call("recover")).toEqual([]);
  expect(trial.performed.at(-1)?.id).toMatch(/:reserve-action$/);
  connection.exec("ROLLBACK");
  expect(await ending).toMatchObject({ status: "finished" });
  await trial.check();
});

test("a lock that lasts stops a run, which the same app can recover", async () => {
  const { trial, worker, ending, connection, path } = await locked();
  expect(await ending).toMatchObject({ code: "store.locked", message: expect.stringContaining(path) });
  await trial.crashed();
  connection.exec("ROLLBACK");
  await trial.attend(worker);
  await trial.check();
});

test("a damaged journal refuses an approval, runs nothing, and is left as it is", async () => {
  const { trial, start, path, connection } = await staged(APPROVING);
  await trial.start(start());
  const copy = `${path}.damaged`;
  connection.prepare("VACUUM INTO ?").run(copy);
  const bytes = readFileSync(copy);
  const pageSize = bytes.readUInt16BE(16);
  const page = Math.floor(bytes.indexOf('"type":"started"') / pageSize) * pageSize;
  writeFileSync(copy, bytes.fill(0xff, page, page + pageSize));

  const performed = trial.performed.length;
  const worker = start({ database: { path: copy } });
  await expect(
    worker.call("resume", trial.thread, { approved: true }, { tenant: trial.tenant }),
  ).rejects.toMatchObject({
    code: "store.corrupt",
    message: expect.stringContaining(copy),
  });
  await worker.call("close");
  expect(trial.performed).toHaveLength(performed);
  // The first page records that the file now has a write-ahead log.
  expect(readFileSync(copy).subarray(pageSize).equals(bytes.subarray(pageSize))).toBe(true);
});
