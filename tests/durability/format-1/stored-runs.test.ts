import { readFileSync } from "node:fs";
import { createApp } from "agboss";
import { provideSqlite } from "agboss/sqlite";
import Database from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { tempProject } from "../../support/project.js";
import { scriptedModel } from "../scripted-model.js";
import { PurchaseWorkflow, shop } from "./shop.js";

const owner = "ann";
const outputOf = (thread: string) => ({ text: `${thread}>hold>cashier>paid>confirm>ship` });

/** An app on the dump, whose four threads are named after how their runs were left. */
async function restored() {
  const path = tempProject({}).path("agboss.db");
  const database = new Database(path);
  database.exec(readFileSync(new URL("dump.sql", import.meta.url), "utf8"));
  // The dead process's lease is over, whatever this machine's clock says.
  database.exec("UPDATE agboss_executions SET lease_until = 0 WHERE lease_until IS NOT NULL");
  database.close();
  const model = await scriptedModel();
  onTestFinished(model.close);
  const app = await createApp(PurchaseWorkflow, {
    providers: [provideSqlite({ path })],
    processEnv: model.envFor(() => undefined),
  });
  onTestFinished(() => app.close());
  shop.done.length = 0;
  const idOf = async (thread: string) => (await app.runs.list({ thread })).items[0].executionId;
  const expectDone = async (thread: string, keys: string[]) => {
    const id = await idOf(thread);
    expect(shop.done).toEqual(keys.map((key) => `${id}:${key}`));
  };
  return { app, idOf, expectDone };
}

test("its runs, threads and pauses are listed", async () => {
  const { app, idOf } = await restored();
  expect((await app.runs.list()).items).toMatchObject([
    { thread: "crashed", status: "running" },
    { thread: "failed", status: "failed", error: { code: "step.action" } },
    { thread: "paused", status: "paused" },
    { thread: "finished", status: "finished", finish: "purchase-workflow-finish" },
  ]);
  expect(await app.runs.get(await idOf("finished"))).toMatchObject({
    metadata: { till: "7" },
    spend: { calls: 2, totalUsd: 0.002 },
  });
  expect(await app.threads.get("finished", { owner })).toMatchObject({
    turns: [{ output: outputOf("finished") }],
  });
  expect((await app.pauses.list({ owner })).items).toMatchObject([
    { thread: "paused", tool: "pay", args: { text: "paused>hold>cashier" } },
  ]);
});

test("its paused run is resumed inside the nested workflow", async () => {
  const { app, expectDone } = await restored();
  expect(await app.resume("paused", { approved: true }, { owner })).toMatchObject({
    output: outputOf("paused"),
    spend: { calls: 2 },
  });
  const calls = [0, 1].map((index) => `payment-workflow/cashier-agent@1.${index}`);
  await expectDone("paused", [...calls, "confirm-action", "ship-action"]);
});

test("its paused run still owes its undo", async () => {
  const { app, expectDone } = await restored();
  expect(await app.cancel("paused", { owner })).toEqual({ cancelled: true });
  await expectDone("paused", ["hold-action:compensation"]);
});

test("its failed run is retried", async () => {
  const { app, idOf, expectDone } = await restored();
  expect(await app.retry(await idOf("failed"), { owner })).toMatchObject({ output: outputOf("failed") });
  await expectDone("failed", ["ship-action"]);
});

test("its crashed run is recovered", async () => {
  const { app, expectDone } = await restored();
  expect(await app.recover()).toMatchObject([{ thread: "crashed", output: outputOf("crashed") }]);
  await expectDone("crashed", ["ship-action"]);
});
