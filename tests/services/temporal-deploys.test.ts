import { appendFileSync, cpSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { builtShop, stage, until } from "./temporal-stage.js";

const shop = builtShop();
const extended = builtShop({ prompt: "Be kind.", signs: true });
const renamed = builtShop({ quote: "estimate-action" });
const CONSENT = { answer: { signedBy: "Ada" } };

test("runs in flight go on under a new prompt and a new later step", async () => {
  const { world, worker, caller } = await stage(shop);
  const [old, before, after] = await Promise.all([worker(), caller(), caller({ code: extended })]);
  const paused = await before.app.execute(before.OfferStart, { text: "paused" });
  const quote = world.hold("quote");
  const running = before.app.execute(before.OfferStart, { text: "running" });
  await quote.reached;

  await worker("", { code: extended });
  const drained = old.signal("SIGTERM");
  await old.said("Waiting for the steps in progress");
  quote.release();
  await drained;
  for (const { thread } of [paused, await running]) {
    expect((await after.app.resume(thread, CONSENT)).output).toEqual({ text: "I was told: Be kind.>sign" });
  }
  expect(world.names()).toEqual(["quote", "quote", "sign", "sign"]);
});

test("a run that the new code does not fit waits intact, says why, and goes on under the old", async () => {
  const { world, worker, caller, temporal } = await stage(shop);
  const [old, before, after] = await Promise.all([worker(), caller(), caller({ code: renamed })]);
  const { thread, executionId } = await before.app.execute(before.OfferStart, { text: "hi" });
  const [, misfit] = await Promise.all([old.signal("SIGTERM"), worker("", { code: renamed })]);

  const why = 'it has run "quote-action", which the flow no longer comes to at that point';
  await expect(after.app.resume(thread, CONSENT)).rejects.toMatchObject({
    code: "run.incompatible-version",
    message: expect.stringContaining(why),
  });
  const { timeline } = (await before.app.runs.get(executionId)) ?? {};
  const resumed = before.app.resume(thread, CONSENT);
  await misfit.said(why);
  const failure = await until(async () => {
    const { lastFailure } = (await temporal("describe", executionId)).pendingActivities?.[0] ?? {};
    return lastFailure?.applicationFailureInfo && lastFailure;
  });
  expect(failure).toMatchObject({
    message: expect.stringContaining(why),
    applicationFailureInfo: { type: "run.incompatible-version" },
  });
  expect((await before.app.runs.get(executionId))?.timeline).toEqual(timeline);

  await Promise.all([misfit.signal("SIGTERM"), worker()]);
  expect((await resumed).output).toEqual({ text: "I was told: Be brief." });
  expect(world.names()).toEqual(["quote"]);
});

test("a caller whose code differs from the workers' is told that they have run its run", async () => {
  const { world, worker, caller } = await stage(shop);
  const [, { app, OfferStart }] = await Promise.all([worker(), caller({ code: renamed })]);
  const error = await app.execute(OfferStart, { text: "hi" }, { thread: "t-1" }).catch((thrown) => thrown);
  expect(error).toMatchObject({
    code: "run.incompatible-version",
    message: expect.stringContaining('Workers with other code have run it, and its status is "paused"'),
    executionId: (await app.runs.list()).items[0]?.executionId,
    thread: "t-1",
  });
  expect(world.names()).toEqual(["quote"]);
});

test("a command that builds, and the studio, say that workers keep their code", async () => {
  const { command } = await stage(renamed);
  const note = "Restart them to run this build.";
  const edit = () => appendFileSync(renamed.path("src/shop.ts"), "// An edit.\n");
  edit();
  expect((await command(["runs"]).ended).stderr).toContain(note);
  expect((await command(["runs"]).ended).stderr).not.toContain(note);
  edit();
  const worker = command(["worker"]);
  await worker.said("Polling");
  expect((await worker.signal("SIGTERM")).stderr).not.toContain(note);
  const studio = command(["studio", "--port", "0"]);
  await studio.said(note);
  await studio.signal("SIGTERM");
});

test("a run paused on the embedded engine goes on under Temporal, with any version of its SDK", async () => {
  // An installation whose bundle was made for another version, and is of no use.
  const installed = extended.path("node_modules/agboss");
  rmSync(installed);
  for (const name of ["dist", "package.json"]) {
    cpSync(join(REPOSITORY, name), join(installed, name), { recursive: true });
  }
  symlinkSync(join(REPOSITORY, "node_modules"), join(installed, "node_modules"), "junction");
  writeFileSync(join(installed, "dist/temporal/sdk-version.txt"), "1.0.0");
  rmSync(join(installed, "dist/temporal/bundle.js"));

  const { world, worker, caller, command } = await stage(extended);
  const embedded = await caller({ code: shop, root: "OfferWorkflow" });
  const { thread } = await embedded.app.execute(embedded.OfferStart, { text: "hi" });
  await worker("bundling");
  const { stdout } = await command(["resume", thread, "--answer", '{"signedBy":"Ada"}', "--json"]).ended;
  expect(JSON.parse(stdout)).toMatchObject({ output: { text: "I was told: Be kind.>sign" } });
  expect(world.steps.map(({ name, worker }) => [name, worker])).toEqual([
    ["quote", undefined],
    ["sign", "bundling"],
  ]);
});
