import { beforeAll, expect, test, vi } from "vitest";
import { dice } from "../flows/generated/model.js";
import { APPROVING, FAILING, PLAIN, TWO_APPROVALS, WAITING, WIDE } from "./flows.js";
import { type Flow, generate } from "./generated/model.js";
import { projectOf } from "./project.js";
import { type ScriptedModel, scriptedModel } from "./scripted-model.js";
import type { Effect } from "./trial.js";
import { type Database, holding, named, SHORT_LEASE_MS, stage } from "./worker.js";

const SEEDS = [1, 2, 3, 5, 7, 12];
const until = (condition: () => Promise<unknown>) =>
  vi.waitUntil(condition, { timeout: 100_000, interval: 20 });

/** What every shared store has to survive. Each app is a process of its own. */
export function killSuite(emptyDatabase: () => Database | Promise<Database>) {
  let directory: string;
  let model: ScriptedModel;
  beforeAll(async () => {
    const project = projectOf([
      PLAIN,
      WIDE,
      FAILING,
      APPROVING,
      TWO_APPROVALS,
      WAITING,
      ...SEEDS.map(generate),
    ]);
    ({ directory } = project);
    model = await scriptedModel();
    return () => {
      model.close();
      project.remove();
    };
  });

  async function staged(flow: Flow) {
    const { trial, store, start } = await stage(directory, model, flow, await emptyDatabase());
    const timesOf = (key: string) => trial.performed.filter(({ id }) => id.endsWith(`:${key}`)).length;
    const isDue = async () =>
      (
        await store.executions.listDue({ now: Date.now(), workflows: [`${flow.name}-workflow`], limit: 1 })
      )[0];
    return { trial, store, start, timesOf, isDue };
  }

  async function killed(flow: Flow, at: (effect: Effect) => boolean, options?: { hasActed: boolean }) {
    const scene = await staged(flow);
    const { intercept, reached } = holding(at, options);
    const victim = scene.start({ leaseMs: SHORT_LEASE_MS, intercept });
    const attending = scene.trial.attend(victim);
    await Promise.race([reached, attending.then(() => expect.unreachable("The run ended first."))]);
    await victim.kill();
    await attending;
    await scene.trial.crashed();
    return scene;
  }

  async function recovered({ trial, start }: Awaited<ReturnType<typeof staged>>, recover: boolean) {
    await trial.attend(start({ recover }), { recovers: !recover });
    await trial.check();
  }

  test.each([false, true])("killed in a step, only that step runs again (recover: %s)", async (recover) => {
    const scene = await killed(PLAIN, named("charge"));
    await recovered(scene, recover);
    expect(["reserve-action", "charge-action", "plainlast-action"].map(scene.timesOf)).toEqual([1, 2, 1]);
  });

  test("killed in a wide launch, the items that were stored do not run again", async () => {
    const scene = await staged(WIDE);
    const isLate = ({ key }: Effect) => /:\d*7$/.test(key);
    const intercept = (effect: Effect, perform: () => unknown) => {
      const result = perform();
      return isLate(effect) ? new Promise(() => undefined) : result;
    };
    const victim = scene.start({ leaseMs: SHORT_LEASE_MS, intercept });
    const attending = scene.trial.attend(victim);
    await until(
      async () =>
        (await scene.trial.journal()).filter(({ key }) => key?.startsWith("parcel-")).length === 270,
    );
    await victim.kill();
    await attending;
    await scene.trial.crashed();
    await recovered(scene, false);
    expect(
      scene.trial.performed.filter(({ id, life }) => life === 1 && id.includes(":parcel-")),
    ).toHaveLength(30);
  });

  test("killed in an undo, that undo runs again under its key, and the rest once", async () => {
    const scene = await killed(FAILING, named("hotelundo"));
    await recovered(scene, true);
    expect(["car", "hotel", "flight"].map((step) => scene.timesOf(`${step}-action:compensation`))).toEqual([
      1, 2, 1,
    ]);
  });

  test("killed between an approval and its tool, the tool runs without a second approval", async () => {
    const scene = await killed(APPROVING, named("pay"), { hasActed: false });
    expect(scene.timesOf("teller-agent@1.1")).toBe(0);
    await until(scene.isDue);
    expect(await scene.start().call("recover")).toMatchObject([{ status: "finished" }]);
    expect(scene.timesOf("teller-agent@1.1")).toBe(1);
    await scene.trial.check();
  });

  test.each(SEEDS)("seed %i survives a kill at a seeded effect", async (seed) => {
    let left = 1 + dice(seed).below(5);
    await recovered(await killed(generate(seed), () => left-- === 0), seed % 2 === 0);
  });

  test("of two survivors, one takes the run", async () => {
    const { trial, start, isDue, timesOf } = await killed(PLAIN, named("charge"));
    const survivors = [start(), start()];
    await Promise.all([until(isDue), ...survivors.map((one) => one.call("cancel", "no such thread"))]);
    const outcomes = await Promise.all(survivors.map((one) => one.call("recover")));
    expect(outcomes.flat()).toMatchObject([{ status: "finished" }]);
    expect(timesOf("charge-action")).toBe(2);
    await trial.check();
  });

  test.skipIf(process.platform === "win32")(
    "a process frozen past its lease writes and starts nothing more",
    async () => {
      const { trial, start, isDue } = await staged(PLAIN);
      const stale = holding(named("reserve"));
      const frozen = start({ leaseMs: SHORT_LEASE_MS, intercept: stale.intercept });
      const ending = trial.start(frozen).catch((error) => error);
      await stale.reached;
      await frozen.call("freeze");
      await until(isDue);
      await trial.crashed();

      // The run is still going when its old holder wakes, so only the lease keeps that one out.
      const fresh = holding(named("charge"));
      const recovering = start({ intercept: fresh.intercept }).call("recover");
      await fresh.reached;
      const journal = await trial.journal();
      stale.release();
      frozen.wake();
      expect(await ending).toMatchObject({ code: "run.lease-lost" });
      await frozen.call("close");
      expect(await trial.journal()).toEqual(journal);

      fresh.release();
      expect(await recovering).toMatchObject([{ status: "finished" }]);
      await trial.check();
    },
  );

  test("a cancel from another process stops a live run, whose own process undoes it", async () => {
    const { trial, start, timesOf } = await staged(WAITING);
    const { intercept, reached } = holding(named("idle"));
    const ending = trial.start(start({ intercept })).catch((error) => error);
    const other = start({ intercept: () => expect.unreachable() });
    await reached;
    expect(await other.call("cancel", trial.thread, { tenant: trial.tenant })).toEqual({ cancelled: true });
    expect(await ending).toMatchObject({ code: "workflow.cancelled" });
    expect(timesOf("deposit-action:compensation")).toBe(1);
    expect(await trial.record()).toMatchObject({ status: "cancelled" });
  });

  test("an approval from another process reaches a run that is still live", async () => {
    const { trial, store, start, timesOf } = await staged(TWO_APPROVALS);
    const { thread, tenant } = trial;
    const { intercept, release } = holding(({ input }) => input.endsWith(".1"));
    const starting = trial.start(start({ intercept }));
    const other = start();
    await until(async () => (await store.pauses.listOpen({ tenantId: tenant, now: 0, limit: 1 }))[0]);
    const resuming = other.call("resume", thread, { approved: true }, { tenant });
    await until(async () => timesOf("claim-workflow:0/clerk-agent@1.1"));
    release();
    expect(await Promise.all([starting, resuming])).toMatchObject([
      { status: "paused" },
      { status: "paused" },
    ]);
    await trial.attend(other);
    await trial.check();
  });
}
