import { getEventListeners } from "node:events";
import {
  Action,
  createApp,
  DtoValidationError,
  GraphRuleError,
  listOf,
  start,
  toAction,
  toFinish,
  Workflow,
  WorkflowCancelledError,
  workflowOf,
  WorkflowStart,
} from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { testWith } from "agboss/testing";
import { describe, expect, it } from "vitest";
import {
  CountDto,
  CountFinish,
  CountStart,
  deferred,
  failureOf,
  never,
  settled,
  TextStart,
  WorkAction,
} from "./components.js";

@Workflow({
  name: "plain-workflow",
  version: "2.0.0",
  flow: [start(CountStart).returns(CountDto).toAction(WorkAction).returns(CountDto).toFinish(CountFinish)],
})
export class PlainWorkflow {}

@Action({ name: "misnamed", input: { absent: CountDto }, output: CountDto })
export class BrokenAction {
  execute() {
    return { count: 0 };
  }
}

@Workflow({
  name: "broken-workflow",
  version: "1.0.0",
  flow: [
    start(TextStart)
      .returns(WorkflowStartTextDto)
      .toAction(BrokenAction)
      .returns(CountDto)
      .toFinish(CountFinish),
  ],
})
export class BrokenWorkflow {}

describe("assembling", () => {
  it("describes a workflow", () => {
    expect(workflowOf(PlainWorkflow)).toMatchObject({
      name: "plain-workflow",
      version: "2.0.0",
      bounds: { steps: 1, modelCalls: 0 },
      nodes: [{ type: CountFinish }, { type: CountStart }, { name: "work-action", kind: "action" }],
    });
  });

  it("throws every error that the compiler found, each with its place", async () => {
    const error = (await failureOf(createApp(BrokenWorkflow))) as GraphRuleError;
    expect(error).toBeInstanceOf(GraphRuleError);
    expect(error.violations.map(({ code }) => code).sort()).toEqual([
      "input.missing-on-path",
      "name.kind-suffix",
    ]);
    expect(error.message).toMatch(/app\.test\.ts:\d+:\d+ \[name\.kind-suffix\]/);
    expect(() => workflowOf(BrokenWorkflow)).toThrow(error.message);
  });

  it.each([
    [undefined, {}, "app.not-a-module"],
    [WorkAction, {}, "app.not-a-module"],
    [class Plain {}, {}, "app.not-compiled"],
    [PlainWorkflow, { provider: [] }, "option.unknown"],
    [PlainWorkflow, { profile: "dev" }, "profile.unknown"],
    [PlainWorkflow, { env: 1 }, "option.invalid"],
    [PlainWorkflow, null, "option.invalid"],
    [PlainWorkflow, [WorkAction], "option.invalid"],
    [PlainWorkflow, { providers: WorkAction }, "option.invalid"],
    [PlainWorkflow, { providers: [class Plain {}] }, "di.undecorated-provider"],
    [PlainWorkflow, { providers: [{}] }, "di.instance-provider"],
  ])("refuses bad arguments (%#)", async (root, options, code) => {
    await expect(createApp(root as never, options as never)).rejects.toMatchObject({ code });
  });
});

const test = testWith(PlainWorkflow);

describe("execute", () => {
  test("gives the whole result", async ({ app }) => {
    expect(await app.execute(CountStart, { count: 1 }, { thread: "t" })).toEqual({
      executionId: expect.stringMatching(/^[\da-f-]{36}$/),
      thread: "t",
      status: "finished",
      finish: "count-workflow-finish",
      output: { count: 2 },
      path: ["count-workflow-start", "work-action", "count-workflow-finish"],
      spend: expect.objectContaining({ totalUsd: 0, calls: 0 }),
      pauses: [],
      compensations: [],
    });
  });

  test.for([
    [{ threadId: "t" }, "option.unknown"],
    [{ tenant: { plan: "pro" } }, "option.invalid"],
    [{ thread: "" }, "option.invalid"],
    [{ owner: 7 }, "option.invalid"],
    [{ metadata: { attempt: 1 } }, "option.invalid"],
    [{ metadata: "text" }, "option.invalid"],
    [{ metadata: new Map([["a", "b"]]) }, "option.invalid"],
    [{ signal: new AbortController() }, "option.invalid"],
    [new AbortController().signal, "option.invalid"],
    [null, "option.invalid"],
  ])("refuses bad options (%#)", async ([options, code], { app }) => {
    await expect(app.execute(CountStart, { count: 1 }, options as never)).rejects.toMatchObject({ code });
  });

  test("names its starts when given another", async ({ app }) => {
    await expect(app.execute(TextStart, { text: "" })).rejects.toThrow(
      /TextStart is not a start.*CountStart/,
    );
  });
});

@WorkflowStart({ name: "pair-workflow-start", input: { first: CountDto, rest: listOf(CountDto) } })
export class PairStart {}

@Action({ name: "sum-action", input: { first: CountDto, rest: listOf(CountDto) }, output: CountDto })
export class SumAction {
  execute({ first, rest }) {
    return { count: rest.value.reduce((sum, { count }) => sum + count, first.value.count) };
  }
}

@Workflow({
  name: "pair-workflow",
  version: "1.0.0",
  flow: [
    start(PairStart)
      .returns(CountDto)
      .returns(listOf(CountDto))
      .toAction(SumAction)
      .returns(CountDto)
      .toFinish(CountFinish),
  ],
})
export class PairWorkflow {}

describe("a start with several inputs", () => {
  const test = testWith(PairWorkflow);

  test("gives each by its shape", async ({ app }) => {
    const result = await app.execute(PairStart, { first: { count: 1 }, rest: [{ count: 2 }, { count: 4 }] });
    expect(result).toFinishWith(CountFinish, { count: 7 });
  });

  test("reports every bad field by its path, before any node runs", async ({ app, mockOf }) => {
    const input = { rest: [{ count: 2 }, { count: -1 }], more: 1 };
    const error = (await failureOf(app.execute(PairStart, input as never))) as DtoValidationError;
    expect(error).toBeInstanceOf(DtoValidationError);
    expect(error.issues.map(({ path }) => path)).toEqual(["more", "first", "rest[1].count"]);
    expect(mockOf(SumAction).execute).not.toHaveBeenCalled();
  });
});

@Action({ name: "tidy-action", input: {}, output: CountDto })
export class TidyAction {
  async execute(_input, ctx) {
    await settled();
    return { count: ctx.run.signal.aborted ? 0 : 99 };
  }
}

@Workflow({
  name: "tidy-workflow",
  version: "1.0.0",
  flow: [
    start(CountStart)
      .returns(CountDto)
      .toAction(WorkAction)
      .onError(WorkflowCancelledError, toAction(TidyAction).returns(CountDto).toFinish(CountFinish))
      .onError(RangeError, toFinish(CountFinish))
      .returns(CountDto)
      .toFinish(CountFinish),
  ],
})
export class TidyWorkflow {}

describe("the caller's signal", () => {
  test("starts nothing once it is aborted", async ({ app, mockOf }) => {
    const run = app.execute(CountStart, { count: 1 }, { signal: AbortSignal.abort("gone") });
    await expect(run).rejects.toMatchObject({ code: "workflow.cancelled", cause: "gone" });
    expect(mockOf(WorkAction).execute).not.toHaveBeenCalled();
  });

  test("aborts the step in progress, whose late failure goes nowhere", async ({ app, mockOf }) => {
    const controller = new AbortController();
    const work = deferred();
    const run = app.execute(
      CountStart,
      { count: 1 },
      { signal: controller.signal, executionContext: () => work.promise },
    );
    controller.abort();
    const error = await failureOf(run);
    expect(error).toBeInstanceOf(WorkflowCancelledError);
    expect(error).toFollowPath([CountStart, WorkAction]);
    expect(mockOf(WorkAction).execute.mock.calls[0][1].run.signal.reason).toBe(error);
    work.reject(new Error("late"));
    await settled();
  });

  test("may be aborted by the handler itself", async ({ app }) => {
    const controller = new AbortController();
    const executionContext = () => (controller.abort(), { count: 1 });
    const run = app.execute(CountStart, { count: 1 }, { signal: controller.signal, executionContext });
    await expect(run).rejects.toBeInstanceOf(WorkflowCancelledError);
  });

  test("has one listener for 1,000 runs, and none after them", async ({ app }) => {
    const { signal } = new AbortController();
    const work = deferred<CountDto>();
    const options = { signal, executionContext: () => work.promise };
    const runs = Array.from({ length: 1000 }, (_, count) => app.execute(CountStart, { count }, options));
    expect(getEventListeners(signal, "abort")).toHaveLength(1);
    work.resolve({ count: 0 });
    await Promise.all(runs);
    expect(getEventListeners(signal, "abort")).toHaveLength(0);
  });

  testWith(TidyWorkflow)("can be caught by a handler, which has a signal of its own", async ({ app }) => {
    const controller = new AbortController();
    const run = app.execute(CountStart, { count: 1 }, { signal: controller.signal, executionContext: never });
    controller.abort();
    expect(await run).toFinishWith(CountFinish, { count: 99 });
  });
});

describe("threads", () => {
  test("take one run at a time, and are free again after a failure", async ({ app }) => {
    const work = deferred();
    const first = app.execute(
      CountStart,
      { count: 1 },
      { thread: "t", executionContext: () => work.promise },
    );
    await expect(app.execute(CountStart, { count: 1 }, { thread: "t" })).rejects.toMatchObject({
      code: "run.thread-busy",
    });
    work.reject(new Error("no"));
    expect(await failureOf(first)).toMatchObject({ thread: "t" });
    expect(await app.execute(CountStart, { count: 1 }, { thread: "t" })).toFinishWith(CountFinish);
  });

  test("are forgotten beyond the 10,000 most recently used", async ({ app }) => {
    const use = (thread: number, owner: string) =>
      app.execute(CountStart, { count: 1 }, { thread: `t${thread}`, owner });
    for (let thread = 0; thread <= 10_000; thread++) await use(thread, "a");
    await expect(use(1, "b")).rejects.toMatchObject({ code: "run.thread-owner" });
    expect(await use(0, "b")).toFinishWith(CountFinish);
  });

  test("belong to their first owner", async ({ app }) => {
    const { thread } = await app.execute(CountStart, { count: 1 }, { owner: "a" });
    for (const owner of ["b", undefined])
      await expect(app.execute(CountStart, { count: 1 }, { thread, owner })).rejects.toMatchObject({
        code: "run.thread-owner",
      });
    expect(await app.execute(CountStart, { count: 1 }, { thread, owner: "a" })).toFinishWith(CountFinish);
  });
});
