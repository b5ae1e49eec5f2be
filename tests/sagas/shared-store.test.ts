import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Application, chain, createApp, Workflow } from "agboss";
import { provideSqlite } from "agboss/sqlite";
import { startWorker } from "agboss/temporal";
import { seconds } from "agboss/units";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { embeddedOnly, giving, isOnTemporal, newEngine } from "../engines/engine.js";
import { forbidWarnings, Stage } from "../flows/stage.js";
import {
  Book,
  Consent,
  Done,
  Go,
  go,
  Mail,
  PATIENCE,
  Pay,
  play,
  reached,
  Ship,
  Teller,
  undone,
} from "./components.js";
import { endlessModel } from "./model-server.js";

forbidWarnings();

/** Gives a way to start apps on one new SQLite file. On Temporal, each is a worker too. */
function appsOf(root, options = {}) {
  const directory = mkdtempSync(join(tmpdir(), "agboss-sagas-"));
  const engine = newEngine();
  const apps = [];
  onTestFinished(async () => {
    for (const app of apps) await app.close({ timeout: seconds(0) });
    rmSync(directory, { recursive: true, force: true });
  });
  return async () => {
    const providers = [provideSqlite({ path: join(directory, "runs.db"), synchronous: "normal" }), ...engine];
    const app = await createApp(root, { providers, ...options });
    apps.push(app);
    if (isOnTemporal) await startWorker(app);
    return app;
  };
}

@Workflow({ name: "counter", version: "1", flow: [chain(Go, Teller, Done)] })
export class Counter {}
@Workflow({ name: "bank", version: "1", flow: [chain(Go, Pay, Counter, Done)] })
export class Bank {}

test.each(["its signal", "its app", "another app"])(
  "a cancel from %s closes a nested agent's stream",
  async (source) => {
    const { streams, processEnv } = await endlessModel();
    const open = appsOf(Bank, { processEnv });
    const app = await open();
    const controller = new AbortController();
    const { stage, ended } = await go(app, { signal: controller.signal });
    await play(stage, "pay");
    await vi.waitFor(() => expect(streams).toEqual({ opened: 1, closed: 0 }), PATIENCE);

    if (source === "its signal") controller.abort();
    else expect(await (source === "its app" ? app : await open()).cancel("t")).toEqual({ cancelled: true });
    await vi.waitFor(() => expect(streams).toEqual({ opened: 1, closed: 1 }), PATIENCE);
    await play(stage, "pay:compensation");
    expect(await ended).toMatchObject({ code: "workflow.cancelled", spend: { callsWithUnknownCost: 1 } });
    expect(undone(await ended)).toEqual(["pay done"]);
  },
);

@Workflow({ name: "trip", version: "1", flow: [chain(Go, Pay, Book, Consent, Ship, Done)] })
export class Trip {}

describe("a cancel from another app", () => {
  test("aborts the step in flight, and the app that has the run undoes it", async () => {
    const open = appsOf(Trip);
    const { stage, ended } = await go(await open());
    await play(stage, "pay");
    await reached(stage, "book");
    await (await open()).cancel("t");
    await vi.waitFor(() => expect(stage.aborted).toEqual(["book"]), PATIENCE);
    await play(stage, "book", "book:compensation", "pay:compensation");
    expect(undone(await ended)).toEqual(["book done", "pay done"]);
  });

  test("is not lost when the run is about to pause", async () => {
    const open = appsOf(Trip);
    const other = await open();
    const { stage, ended } = await go(await open());
    await play(stage, "pay");
    await reached(stage, "book");
    await other.cancel("t");
    await play(stage, "book", "book:compensation", "pay:compensation");
    expect((await ended).code).toBe("workflow.cancelled");
    expect((await other.pauses.list()).items).toEqual([]);
  });

  test("undoes a paused run once, when two apps send it together", async () => {
    const open = appsOf(Trip);
    const apps = [await open(), await open()];
    const { stage, ended } = await go(apps[0]);
    await play(stage, "pay", "book");
    const { executionId } = await ended;
    const cancels = Promise.all(apps.map((app) => app.cancel("t", giving(stage))));
    await play(stage, "book:compensation", "pay:compensation");
    await cancels;
    expect(await apps[1].runs.get(executionId)).toMatchObject({ status: "cancelled" });
    expect(stage.started).toHaveLength(4);
  });

  test("repeats the step that a stopped app had in flight, to learn what there is to undo", async () => {
    const open = appsOf(Trip);
    const first = await open();
    const { stage, ended } = await go(first);
    await play(stage, "pay");
    await reached(stage, "book");
    await first.close({ timeout: seconds(0) });

    const later = new Stage();
    const options = giving(later);
    const second = await open();
    const cancelling = second.cancel("t", options);
    await play(later, "book", "book:compensation", "pay:compensation");
    expect(await cancelling).toEqual({ cancelled: true });
    expect(later.calls[0].ctx.idempotencyKey).toBe(stage.call("book").ctx.idempotencyKey);
    const { executionId } = await ended;
    await vi.waitFor(
      async () => expect(undone(await second.runs.get(executionId))).toEqual(["book done", "pay done"]),
      PATIENCE,
    );
  });
});

test.each([0, 1, 2, 3, 5, 8, 13])(
  "a cancel %i microtasks after the step before a pause ends the run once",
  embeddedOnly("A microtask is no unit of a worker's time."),
  async (ticks) => {
    const app = await appsOf(Trip)();
    const { stage, ended } = await go(app);
    await play(stage, "pay");
    await reached(stage, "book");
    stage.call("book").resolve("booked");
    for (let tick = 0; tick < ticks; tick++) await Promise.resolve();
    const cancelling = app.cancel("t", giving(stage));
    await play(stage, "book:compensation", "pay:compensation");
    expect(await cancelling).toEqual({ cancelled: true });
    expect(await app.runs.get((await ended).executionId)).toMatchObject({ status: "cancelled" });
    expect(stage.started).toHaveLength(4);
  },
);

@Workflow({ name: "post", version: "1", flow: [chain(Go, Ship, Mail, Done)] })
export class Post {}

test("of two apps that retry one run together, one does", async () => {
  const open = appsOf(Post);
  const apps = [await open(), await open()];
  const { stage, ended } = await go(apps[0]);
  await play(stage, "ship");
  await reached(stage, "mail");
  await stage.fail("mail");
  const { executionId } = await ended;

  const later = new Stage();
  const retries = apps.map((app) => app.retry(executionId, giving(later)).catch((error) => error));
  expect(await Promise.race(retries)).toMatchObject({ code: "run.not-failed" });
  await play(later, "mail");
  expect(await Promise.all(retries)).toContainEqual(expect.objectContaining({ status: "finished" }));
  expect(later.started).toEqual(["mail"]);
});

@Application({ name: "shop", version: "1", workflows: [Trip] })
export class Shop {
  static stage = new Stage();
  restoreContext() {
    return Shop.stage;
  }
}

describe("close", () => {
  const RECOVERS = embeddedOnly("On Temporal, the next worker goes on without `recover`.");

  test("refuses new runs, and lets one in flight come to rest", async () => {
    const app = await appsOf(Trip)();
    const { stage, ended } = await go(app);
    const closing = app.close();
    await expect(app.execute(Go, { text: "late" })).rejects.toMatchObject({
      name: "ApplicationStoppingError",
    });
    await play(stage, "pay", "book");
    await closing;
    expect((await ended).status).toBe("paused");
  });

  test("undoes nothing after its timeout, and leaves the run to be recovered at once", RECOVERS, async () => {
    const open = appsOf(Shop);
    const first = await open();
    const { stage, ended } = await go(first);
    await play(stage, "pay");
    await reached(stage, "book");
    await first.close({ timeout: seconds(0) });
    expect(await ended).toMatchObject({ name: "ApplicationStoppingError", compensations: [] });
    expect(stage.aborted).toEqual(["book"]);

    Shop.stage = new Stage();
    const recovering = (await open()).recover();
    await play(Shop.stage, "book");
    expect(await recovering).toMatchObject([{ status: "paused" }]);
    expect(Shop.stage.started).toEqual(["book"]);
  });

  test(
    "leaves an undo that it cut short to be recovered, without those that are done",
    RECOVERS,
    async () => {
      const open = appsOf(Shop);
      const first = await open();
      const { stage } = await go(first);
      await play(stage, "pay");
      await reached(stage, "book");
      await first.cancel("t");
      await play(stage, "book", "book:compensation");
      await reached(stage, "pay:compensation");
      await first.close({ timeout: seconds(0) });

      Shop.stage = new Stage();
      const recovering = (await open()).recover();
      await play(Shop.stage, "pay:compensation");
      expect(undone((await recovering)[0].error)).toEqual(["book done", "pay done"]);
      expect(Shop.stage.started).toHaveLength(1);
    },
  );
});
