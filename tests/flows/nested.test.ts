import {
  Action,
  caseOf,
  ExecutionContext,
  FailurePolicy,
  InjectionToken,
  provide,
  start,
  StepsLimitExceededError,
  toAction,
  toFinish,
  Workflow,
  WorkflowFinish,
  workflowOf,
  WorkflowStart,
} from "agboss";
import { listOf, oneOf } from "agboss/dto";
import { describe, expect } from "vitest";
import { testWith } from "../engines/engine.js";
import {
  Bid,
  Offer,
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
import { begin, forbidWarnings } from "./stage.js";

forbidWarnings();
const task = { task: "kettle" };

@WorkflowStart({ name: "quote-workflow-start", input: TaskDto })
export class QuoteStart {}

@WorkflowFinish({ name: "price-workflow-finish", output: PriceDto })
export class PriceFinish {}

@WorkflowFinish({ name: "stock-workflow-finish", output: StockDto })
export class StockFinish {}

@Workflow({
  name: "quote-workflow",
  version: "2",
  flow: [
    start(QuoteStart)
      .returns(TaskDto)
      .toAction(Stock)
      .returns(StockDto)
      .toAction(Price)
      .returns(PriceDto)
      .toFinish(PriceFinish),
  ],
})
export class Quote {}

@Workflow({
  name: "parent-workflow",
  version: "1",
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toWorkflow(Quote)
      .onError(OutOfStock, toFinish(Report))
      .returns(PriceDto)
      .toFinish(Report),
  ],
})
export class Parent {}

describe("a nested workflow", () => {
  testWith(Parent)(
    "runs from its start to its finish, and gives the parent only its result",
    async ({ app }) => {
      const { stage, ended } = await begin(app, TaskStart, task);
      await stage.answer("quote-workflow/stock-action", { count: 1 });
      await stage.answer("quote-workflow/price-action", { cents: 5 });

      expect(scopeOf(await ended)).toEqual({ price: { cents: 5 } });
      expect((await ended).path).toEqual([
        ...["task-workflow-start", "quote-workflow"],
        ...[
          "quote-workflow-start",
          "stock-action",
          "price-action",
          "price-workflow-finish",
          "report-workflow-finish",
        ],
      ]);
    },
  );

  testWith(Parent)("passes a failure on to the parent's handler", async ({ app }) => {
    const { stage, ended } = await begin(app, TaskStart, task);
    await stage.fail("quote-workflow/stock-action", new OutOfStock());
    expect(scopeOf(await ended)).toMatchObject({ failure: { node: "stock-action", code: "step.action" } });
  });
});

@WorkflowStart({ name: "either-workflow-start", input: { task: TaskDto, bids: listOf(PriceDto) } })
export class EitherStart {}

@Workflow({
  name: "either-workflow",
  version: "1",
  flow: [
    start(EitherStart)
      .returns(TaskDto)
      .returns(listOf(PriceDto))
      .toParallelActions(Offer, { maxItems: 2 })
      .join()
      .onJoinError(Error, toAction(Stock).returns(StockDto).toFinish(StockFinish))
      .returns(listOf(PriceDto))
      .toAction(Price)
      .returns(PriceDto)
      .toFinish(PriceFinish),
  ],
})
export class Either {}

@Workflow({
  name: "switching-workflow",
  version: "1",
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toParallelActions(Bid, Bid)
      .join()
      .returns(listOf(PriceDto))
      .toWorkflow(Either)
      .returns(oneOf(PriceDto, StockDto))
      .switch(caseOf(PriceDto).toFinish(PriceFinish), caseOf(StockDto).toFinish(Report)),
  ],
})
export class Switching {}

testWith(Switching)(
  "a start with several inputs reads them from the parent, and several finishes make a oneOf",
  async ({ app }) => {
    const { stage, ended } = await begin(app, TaskStart, task);
    await stage.answer("bid-action", { cents: 1 });
    await stage.answer("bid-action~2", { cents: 2 });
    expect(stage.call("either-workflow/offer-action:1").ctx.item).toEqual({ cents: 2 });
    await stage.fail("either-workflow/offer-action:1");
    await stage.answer("either-workflow/stock-action", { count: 0 });

    expect(scopeOf(await ended)).toEqual({ prices: [{ cents: 1 }, { cents: 2 }], stock: { count: 0 } });
  },
);

export const RATE = new InjectionToken<number>("RATE");
const seen: object[] = [];

@Action({
  name: "inspect-action",
  input: { task: TaskDto },
  output: PriceDto,
  deps: [ExecutionContext, RATE],
})
export class Inspect {
  constructor(
    private readonly executionContext: ExecutionContext,
    private readonly rate: number,
  ) {}

  async execute({ task }) {
    await Promise.resolve();
    const { executionId, depth, itemIndex, parent, root, workflow, step } = this.executionContext;
    seen.push({
      ...{ executionId, depth, itemIndex, workflow: workflow.name, key: step.idempotencyKey },
      ...{
        parent: parent?.step.nodeId,
        root: root.executionId,
        outer: this.executionContext.executionOf(EachItem)?.depth,
      },
    });
    return { cents: task.value.task.length * this.rate };
  }
}

@Workflow({
  name: "rated-workflow",
  version: "1",
  flow: [start(QuoteStart).returns(TaskDto).toAction(Inspect).returns(PriceDto).toFinish(PriceFinish)],
  providers: [provide(RATE, 10)],
})
export class Rated {}

@Workflow({
  name: "each-workflow",
  version: "1",
  flow: [
    start(TasksStart)
      .returns(listOf(TaskDto))
      .toParallelWorkflows(Rated, { maxItems: 9 })
      .join()
      .returns(listOf(PriceDto))
      .toFinish(Report),
  ],
})
export class EachItem {}

testWith(EachItem)(
  "a workflow for each item brings its providers, and has an execution of its own",
  async ({ app }) => {
    const result = await app.execute(TasksStart, [{ task: "a" }, { task: "bb" }]);
    const id = result.executionId;

    expect(scopeOf(result)).toEqual({ prices: [{ cents: 10 }, { cents: 20 }] });
    expect(seen).toEqual(
      [0, 1].map((itemIndex) => ({
        executionId: `${id}:rated-workflow:${itemIndex}`,
        key: `${id}:rated-workflow:${itemIndex}/inspect-action`,
        ...{ depth: 1, itemIndex, workflow: "rated-workflow", parent: "rated-workflow", root: id, outer: 0 },
      })),
    );
    expect(workflowOf(EachItem).bounds).toEqual({ steps: 9, modelCalls: 0 });
  },
);

@Workflow({
  name: "limited-workflow",
  version: "1",
  maxSteps: 3,
  flow: [
    start(TasksStart)
      .returns(listOf(TaskDto))
      .toParallelWorkflows(Quote, { maxItems: 9 })
      .join()
      .onJoinError(StepsLimitExceededError, toFinish(Report))
      .returns(listOf(PriceDto))
      .toFinish(Report),
  ],
})
export class Limited {}

testWith(Limited)(
  "the parent's step limit counts the steps of its children and their branches",
  async ({ app }) => {
    const { stage, ended } = await begin(app, TasksStart, [task, task]);
    await stage.answer("quote-workflow:0/stock-action", { count: 1 });
    await stage.answer("quote-workflow:1/stock-action", { count: 1 });

    expect(scopeOf(await ended)).toMatchObject({ failure: { code: "limit.steps", node: "price-action" } });
    expect(stage.started).toHaveLength(3);
  },
);

@WorkflowFinish({ name: "same-workflow-finish", output: TaskDto })
export class SameFinish {}

@WorkflowFinish({ name: "all-workflow-finish", output: listOf(TaskDto) })
export class AllFinish {}

@Workflow({
  name: "same-workflow",
  version: "1",
  flow: [start(QuoteStart).returns(TaskDto).toFinish(SameFinish)],
})
export class Same {}

@Workflow({
  name: "echo-workflow",
  version: "1",
  flow: [
    start(TasksStart)
      .returns(listOf(TaskDto))
      .toParallelWorkflows(Same, { maxItems: 300 })
      .join()
      .returns(listOf(TaskDto))
      .toFinish(AllFinish),
  ],
})
export class Echo {}

testWith(Echo)("a workflow may hand its item back as its result", async ({ app }) => {
  const tasks = Array.from({ length: 300 }, (_unused, index) => ({ task: `t${index}` }));
  expect((await app.execute(TasksStart, tasks)).output).toEqual(tasks);
});

@Workflow({
  name: "skipping-workflow",
  version: "1",
  flow: [
    start(TasksStart)
      .returns(listOf(TaskDto))
      .toParallelWorkflows(Quote, { maxItems: 2, failure: FailurePolicy.Skip })
      .join()
      .returns(listOf(PriceDto))
      .toFinish(Report),
  ],
})
export class Skipping {}

testWith(Skipping)("a skipped failure from inside a workflow says which item it was", async ({ app }) => {
  const { stage, ended } = await begin(app, TasksStart, [task, task]);
  await stage.fail("quote-workflow:1/stock-action");
  await stage.fail("quote-workflow:0/stock-action");
  expect(scopeOf(await ended).failures).toMatchObject([
    { itemIndex: 0 },
    { node: "stock-action", itemIndex: 1 },
  ]);
});
