import { expect, inject, onTestFinished, test } from "vitest";
import { query } from "./postgres.js";
import { startTemporal } from "./temporal-server.js";
import { builtShop, eventsOf, stage, until } from "./temporal-stage.js";

const shop = builtShop();
const CONSENT = { answer: { signedBy: "Ada" } };

test(
  "kill -9 of one of two workers under 100 runs loses none, and repeats no finished step",
  { timeout: 300_000 },
  async () => {
    const { world, worker, caller } = await stage(shop);
    const [a, b, { app, OrderStart }] = await Promise.all([worker("a"), worker("b"), caller()]);
    const by = (name: string, step: string) =>
      world.steps.filter((one) => one.worker === name && one.name === step);
    // All are under way before any goes on. The victim is the first worker to have ten charges in flight.
    const allBegun = until(() => new Set(world.steps.map(({ key }) => key)).size >= 100);
    const chosen = until(() => ["a", "b"].find((name) => by(name, "charge").length >= 10));
    world.onStep = async (step) => {
      await allBegun;
      if (step.name === "charge" && (await chosen) === step.worker) await new Promise(() => undefined);
    };
    const texts = Array.from({ length: 100 }, (_, index) => `order ${index}`);
    const results = Promise.all(texts.map((text) => app.execute(OrderStart, { text })));

    const victim = await chosen;
    await (victim === "a" ? a : b).signal("SIGKILL");
    const { items } = await app.runs.list({ limit: 100 });
    const stored = await Promise.all(
      items.map(async ({ executionId }) => {
        const { timeline = [] } = (await app.runs.get(executionId)) ?? {};
        return timeline.flatMap(({ key }) => (key ? [`${executionId}:${key}`] : []));
      }),
    );
    const finished = new Set(stored.flat());
    const before = world.steps.length;

    expect((await results).map(({ output }) => output)).toEqual(
      texts.map((text) => ({ text: `${text}>reserve>charge>ship` })),
    );
    expect(world.steps.slice(0, before).filter(({ key }) => finished.has(key)).length).toBeGreaterThan(9);
    expect(world.steps.slice(before).filter(({ key }) => finished.has(key))).toEqual([]);
    expect(new Set(world.steps.map(({ key }) => key)).size).toBe(300);
    for (const { key, text } of by(victim, "charge")) {
      expect(by(victim === "a" ? "b" : "a", "charge")).toContainEqual(expect.objectContaining({ key, text }));
    }
  },
);

test("a paused run survives a crash of the Temporal server, and a worker can stop while it is away", async () => {
  const server = await startTemporal({ durable: true });
  onTestFinished(server.remove);
  const { world, worker, caller, history } = await stage(shop, server.address);
  const [leaving, , { app, OfferStart }] = await Promise.all([worker(), worker(), caller()]);
  const { thread, executionId } = await app.execute(OfferStart, { text: "hi" });

  await server.stop("crash");
  expect((await app.checkReadiness()).components).toContainEqual(
    expect.objectContaining({ name: "engine", status: "unhealthy" }),
  );
  await expect(app.resume(thread, CONSENT)).rejects.toMatchObject({ code: "temporal.unreachable" });
  expect(await leaving.signal("SIGTERM")).toMatchObject({ status: 0 });

  await server.start();
  // The worker's polls have backed off for up to ten seconds, which is longer than a call waits for one.
  const resumed = await until(() =>
    app.resume(thread, CONSENT).catch((error) => void expect(error.code).toBe("temporal.no-worker")),
  );
  expect(resumed).toMatchObject({ status: "finished" });
  expect(world.names()).toEqual(["quote"]);
  const activities = eventsOf(await history(executionId), "activityTaskScheduled");
  expect(activities.map(({ activityType }) => activityType.name)).toContain("quote-action");
});

test("an outcome waits for a store that is away, and its action does not run again", async () => {
  const { world, url, worker, caller } = await stage(shop);
  const [only, first] = await Promise.all([worker(), caller()]);
  const charge = world.hold("charge");
  void first.app.execute(first.OrderStart, { text: "hi" }).catch(() => undefined);
  await charge.reached;

  const [server, name] = [inject("postgresUrl"), new URL(url).pathname.slice(1)];
  await query(server, `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await query(server, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1", [name]);
  charge.release();
  await only.said("waits to be stored");
  await query(server, `ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);

  await until(async () => (await first.app.runs.list({ status: "finished" })).items[0]);
  expect(world.names()).toEqual(["reserve", "charge", "ship"]);
});

test("SIGTERM lets a step in flight end, and a second one hands it to another worker", async () => {
  const { world, worker, caller } = await stage(shop);
  const [first, { app, OrderStart }] = await Promise.all([worker("first"), caller()]);
  const reserve = world.hold("reserve");
  const result = app.execute(OrderStart, { text: "hi" });
  await reserve.reached;

  const drained = first.signal("SIGTERM");
  await first.said("Waiting for the steps in progress");
  const second = await worker("second");
  const charge = world.hold("charge");
  reserve.release();
  expect(await drained).toMatchObject({ status: 0, stdout: "" });

  const { key } = await charge.reached;
  void second.signal("SIGINT");
  await second.said("Waiting for the steps in progress");
  await worker("third");
  expect(await second.signal("SIGINT")).toMatchObject({ status: 130 });
  expect(await result).toMatchObject({ output: { text: "hi>reserve>charge>ship" } });
  expect(world.steps).toMatchObject([
    { name: "reserve", worker: "first" },
    { name: "charge", worker: "second", key },
    { name: "charge", worker: "third", key },
    { name: "ship", worker: "third" },
  ]);
});
