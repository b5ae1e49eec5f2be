import { expect, onTestFinished, test } from "vitest";
import { record, replay, storedHistories } from "./temporal-replay.js";
import { startTemporal } from "./temporal-server.js";
import { builtShop, eventsOf, stage, textOf } from "./temporal-stage.js";

const shop = builtShop();

test("a history has the nodes' names, an update and a timer, and nothing of the run's data", async () => {
  const { world, url, worker, caller, history } = await stage(shop);
  const [, { app, OfferStart, OrderStart }] = await Promise.all([worker(), caller()]);
  const who = {
    owner: "private-owner",
    tenant: "private-tenant",
    executionContext: { token: "private-token" },
  };
  const options = { ...who, thread: "private-thread", metadata: { "private-key": "private-note" } };
  const { thread, executionId } = await app.execute(OfferStart, { text: "private-input" }, options);
  await app.resume(thread, { answer: { signedBy: "private-answer" } }, who);
  world.onStep = ({ name }) => name === "ship" && Promise.reject(new Error("private-error"));
  const error = await app.execute(OrderStart, { text: "private-input" }, options).catch((thrown) => thrown);
  expect(error.message).toContain("private-error");
  expect(world.steps[0].context).toEqual({ token: "restored-token" });

  const [offer, order] = [await history(executionId), await history(error.executionId)];
  expect(eventsOf(offer, "workflowExecutionStarted")).toMatchObject([
    { workflowType: { name: "offer-workflow" } },
  ]);
  const names = eventsOf(offer, "activityTaskScheduled").map(({ activityType }) => activityType.name);
  expect([...new Set(names)]).toEqual(["agboss.catch-up", "quote-action", "consent-pause", "writer-agent"]);
  expect(eventsOf(offer, "workflowExecutionUpdateAccepted")).toMatchObject([
    { acceptedRequest: { input: { name: "agboss.answered" } } },
  ]);
  const [timer] = eventsOf(offer, "timerStarted");
  expect(Math.round(parseFloat(timer.startToFireTimeout) / 3600)).toBe(24);
  expect(eventsOf(offer, "timerCanceled")).toHaveLength(1);
  expect(eventsOf(order, "workflowExecutionFailed")).toMatchObject([
    { failure: { applicationFailureInfo: { type: error.code } } },
  ]);

  record({ answered: offer });

  const text = textOf([offer, order]);
  expect(text).toContain("heartbeatMs");
  for (const secret of ["private-", "restored-token", "Be brief", new URL(url).password, world.url]) {
    expect(text).not.toContain(secret);
  }
});

test("a timer ends a pause, and a cancel through Temporal undoes a run", async () => {
  const { world, worker, caller, temporal, history } = await stage(shop);
  const [, { app, HastyStart, OfferStart, OrderStart }] = await Promise.all([worker(), caller()]);
  const hasty = app.execute(HastyStart, { text: "hi" }).catch((error) => error);

  const paused = await app.execute(OfferStart, { text: "hi" });
  await temporal("cancel", paused.executionId);
  const cancelled = await history(paused.executionId);
  expect(eventsOf(cancelled, "workflowExecutionCanceled")).toHaveLength(1);
  expect(await app.runs.get(paused.executionId)).toMatchObject({ status: "cancelled" });

  const charge = world.hold("charge");
  const ending = app.execute(OrderStart, { text: "hi" }).catch((error) => error);
  await temporal("cancel", (await charge.reached).key.split(":")[0]);
  expect(await ending).toMatchObject({ code: "workflow.cancelled", compensations: [{ status: "done" }] });
  expect(world.names()).toEqual(["quote", "release", "reserve", "charge", "release"]);

  const { executionId } = await hasty;
  const expired = await history(executionId);
  expect(eventsOf(expired, "timerFired")).not.toEqual([]);
  record({ cancelled, expired });
  expect(await app.runs.get(executionId)).toMatchObject({
    status: "failed",
    error: { code: "pause.expired" },
  });
});

test("a run that outgrows a history goes on in a new one", async () => {
  const server = await startTemporal({ config: { "limit.historyCount.suggestContinueAsNew": 50 } });
  onTestFinished(server.remove);
  const { worker, caller, history, temporal } = await stage(shop, server.address);
  const [, { app, WideStart }] = await Promise.all([worker(), caller()]);
  const items = Array.from({ length: 80 }, (_, count) => ({ count }));
  const { output, executionId } = await app.execute(WideStart, items);
  expect(output).toEqual(items.map(({ count }) => ({ count: count * 2 })));

  const last = await history(executionId);
  const [{ firstExecutionRunId }] = eventsOf(last, "workflowExecutionStarted");
  const first = await temporal("show", executionId, "--run-id", firstExecutionRunId);
  expect(eventsOf(first, "workflowExecutionContinuedAsNew")).toHaveLength(1);
  record({ "continued-first": first, "continued-last": last });
});

test.for(storedHistories())("the stored history $name replays", async ({ history }) => {
  await expect(replay(history)).resolves.toBeUndefined();
});

test("a history that the workflow would not have written does not replay", async () => {
  const [{ history }] = storedHistories();
  eventsOf(history, "activityTaskScheduled")[0].activityType.name = "another";
  await expect(replay(history)).rejects.toThrow(/nondeterminism/i);
});
