import {
  Action,
  Application,
  Clock,
  createApp,
  ExecutionContext,
  IdGenerator,
  Injectable,
  InjectionToken,
  provide,
  start,
  Workflow,
} from "agboss";
import { testWith } from "agboss/testing";
import { seconds } from "agboss/units";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { CountDto, CountFinish, CountStart, deferred, failureOf, never, settled } from "./components.js";

let events: string[] = [];
let failing: string[] = [];
let otherRate = 2;
beforeEach(() => void ([events, failing, otherRate] = [[], [], 2]));
afterEach(() => void vi.useRealTimers());

class Hooked {
  constructor() {
    this.note("new");
  }
  note(hook: string) {
    const event = `${this.constructor.name}.${hook}`;
    events.push(event);
    if (failing.includes(event)) throw new Error("broke");
  }
  onInit = async () => (await settled(), this.note("onInit"));
  onStart = () => this.note("onStart");
  onStop = () => this.note("onStop");
  onDestroy = async () => this.note("onDestroy");
}

export const RATE = new InjectionToken<number>("RATE");

export abstract class Store extends Hooked {}

@Injectable()
export class DiskStore extends Store {}

@Injectable()
export class OtherStore extends Store {}

@Injectable({ deps: [Store, RATE] })
export class Pricing extends Hooked {
  constructor(
    readonly store: Store,
    readonly rate: number,
  ) {
    super();
  }
}

@Action({
  name: "probe-action",
  input: {},
  output: CountDto,
  deps: [Pricing, Store, Clock, ExecutionContext],
})
export class ProbeAction {
  constructor(
    readonly pricing: Pricing,
    readonly store: Store,
    readonly clock: Clock,
    readonly context: ExecutionContext,
  ) {}

  async execute(_input, ctx) {
    await ctx.executionContext?.(this, ctx);
    return { count: this.pricing.rate };
  }
}

@Workflow({
  name: "probe-workflow",
  version: "3.1.0",
  flow: [start(CountStart).returns(CountDto).toAction(ProbeAction).returns(CountDto).toFinish(CountFinish)],
  providers: [Pricing, DiskStore, provide(RATE, 2)],
})
export class ProbeWorkflow {}

@Injectable()
export class FixedClock extends Clock {
  override now() {
    return new Date(0);
  }
}

@Injectable()
export class CountingIds extends IdGenerator {
  private count = 0;
  override next() {
    return `id-${++this.count}`;
  }
}

const rateNow = () => otherRate;

@Application({
  name: "probe",
  version: "1.0.0",
  workflows: [ProbeWorkflow],
  providers: [FixedClock, CountingIds, provide(RATE, rateNow())],
})
export class ProbeApplication {}

async function open(root, options?) {
  const app = await createApp(root, options);
  onTestFinished(() => app.close());
  return app;
}

const run = (app, executionContext?, options = {}) =>
  app.execute(CountStart, { count: 0 }, { executionContext, ...options });

async function probe(app) {
  let action!: ProbeAction;
  await run(app, (self) => (action = self));
  return action;
}

describe("the container", () => {
  it("gives everyone the one implementation of a contract, and each app its own", async () => {
    const app = await open(ProbeWorkflow);
    const action = await probe(app);
    expect(action.store).toBeInstanceOf(DiskStore);
    expect(action.pricing.store).toBe(action.store);
    expect(await probe(app)).toBe(action);
    expect((await probe(await open(ProbeWorkflow))).store).not.toBe(action.store);
  });

  it("lets createApp replace a class, which is then not created, and a value", async () => {
    const action = await probe(await open(ProbeWorkflow, { providers: [OtherStore, provide(RATE, 5)] }));
    expect(action.store).toBeInstanceOf(OtherStore);
    expect(action.pricing.rate).toBe(5);
    expect(events).not.toContain("DiskStore.new");
  });

  it("refuses two replacements for one contract", async () => {
    await expect(createApp(ProbeWorkflow, { providers: [OtherStore, DiskStore] })).rejects.toMatchObject({
      code: "di.ambiguous-implementation",
    });
  });

  it("refuses computed values that differ, before it creates anything", async () => {
    otherRate = 3;
    await expect(createApp(ProbeApplication)).rejects.toMatchObject({ code: "di.conflicting-values" });
    expect(events).toEqual([]);
  });

  it("uses the application's Clock and IdGenerator", async () => {
    const app = await open(ProbeApplication);
    expect(await run(app)).toMatchObject({ thread: "id-1", executionId: "id-2" });
    expect((await probe(app)).clock.now()).toEqual(new Date(0));
  });

  it("has a clock that can wait longer than one timer can", async () => {
    const { clock } = await probe(await open(ProbeWorkflow));
    vi.useFakeTimers();
    const callback = vi.fn();
    clock.schedule({ milliseconds: 2 ** 32 }, callback);
    vi.advanceTimersByTime(2 ** 32 - 1);
    expect(callback).not.toHaveBeenCalled();
    vi.advanceTimersByTime(1);
    expect(callback).toHaveBeenCalledOnce();
  });
});

describe("lifecycle hooks", () => {
  const inOrder = (hook: string) => [`DiskStore.${hook}`, `Pricing.${hook}`];
  const reversed = (hook: string) => inOrder(hook).reverse();

  it("run dependencies first, then dependents first, and once", async () => {
    const app = await createApp(ProbeWorkflow);
    await Promise.all([app.close(), app.close()]);
    expect(events).toEqual([
      ...["new", "onInit", "onStart"].flatMap(inOrder),
      ...["onStop", "onDestroy"].flatMap(reversed),
    ]);
  });

  it.each([
    ["Pricing.new", "di.construction-failed", []],
    ["Pricing.onInit", "di.hook-failed", ["DiskStore.onDestroy"]],
    ["Pricing.onStart", "di.hook-failed", ["DiskStore.onStop", ...reversed("onDestroy")]],
  ])("undo what had begun when %s fails", async (event, code, undone) => {
    failing = [event];
    await expect(createApp(ProbeWorkflow)).rejects.toMatchObject({ code, cause: { message: "broke" } });
    expect(events.slice(events.indexOf(event) + 1)).toEqual(undone);
  });

  it("all run on close, though some fail", async () => {
    const app = await createApp(ProbeWorkflow);
    [events, failing] = [[], ["Pricing.onStop", "Pricing.onDestroy"]];
    await expect(app.close()).rejects.toThrow(/Pricing.onStop failed: broke; Pricing.onDestroy failed/);
    expect(events).toEqual(["onStop", "onDestroy"].flatMap(reversed));
  });
});

const test = testWith(ProbeWorkflow);

describe("close", () => {
  it("refuses new runs, lets those in flight end before onDestroy, and leaves no timer", async () => {
    const app = await createApp(ProbeWorkflow);
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const work = deferred();
    const running = run(app, () => work.promise);
    const closing = app.close();
    await expect(run(app)).rejects.toMatchObject({ code: "app.stopping" });
    await settled();
    expect(events.at(-1)).toBe("DiskStore.onStop");
    work.resolve();
    expect(await running).toFinishWith(CountFinish);
    await closing;
    expect(events.at(-1)).toBe("DiskStore.onDestroy");
    expect(vi.getTimerCount()).toBe(0);
  });

  test("aborts what is left when its timeout passes", async ({ app, clock }) => {
    let signal!: AbortSignal;
    const failed = failureOf(run(app, (_self, ctx) => ((signal = ctx.run.signal), never())));
    const closing = app.close({ timeout: seconds(5) });
    await clock.advance(seconds(4));
    expect(signal.aborted).toBe(false);
    await clock.advance(seconds(1));
    await closing;
    expect(signal.aborted).toBe(true);
    expect(await failed).toMatchObject({
      code: "app.stopping",
      path: ["count-workflow-start", "probe-action"],
    });
  });

  test("is hurried by a later call", async ({ app }) => {
    const failed = failureOf(run(app, never));
    await Promise.all([app.close(), app.close({ timeout: seconds(0) })]);
    expect((await failed).code).toBe("app.stopping");
  });

  test("refuses a bare number, and stays open", async ({ app }) => {
    await expect(app.close({ timeout: 5000 as never })).rejects.toMatchObject({ code: "option.invalid" });
    expect(await run(app)).toFinishWith(CountFinish);
  });
});

describe("the contexts", () => {
  test("describe the step and the run", async ({ app }) => {
    expect.assertions(5);
    const look = ({ context }: ProbeAction, ctx) => {
      const { executionId, threadId, ownerId, workflow, step, parent, depth, itemIndex, signal } = context;
      expect({ threadId, ownerId, workflow, step, parent, depth, itemIndex }).toEqual({
        threadId: "t",
        ownerId: "o",
        depth: 0,
        workflow: {
          type: ProbeWorkflow,
          name: "probe-workflow",
          version: "3.1.0",
          startedVersion: "3.1.0",
          configHash: app.workflows[0].configHash,
        },
        step: {
          component: {
            type: ProbeAction,
            name: "probe-action",
            kind: "action",
            schemaHash: expect.stringMatching(/\w{8}/),
          },
          nodeId: "probe-action",
          visitNumber: 1,
          idempotencyKey: ctx.idempotencyKey,
        },
      });
      expect(ctx.run).toEqual({
        runId: executionId,
        threadId: "t",
        owner: "o",
        metadata: { a: "b" },
        signal,
      });
      expect(ctx.executionContext).toBe(look);
      expect([context.root, context.executionOf(ProbeWorkflow)].map((one) => one?.executionId)).toEqual([
        executionId,
        executionId,
      ]);
      expect(context.executionOf(ProbeApplication)).toBeUndefined();
    };
    await run(app, look, { thread: "t", owner: "o", metadata: { a: "b" } });
  });

  test("keep 100 concurrent runs apart in one instance", async ({ app }) => {
    const gates = Array.from({ length: 100 }, () => deferred());
    const seen: string[][] = [];
    const runs = gates.map(({ promise }, index) =>
      run(app, async ({ context }: ProbeAction) => {
        await promise;
        await settled();
        seen[index] = [context.executionId, context.threadId, context.step.idempotencyKey];
      }),
    );
    for (const { resolve } of gates.toReversed()) resolve();
    const results = await Promise.all(runs);
    expect(seen).toEqual(
      results.map(({ executionId, thread }) => [executionId, thread, expect.stringContaining(executionId)]),
    );
    expect(new Set(seen.map(([, , key]) => key)).size).toBe(100);
  });

  test("are unavailable outside a step, and in work that outlives one", async ({ app }) => {
    const { context } = await probe(app);
    expect(() => context.threadId).toThrow(/outside a run/);
    const gate = deferred();
    let late!: Promise<unknown>;
    await run(app, () => void (late = gate.promise.then(() => context.threadId)));
    gate.resolve();
    await expect(late).rejects.toThrow(/after the step "probe-action" had ended/);
  });
});
