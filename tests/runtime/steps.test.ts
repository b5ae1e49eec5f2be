import {
  Action,
  ActionFailedError,
  caseOf,
  DecidedBy,
  listOf,
  oneOf,
  route,
  Router,
  RouterFailedError,
  start,
  StepsLimitExceededError,
  toAction,
  toFinish,
  variant,
  VisitsLimitExceededError,
  Workflow,
  WorkflowSettings,
} from "agboss";
import { WorkflowFinishTextDto } from "agboss/dto";
import { testWith } from "agboss/testing";
import { describe, expect } from "vitest";
import {
  CountDto,
  CountFinish,
  CountStart,
  FailureFinish,
  failureOf,
  TextFinish,
  WorkAction,
} from "./components.js";

const run = (app, executionContext?, count = 1) => app.execute(CountStart, { count }, { executionContext });
const throwing = (thrown: unknown) => () => {
  throw thrown;
};

@Action({ name: "meddle-action", input: { given: CountDto } })
export class MeddleAction {
  execute({ given }) {
    given.value.count = 1000;
  }
}

@Workflow({
  name: "actions-workflow",
  version: "1.0.0",
  flow: [
    start(CountStart)
      .returns(CountDto)
      .toAction(MeddleAction)
      .toAction(WorkAction)
      .returns(CountDto)
      .toFinish(CountFinish),
  ],
})
export class ActionsWorkflow {}

describe("an action", () => {
  const test = testWith(ActionsWorkflow);
  const circular: Record<string, unknown> = {};
  circular.self = circular;

  test.for([
    ["at once", () => ({ count: 5 })],
    ["by a promise", async () => ({ count: 5 })],
    ["by a thenable", () => ({ then: (resolve) => resolve({ count: 5 }) })],
    ["with keys that are dropped", () => ({ count: 5, internal: true })],
  ])("returns %s", async ([, work], { app }) => {
    expect(await run(app, work)).toFinishWith(CountFinish, { count: 5 });
  });

  test("cannot change what later steps read, or the caller's input", async ({ app }) => {
    const input = { count: 1 };
    expect(await app.execute(CountStart, input)).toFinishWith(CountFinish, { count: 2 });
    expect(input).toEqual({ count: 1 });
  });

  test("is told who produced each input", async ({ app, mockOf }) => {
    await run(app);
    expect(mockOf(WorkAction).execute.mock.calls[0][0]).toEqual({
      given: { value: { count: 1 }, producer: CountStart },
    });
  });

  test.for([
    [new Error("no"), "no"],
    [new RangeError(), "RangeError"],
    ["text", "text"],
    [undefined, "undefined"],
    [null, "null"],
    [7n, "7"],
    [Symbol("odd"), "Symbol(odd)"],
    [{ status: 503 }, '{"status":503}'],
    [circular, "an object that is not an Error"],
    [{ message: Object.create(null) }, "an object that is not an Error"],
  ])("fails with whatever it throws or rejects with (%#)", async ([thrown, message], { app }) => {
    for (const work of [throwing(thrown), () => Promise.reject(thrown)]) {
      const error = await failureOf(run(app, work));
      expect(error).toBeInstanceOf(ActionFailedError);
      expect(error).toMatchObject({
        node: "work-action",
        message: `The action "work-action" failed: ${message}`,
      });
      expect(error.cause).toBe(thrown);
      expect(error).toFollowPath([CountStart, MeddleAction, WorkAction]);
    }
  });

  test.for([{ count: "1" }, undefined, [{ count: 1 }]].map((output) => ({ output })))(
    "fails on invalid output (%#)",
    async ({ output }, { app }) => {
      await expect(run(app, () => output)).rejects.toMatchObject({
        code: "step.action",
        cause: { code: "dto.invalid" },
      });
    },
  );
});

@Action({ name: "sort-action", input: {}, output: oneOf(WorkflowFinishTextDto, listOf(CountDto)) })
export class SortAction {
  execute(_input, ctx) {
    return ctx.executionContext;
  }
}

@Workflow({
  name: "switch-workflow",
  version: "1.0.0",
  flow: [
    start(CountStart)
      .returns(CountDto)
      .toAction(SortAction)
      .returns(oneOf(WorkflowFinishTextDto, listOf(CountDto)))
      .switch(
        caseOf(WorkflowFinishTextDto).toFinish(TextFinish),
        caseOf(listOf(CountDto)).toFinish(CountFinish),
      ),
  ],
})
export class SwitchWorkflow {}

testWith(SwitchWorkflow)("a switch follows the variant returned", async ({ app }) => {
  expect(await run(app, variant(WorkflowFinishTextDto, { text: "a" }))).toFinishWith(TextFinish, {
    text: "a",
  });
  expect(await run(app, variant(CountDto, []))).toFinishWith(CountFinish);
  await expect(run(app, { text: "a" })).rejects.toThrow(/returns variant\(Dto, value\)/);
});

export class PaymentError extends Error {}
export class DeclinedError extends PaymentError {}
class StolenCardError extends DeclinedError {}

@Action({ name: "payment-action", input: {} })
export class PaymentAction {
  execute() {}
}

@Action({ name: "declined-action", input: {} })
export class DeclinedAction {
  execute() {}
}

@Action({ name: "range-action", input: {} })
export class RangeAction {
  execute() {}
}

@Workflow({
  name: "handlers-workflow",
  version: "1.0.0",
  flow: [
    start(CountStart)
      .returns(CountDto)
      .toAction(WorkAction)
      .onError(Error, toFinish(FailureFinish))
      .onError(PaymentError, toAction(PaymentAction).toFinish(CountFinish))
      .onError(DeclinedError, toAction(DeclinedAction).toFinish(CountFinish))
      .onError(RangeError, toAction(RangeAction).toFinish(CountFinish))
      .returns(CountDto)
      .toFinish(CountFinish),
  ],
})
export class HandlersWorkflow {}

describe("onError", () => {
  const test = testWith(HandlersWorkflow);
  const ownCause = new PaymentError();
  ownCause.cause = ownCause;

  test.for([
    ["the class", new PaymentError(), PaymentAction],
    ["the nearest class", new StolenCardError(), DeclinedAction],
    ["the deepest cause", new DeclinedError("", { cause: new RangeError() }), RangeAction],
    ["the deepest cause with a handler", new RangeError("", { cause: new TypeError() }), RangeAction],
    ["an error that is its own cause", ownCause, PaymentAction],
  ] as const)("goes by %s", async ([, error, handler], { app }) => {
    expect(await run(app, throwing(error))).toFollowPath([CountStart, WorkAction, handler, CountFinish]);
  });

  test("gives the rest to Error, with a StepFailureDto", async ({ app }) => {
    expect(await run(app, throwing("odd"))).toFinishWith(FailureFinish, {
      node: "work-action",
      code: "step.action",
      message: 'The action "work-action" failed: odd',
    });
  });
});

@Action({ name: "down-action", input: { given: CountDto }, output: CountDto, maxVisits: 3 })
export class DownAction {
  execute({ given }, _ctx) {
    return { count: given.value.count - 1 };
  }
}

@Router({
  name: "again-router",
  decidedBy: DecidedBy.Code,
  input: { left: CountDto },
  routes: [DownAction, CountFinish],
})
export class AgainRouter {
  route({ left }) {
    return left.value.count > 0 ? DownAction : CountFinish;
  }
}

let steps = 100;

@Workflow({
  name: "loop-workflow",
  version: "1.0.0",
  maxSteps: 50,
  flow: [
    start(CountStart)
      .returns(CountDto)
      .toRouter(AgainRouter)
      .chooseOne(route(DownAction).returns(CountDto).toRouter(AgainRouter), route(CountFinish)),
  ],
})
export class LoopWorkflow {
  settings() {
    return WorkflowSettings.builder().limits({ perRun: { steps } }).build();
  }
}

describe("a loop through a code router", () => {
  const test = testWith(LoopWorkflow);
  const round = [AgainRouter, DownAction];

  test("reads the latest value, and has a new key for each visit", async ({ app, mockOf }) => {
    expect(await run(app, undefined, 3)).toFollowPath([
      CountStart,
      ...round,
      ...round,
      ...round,
      AgainRouter,
      CountFinish,
    ]);
    expect(new Set(mockOf(DownAction).execute.mock.calls.map(([, ctx]) => ctx.idempotencyKey)).size).toBe(3);
  });

  test("stops at maxVisits, before the visit does anything", async ({ app, mockOf }) => {
    await expect(run(app, undefined, 4)).rejects.toBeInstanceOf(VisitsLimitExceededError);
    expect(mockOf(DownAction).execute).toHaveBeenCalledTimes(3);
  });

  test.for([WorkAction, "down-action", undefined])(
    "fails on what is no route (%#)",
    async (choice, { app, mockOf }) => {
      mockOf(AgainRouter).route.mockReturnValue(choice as never);
      const error = await failureOf(run(app));
      expect(error).toBeInstanceOf(RouterFailedError);
      expect(error.message).toContain("none of its routes: count-workflow-finish, down-action");
    },
  );

  describe("with a lower step limit in its settings", () => {
    test.beforeAll(() => {
      steps = 3;
      return () => void (steps = 100);
    });

    test("stops there", async ({ app }) => {
      expect(await run(app, undefined, 1)).toFinishWith(CountFinish);
      const error = await failureOf(run(app, undefined, 2));
      expect(error).toBeInstanceOf(StepsLimitExceededError);
      expect(error).toFollowPath([CountStart, ...round, AgainRouter]);
    });
  });
});
