import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { builtShop, stage, until } from "./temporal-stage.js";

const shop = builtShop();
const INPUT = ["--input", '{"text":"hi"}'];

test("one process streams a run, a second resumes it and a third cancels the next", async () => {
  const { world, worker, caller, command } = await stage(shop);
  const [, { app, OfferStart, OrderStart }] = await Promise.all([worker("worker"), caller()]);
  const options = { thread: "t-1", owner: "u-1" };
  const types = [];
  for await (const { type } of app.stream(OfferStart, { text: "hi" }, options)) types.push(type);
  expect(types.join()).toBe("run-started,step-started,step-finished,step-started,pause-opened,result");

  const resume = (owner: string) =>
    command(["resume", "t-1", "--owner", owner, "--answer", '{"signedBy":"Ada"}']).ended;
  expect((await resume("u-2")).stderr).toContain("run.thread-owner");
  expect(await resume("u-1")).toMatchObject({ status: 0, stdout: expect.stringContaining("Be brief.") });

  const charge = world.hold("charge");
  const ending = app.execute(OrderStart, { text: "hi" }, options).catch((error: unknown) => error);
  await charge.reached;
  expect(await command(["cancel", "t-1", "--owner", "u-1"]).ended).toMatchObject({ status: 0, stderr: "" });
  expect(await ending).toMatchObject({ code: "workflow.cancelled", compensations: [{ status: "done" }] });
  expect(world.names()).toEqual(["quote", "reserve", "charge", "release"]);
  expect(world.steps.filter((step) => step.worker !== "worker")).toEqual([]);
});

test("an application without a store shares the project's SQLite file with its worker", async () => {
  const { world, address, taskQueue, worker, command } = await stage(shop);
  const cli = (...args: string[]) => command(args, { app: "stall" });
  const running = await worker("", { app: "stall" });
  await running.said(`Polling the task queue "${taskQueue}" in the namespace "default" at ${address}.`);
  await running.said("its runs are in agboss.db");
  expect(existsSync(shop.path("agboss.db"))).toBe(true);

  world.onStep = ({ name }) => name === "ship" && Promise.reject(new Error("No van"));
  expect(await cli("run", "order-workflow-start", ...INPUT).ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("No van"),
  });

  // The terminal's channel prints where the worker is, so the chat has to show the call itself.
  const chat = await command(["chat", "desk-workflow-start"], { app: "stall", stdin: "Refund\ny\n" }).ended;
  expect(chat).toMatchObject({ status: 0, stdout: expect.stringContaining("I was told: Help.") });
  expect(chat.stderr).toContain('refund-tool {"text":"A-1"}');

  const cancelled = world.hold("charge");
  const interrupted = cli("run", "order-workflow-start", ...INPUT);
  await cancelled.reached;
  expect(await interrupted.signal("SIGINT")).toMatchObject({
    status: 130,
    stderr: expect.stringMatching(/workflow\.cancelled[^]*reserve-action/),
  });

  const outliving = world.hold("charge");
  const stopped = cli("run", "order-workflow-start", ...INPUT);
  await outliving.reached;
  const { status, stderr } = await stopped.signal("SIGTERM");
  expect([status, stderr]).toEqual([143, expect.stringContaining("goes on without it")]);
  expect(stderr).not.toContain("runs recover");
  outliving.release();
  await until(() => world.names().at(-1) === "ship");
  await running.signal("SIGTERM");
  const { items } = JSON.parse((await cli("runs", "--json").ended).stdout);
  expect(items.slice(1)).toMatchObject([
    { status: "cancelled" },
    { status: "finished" },
    { status: "failed" },
  ]);
});

test("--concurrency bounds a worker's steps", async () => {
  const { world, worker, caller, temporal } = await stage(shop);
  const [, { app, OrderStart }] = await Promise.all([
    worker("", { flags: ["--concurrency", "1"] }),
    caller(),
  ]);
  const reserve = world.hold("reserve");
  const results = [app.execute(OrderStart, { text: "first" })];
  await reserve.reached;
  results.push(app.execute(OrderStart, { text: "second" }, { thread: "second" }));
  const { executionId } = await until(async () => (await app.runs.list({ thread: "second" })).items[0]);
  const waiting = await until(
    async () => (await temporal("describe", executionId).catch(() => undefined))?.pendingActivities,
  );
  expect(waiting).toMatchObject([
    { activityType: { name: "agboss.catch-up" }, state: "PENDING_ACTIVITY_STATE_SCHEDULED" },
  ]);
  expect(world.steps).toHaveLength(1);
  reserve.release();
  expect(await Promise.all(results)).toMatchObject([{ status: "finished" }, { status: "finished" }]);
});

test("a worker that cannot start says why, without a stack", async () => {
  const { address, command } = await stage(shop);
  const more = { TEMPORAL: JSON.stringify({ address, namespace: "nowhere" }) };
  for (const [started, status, message] of [
    [command(["worker"], { more }), 1, 'has no namespace "nowhere"'],
    [command(["worker"], { app: "order-workflow" }), 1, "[temporal.not-provided]"],
    [command(["worker", "--concurrency", "0"]), 2, "Give a whole number"],
  ] as const) {
    const ended = await started.ended;
    expect(ended).toMatchObject({ status, stderr: expect.stringContaining(message) });
    expect(ended.stderr).not.toMatch(/^\s+at /m);
  }
});
