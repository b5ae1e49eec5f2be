import {
  Action,
  DecidedBy,
  FailurePolicy,
  LimitExceededError,
  Router,
  SpawnPolicy,
  start,
  toFinish,
  Workflow,
  WorkflowCancelledError,
  workflowOf,
  action,
  route,
  VisitsLimitExceededError,
  toAction,
} from "agboss";
import { listOf, optional, StepFailureDto } from "agboss/dto";
import { describe, expect } from "vitest";
import { settled, testWith } from "../engines/engine.js";
import {
  Bid,
  OutOfStock,
  Price,
  PriceDto,
  Report,
  scopeOf,
  Stock,
  StockDto,
  TaskDto,
  TasksStart,
  TaskStart,
} from "./components.js";
import { begin, forbidWarnings, Staged } from "./stage.js";

forbidWarnings();
const task = { task: "kettle" };
const tasks = (count: number) => Array.from({ length: count }, (_unused, index) => ({ task: `t${index}` }));

@Workflow({
  name: "pair-workflow",
  version: "1",
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toParallelActions(Price, Stock)
      .join()
      .onJoinError(OutOfStock, toFinish(Report))
      .returns(PriceDto)
      .returns(StockDto)
      .toFinish(Report),
  ],
})
export class Pair {}

describe("a launch of several classes", () => {
  testWith(Pair)("runs them at once, and joins in listed order however they end", async ({ app }) => {
    const { stage, ended } = await begin(app, TaskStart, task);
    expect(stage.started).toEqual(["price-action", "stock-action"]);
    await stage.answer("stock-action", { count: 3 });
    await stage.answer("price-action", { cents: 5 });

    expect(scopeOf(await ended)).toEqual({ price: { cents: 5 }, stock: { count: 3 } });
    expect((await ended).path).toEqual([
      "task-workflow-start",
      "price-action",
      "stock-action",
      "report-workflow-finish",
    ]);
  });

  testWith(Pair)(
    "a failed branch aborts its sibling, without waiting for one that ignores its signal",
    async ({ app }) => {
      const { stage, ended } = await begin(app, TaskStart, task);
      await stage.fail("price-action");

      expect(await ended).toMatchObject({
        code: "step.action",
        node: "price-action",
        cause: { message: "price-action broke" },
      });
      expect(stage.aborted).toEqual(["stock-action"]);
      await stage.fail("stock-action");
    },
  );

  testWith(Pair)(
    "onJoinError takes the failure, and sees the scope as it was at the launch",
    async ({ app }) => {
      const { stage, ended } = await begin(app, TaskStart, task);
      await stage.answer("price-action", { cents: 5 });
      await stage.fail("stock-action", new OutOfStock("none left"));

      expect(scopeOf(await ended)).toEqual({
        failure: { node: "stock-action", code: "step.action", message: expect.stringContaining("none left") },
      });
    },
  );

  testWith(Pair)("a cancel aborts every branch", async ({ app }) => {
    const controller = new AbortController();
    const { stage, ended } = await begin(app, TaskStart, task, { signal: controller.signal });
    controller.abort();

    expect(await ended).toBeInstanceOf(WorkflowCancelledError);
    expect(stage.aborted).toEqual(["price-action", "stock-action"]);
  });
});

@Workflow({
  name: "copies-workflow",
  version: "1",
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toParallelActions(Price, Bid, Price, { maxConcurrency: 2 })
      .join()
      .returns(listOf(PriceDto))
      .toFinish(Report),
  ],
})
export class Copies {}

testWith(Copies)(
  "copies get keys of their own and give a list, through a sliding window",
  async ({ app }) => {
    const { stage, ended } = await begin(app, TaskStart, task);
    expect(stage.started).toEqual(["price-action", "bid-action"]);
    await stage.answer("bid-action", { cents: 2 });
    await stage.answer("price-action~2", { cents: 3 });
    await stage.answer("price-action", { cents: 1 });

    expect(scopeOf(await ended)).toEqual({ prices: [{ cents: 1 }, { cents: 2 }, { cents: 3 }] });
  },
);

@Workflow({
  name: "items-workflow",
  version: "1",
  flow: [
    start(TasksStart)
      .returns(listOf(TaskDto))
      .toParallelActions(Price, { maxItems: 500 })
      .join()
      .returns(listOf(PriceDto))
      .toFinish(Report),
  ],
})
export class Items {}

@Workflow({
  name: "lenient-workflow",
  version: "1",
  flow: [
    start(TasksStart)
      .returns(listOf(TaskDto))
      .toParallelActions(Price, {
        maxItems: 3,
        overflow: "truncate",
        failure: FailurePolicy.Skip,
        maxConcurrency: 1,
      })
      .join()
      .returns(listOf(PriceDto))
      .returns(listOf(StepFailureDto))
      .toFinish(Report),
  ],
})
export class Lenient {}

describe("a launch over a list", () => {
  testWith(Items)("gives each branch its item, and keeps item order", async ({ app }) => {
    const { stage, ended } = await begin(app, TasksStart, tasks(2));
    expect(stage.call("price-action:1").input).toEqual({
      task: { value: { task: "t1" }, producer: TasksStart },
    });
    expect(stage.call("price-action:1").ctx).toMatchObject({ item: { task: "t1" }, itemIndex: 1 });
    await stage.answer("price-action:1", { cents: 1 });
    await stage.answer("price-action:0", { cents: 0 });

    expect(scopeOf(await ended)).toEqual({ prices: [{ cents: 0 }, { cents: 1 }] });
  });

  testWith(Items)("an empty list joins at once", async ({ app }) => {
    const { ended } = await begin(app, TasksStart, []);
    expect(scopeOf(await ended)).toEqual({ prices: [] });
  });

  testWith(Items)("too long a list fails before any branch starts", async ({ app }) => {
    const { stage, ended } = await begin(app, TasksStart, tasks(501));
    expect(await ended).toBeInstanceOf(LimitExceededError);
    expect(await ended).toMatchObject({
      code: "launch.too-many-items",
      message: expect.stringMatching(/501 items.*is 500/),
    });
    expect(stage.started).toEqual([]);
  });

  testWith(Items)(
    "hundreds of branches all run at once, may all listen to their signals, and all fail late",
    async ({ app }) => {
      const { stage, ended } = await begin(app, TasksStart, tasks(500));
      await expect.poll(() => stage.started.length, { timeout: 60_000 }).toBe(500);
      for (const { ctx, reject } of stage.calls)
        ctx.run.signal.addEventListener("abort", () => reject(ctx.run.signal.reason));
      await stage.fail("price-action:7");

      expect(await ended).toMatchObject({ cause: { message: "price-action:7 broke" } });
      expect(stage.aborted).toHaveLength(499);
    },
  );

  testWith(Lenient)("it can truncate, and skip the items that fail", async ({ app }) => {
    const { stage, ended } = await begin(app, TasksStart, tasks(5));
    await stage.answer("price-action:0", { cents: 0 });
    await stage.answer("price-action:1", { cents: "not a number" });
    await stage.answer("price-action:2", { cents: 2 });

    expect(stage.started).toHaveLength(3);
    expect(scopeOf(await ended)).toEqual({
      prices: [{ cents: 0 }, { cents: 2 }],
      failures: [
        {
          node: "price-action",
          code: "step.action",
          itemIndex: 1,
          message: expect.stringContaining("cents"),
        },
      ],
    });
  });

  testWith(Lenient)("skipping failures does not skip a cancel", async ({ app }) => {
    const controller = new AbortController();
    const { stage, ended } = await begin(app, TasksStart, tasks(3), {
      signal: controller.signal,
    });
    controller.abort();
    await settled();
    await stage.fail("price-action:0");

    expect(await ended).toBeInstanceOf(WorkflowCancelledError);
    expect(stage.started).toEqual(["price-action:0"]);
  });
});

@Action({ name: "split-action", input: { task: TaskDto }, output: listOf(TaskDto) })
export class Split extends Staged {}

@Workflow({
  name: "stages-workflow",
  version: "1",
  flow: [
    start(TasksStart)
      .returns(listOf(TaskDto))
      .toParallelActions(Split, { maxItems: 2 })
      .join()
      .returns(listOf(TaskDto))
      .toParallelActions(Price, { maxItems: 5 })
      .join()
      .returns(listOf(PriceDto))
      .toFinish(Report),
  ],
})
export class Stages {}

testWith(Stages)("lists from branches join into one, which can feed the next launch", async ({ app }) => {
  const { stage } = await begin(app, TasksStart, tasks(2));
  await stage.answer("split-action:1", [{ task: "c" }]);
  await stage.answer("split-action:0", [{ task: "a" }, { task: "b" }]);

  expect(stage.calls.slice(2).map(({ ctx }) => ctx.item)).toEqual([
    { task: "a" },
    { task: "b" },
    { task: "c" },
  ]);
  expect(workflowOf(Stages).bounds).toEqual({ steps: 7, modelCalls: 0 });
});

@Router({
  name: "pick-router",
  decidedBy: DecidedBy.Code,
  routes: [
    { target: Price, spawn: SpawnPolicy.Always },
    { target: Stock, spawn: SpawnPolicy.OnDemand, failure: FailurePolicy.Skip },
  ],
})
export class Pick extends Staged {
  route(input, ctx) {
    return this.execute(input, ctx);
  }
}

@Workflow({
  name: "picked-workflow",
  version: "1",
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toRouter(Pick)
      .toParallelActions(Price, Stock)
      .join()
      .returns(PriceDto)
      .returns(optional(StockDto))
      .toFinish(Report),
  ],
})
export class Picked {}

describe("a router before a launch", () => {
  testWith(Picked)("leaves out what it does not pick, but not what always runs", async ({ app }) => {
    const { stage, ended } = await begin(app, TaskStart, task);
    await stage.answer("pick-router", []);
    await stage.answer("price-action", { cents: 5 });

    expect(scopeOf(await ended)).toEqual({ price: { cents: 5 }, failures: [] });
    expect(stage.started).not.toContain("stock-action");
  });

  testWith(Picked)("each route has its own failure policy", async ({ app }) => {
    const { stage, ended } = await begin(app, TaskStart, task);
    await stage.answer("pick-router", [Stock]);
    await stage.fail("stock-action");
    await stage.answer("price-action", { cents: 5 });

    expect(scopeOf(await ended)).toMatchObject({ price: { cents: 5 }, failures: [{ node: "stock-action" }] });
  });

  testWith(Picked)("fails on a class that is none of its routes", async ({ app }) => {
    const { stage, ended } = await begin(app, TaskStart, task);
    await stage.answer("pick-router", [Bid]);
    expect(await ended).toMatchObject({ code: "step.router", message: expect.stringContaining("Bid") });
  });
});

@Action({ name: "prepare-action" })
export class Prepare {
  execute() {}
}

@Action({ name: "limited-action", maxVisits: 2 })
export class Limited extends Staged {}

@Router({ name: "again-router", decidedBy: DecidedBy.Code, routes: [Prepare, Report] })
export class Again {
  route() {
    return Prepare;
  }
}

@Workflow({
  name: "rounds-workflow",
  version: "1",
  flow: [
    start(TaskStart).returns(TaskDto).toAction(Prepare),
    action(Prepare)
      .toParallelActions(Limited, Stock, { failure: FailurePolicy.FailFast })
      .join()
      .onJoinError(VisitsLimitExceededError, toFinish(Report))
      .returns(StockDto)
      .toRouter(Again)
      .chooseOne(route(Prepare), route(Report)),
  ],
})
export class Rounds {}

testWith(Rounds)(
  "a launch in a loop counts as one visit of each branch, whose limit bounds the loop",
  async ({ app }) => {
    const { stage, ended } = await begin(app, TaskStart, task);
    for (const visit of ["", "#2"]) {
      await stage.answer(`limited-action${visit}`);
      await stage.answer(`stock-action${visit}`, { count: visit.length });
    }
    await settled();

    expect(scopeOf(await ended)).toMatchObject({ stock: { count: 2 }, failure: { code: "limit.visits" } });
    expect((await ended).path.length - 2).toBeLessThanOrEqual(workflowOf(Rounds).bounds.steps);
  },
);

@Workflow({
  name: "leaving-workflow",
  version: "1",
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toParallelActions(Price, Stock)
      .join()
      .returns(PriceDto)
      .returns(StockDto)
      .toFinish(Report),
    action(Stock).onError(OutOfStock, toAction(Bid).returns(PriceDto).toFinish(Report)),
  ],
})
export class Leaving {}

testWith(Leaving)("a branch's own handler leaves the launch, and aborts the others", async ({ app }) => {
  const { stage, ended } = await begin(app, TaskStart, task);
  await stage.fail("stock-action", new OutOfStock());
  expect(stage.aborted).toEqual(["price-action"]);
  await stage.answer("price-action", { cents: 1 });
  await stage.answer("bid-action", { cents: 2 });

  expect(scopeOf(await ended)).toMatchObject({ price: { cents: 2 }, failure: { node: "stock-action" } });
});
