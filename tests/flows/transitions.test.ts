import {
  BatchParallelStrategy,
  catchError,
  chain,
  DecidedBy,
  from,
  InjectionToken,
  LimitExceededError,
  node,
  optional,
  parallel,
  provide,
  QuorumRouter,
  Router,
  start,
  Workflow,
  WorkflowAction,
  WorkflowCancelledError,
  type WorkflowDefinition,
  WorkflowFinish,
  workflowOf,
  WorkflowSettings,
  WorkflowStart,
  type WorkflowState,
} from "agboss";
import { WorkflowFinishText, WorkflowStartText } from "agboss/dto";
import { seconds } from "agboss/units";
import { describe, expect } from "vitest";
import { settled, testWith } from "../engines/engine.js";
import { Bid, Price, PriceDto, Report, scopeOf, Stock, TaskDto, TaskStart } from "./components.js";
import { begin, forbidWarnings, Staged } from "./stage.js";

forbidWarnings();
const text = { text: "plan a trip" };

@WorkflowStart({ name: "task", description: "The task", input: WorkflowStartText })
export class Task {}

@WorkflowFinish({ name: "answer", description: "The answer", output: WorkflowFinishText })
export class Answer {}

@WorkflowAction({ name: "a" })
export class A extends Staged {}

@WorkflowAction({ name: "b" })
export class B extends Staged {}

@WorkflowAction({ name: "c" })
export class C extends Staged {}

@WorkflowAction({ name: "fallback" })
export class Fallback extends Staged {}

@WorkflowAction({ name: "sum" })
export class Sum extends Staged {}

const contributors = (call) => call.input.contributions.map(({ node }) => node);

export const SecondA = node(A, "second-a");

@Workflow({
  name: "line",
  version: "1",
  flow: [chain(Task, A, B, C), from(C).next(SecondA), from(SecondA).next(Answer)],
})
export class Line {}

testWith(Line)(
  "each action reads what the others contributed, and the finish returns the latest text",
  async ({ app }) => {
    const { stage, ended } = await begin(app, Task, text);
    await stage.answer("a", "some text");
    await stage.answer("b", {});
    await stage.answer("c", { text: "later text", score: 1 });
    await stage.answer("second-a", { total: 3 });

    expect({ ...stage.call("second-a").input }).toEqual({
      task: "plan a trip",
      input: text,
      contributions: [
        { node: "a", text: "some text" },
        { node: "c", text: "later text", data: { text: "later text", score: 1 } },
      ],
    });
    expect(await ended).toMatchObject({
      output: { text: "later text" },
      path: ["task", "a", "b", "c", "second-a", "answer"],
    });
  },
);

testWith(Line)("a contribution has to be plain data", async ({ app }) => {
  const { stage, ended } = await begin(app, Task, text);
  await stage.answer("a", { callback: () => 1 });
  expect(await ended).toMatchObject({ code: "step.action", cause: { code: "dto.invalid" } });
});

@Workflow({
  name: "fan",
  version: "1",
  flow: [from(Task).nextParallel(A, B), from(A).next(C), from(C, B).join(Sum), from(Sum).next(Answer)],
})
export class Fan {}

testWith(Fan)(
  "branches may be several steps long, see only their own past, and join in listed order",
  async ({ app }) => {
    const { stage, ended } = await begin(app, Task, text);
    await stage.answer("b", "b");
    await stage.answer("a", "a");
    expect(stage.started).not.toContain("sum");
    await stage.answer("c", "c");
    await stage.answer("sum");

    expect(contributors(stage.call("c"))).toEqual(["a"]);
    expect(contributors(stage.call("sum"))).toEqual(["a", "c", "b"]);
    expect((await ended).path).toEqual(["task", "a", "c", "b", "sum", "answer"]);
    expect(workflowOf(Fan).bounds.steps).toBe(4);
  },
);

@Workflow({
  name: "fan-in",
  version: "1",
  flow: [from(Task).nextParallel(A, B), from(A, B).next(Sum), from(Sum).next(Answer)],
})
export class FanIn {}

testWith(FanIn)("branches that all lead straight to one node are joined there", async ({ app }) => {
  const { stage } = await begin(app, Task, text);
  await stage.answer("a", "a");
  await stage.answer("b", "b");
  expect(stage.started).toEqual(["a", "b", "sum"]);
});

@Workflow({
  name: "tree",
  version: "1",
  flow: [
    from(Task).nextParallel(A, B),
    from(A).nextParallel(C, Fallback),
    from(B, C, Fallback).join(Sum),
    from(Sum).next(Answer),
  ],
})
export class Tree {}

@Workflow({
  name: "diamonds",
  version: "1",
  flow: [
    from(Task).nextParallel(A, B),
    from(A).nextParallel(C, Fallback),
    from(C, Fallback).join(SecondA),
    from(SecondA, B).join(Sum),
    from(Sum).next(Answer),
  ],
})
export class Diamonds {}

for (const { workflow, order } of [
  { workflow: Tree, order: ["a", "c", "fallback", "b"] },
  { workflow: Diamonds, order: ["a", "c", "fallback", "second-a", "b"] },
]) {
  testWith(workflow)(`a branch may launch branches of its own: ${workflow.name}`, async ({ app }) => {
    const { stage } = await begin(app, Task, text);
    for (const name of ["b", ...order.slice(0, -1)]) await stage.answer(name, name);
    expect(contributors(stage.call("sum"))).toEqual(order);
    expect(stage.started.filter((name) => name.startsWith("sum"))).toEqual(["sum"]);
  });
}

@Router({
  name: "main",
  decidedBy: DecidedBy.Code,
  maxVisits: 3,
  routes: [A, parallel(A, optional(B)), optional(C), Answer],
})
export class Main extends Staged {
  route(input, ctx) {
    return this.execute(input, ctx);
  }
}

@Workflow({
  name: "routed",
  version: "1",
  flow: [chain(Task, Main), from(Main).routes(), from(A, B).join(Sum), from(Sum, C).next(Main)],
})
export class Routed {}

describe("routes", () => {
  testWith(Routed)("a join waits only for the branches that the router started", async ({ app }) => {
    const { stage, ended } = await begin(app, Task, text);
    await stage.answer("main", A);
    await stage.answer("a", "alone");
    await stage.answer("sum");
    await stage.answer("main#2", parallel(A, B));
    await stage.answer("a#2", "together");
    await stage.answer("b", "with b");
    await stage.answer("sum#2");
    await stage.answer("main#3", Answer);

    expect((await ended).path).toEqual([
      "task",
      "main",
      "a",
      "sum",
      "main",
      "a",
      "b",
      "sum",
      "main",
      "answer",
    ]);
  });

  testWith(Routed)("an optional branch's failure is reported and skipped", async ({ app }) => {
    const { stage } = await begin(app, Task, text);
    await stage.answer("main", [A, B]);
    await stage.fail("b");
    await stage.answer("a", "a");

    expect(stage.call("sum").input).toMatchObject({
      lastError: { node: "b", code: "step.action" },
      contributions: [{ node: "a" }],
    });
  });

  testWith(Routed)(
    "an optional route on its own goes on without its result, and the loop ends at maxVisits",
    async ({ app }) => {
      const { stage, ended } = await begin(app, Task, text);
      for (const visit of ["", "#2", "#3"]) {
        await stage.answer(`main${visit}`, C);
        await stage.fail(`c${visit}`);
      }
      expect(await ended).toMatchObject({ code: "limit.visits" });
    },
  );
});

@Workflow({
  name: "mended",
  version: "1",
  flow: [
    from(Task).nextParallel(A, B, C),
    catchError(A).next(Fallback),
    catchError(B).next(Fallback),
    catchError(C).next(Answer),
    from(A, B, C, Fallback).join(Sum),
    from(Sum).next(Answer),
  ],
})
export class Mended {}

describe("catchError in a branch", () => {
  testWith(Mended)(
    "goes on inside the branch if it reaches the join, under a key of that branch",
    async ({ app }) => {
      const { stage } = await begin(app, Task, text);
      await stage.fail("a");
      await stage.fail("b~2");
      for (const name of ["fallback", "fallback~2", "c"]) await stage.answer(name, name);

      expect(stage.call("fallback~2").input).toMatchObject({ lastError: { node: "b" } });
      expect(contributors(stage.call("sum"))).toEqual(["fallback", "fallback", "c"]);
    },
  );

  testWith(Mended)("leaves the launch if it does not", async ({ app }) => {
    const { stage, ended } = await begin(app, Task, text);
    await stage.fail("c");

    expect(await ended).toMatchObject({ finish: "answer", output: { text: "" } });
    expect(stage.aborted).toEqual(["a", "b~2"]);
  });
});

@Workflow({
  name: "travel",
  version: "1",
  flow: [
    chain(Task, A, B, Answer),
    catchError(B, WorkflowCancelledError).compensateWith(Fallback),
    catchError(B, LimitExceededError).next(Fallback),
    from(Fallback).next(Answer),
  ],
})
export class Travel implements WorkflowDefinition {
  static steps = 6;

  settings() {
    return WorkflowSettings.builder()
      .limits({ perRun: { steps: Travel.steps } })
      .build();
  }
}

testWith(Travel)("a flow may catch a cancel, and what it then runs is not aborted", async ({ app }) => {
  const controller = new AbortController();
  const { stage, ended } = await begin(app, Task, text, { signal: controller.signal });
  await stage.answer("a");
  controller.abort();
  await settled();
  await stage.answer("fallback", "refunded");

  expect(stage.aborted).toEqual(["b"]);
  expect((await ended).output).toEqual({ text: "refunded" });
});

testWith(Travel)(
  "the step limit of settings() holds, and the action that handles it still runs",
  async ({ app, restart }) => {
    Travel.steps = 1;
    await restart();
    const { stage, ended } = await begin(app, Task, text);
    Travel.steps = 6;
    await stage.answer("a");
    await stage.answer("fallback", "sorry");

    expect(stage.call("fallback").input).toMatchObject({ lastError: { node: "b", code: "limit.steps" } });
    expect((await ended).path).toEqual(["task", "a", "fallback", "answer"]);
  },
);

export const SEPARATOR = new InjectionToken<string>("SEPARATOR");

@BatchParallelStrategy({ deps: [SEPARATOR] })
export class Words {
  constructor(private readonly separator: string) {}

  extract({ task }: WorkflowState) {
    if (task === "throw") throw new Error("no words");
    const nonsense = { null: null, object: { length: 2 }, functions: [() => 1], none: [] };
    return task in nonsense ? nonsense[task] : task.split(this.separator);
  }
}

@Workflow({
  name: "batches",
  version: "1",
  flow: [
    from(Task).batchParallel(A, Words, { concurrencyLimit: 2, batchSize: 2 }),
    from(A).next(Sum),
    from(Sum).next(Answer),
  ],
  providers: [provide(SEPARATOR, " ")],
})
export class Batches {}

describe("batchParallel", () => {
  testWith(Batches)(
    "runs its target for each batch, a few at a time, and then goes on once",
    async ({ app }) => {
      const { stage } = await begin(app, Task, { text: "v w x y z" });
      expect(stage.started).toEqual(["a:0", "a:1"]);
      for (const name of ["a:1", "a:2", "a:0"]) await stage.answer(name, name);

      expect(stage.calls.map(({ ctx }) => ctx.item)).toEqual([["v", "w"], ["x", "y"], ["z"], undefined]);
      expect(stage.call("sum").input.contributions.map(({ text }) => text)).toEqual(["a:0", "a:1", "a:2"]);
    },
  );

  testWith(Batches)("goes straight on without items, and has no bound without maxItems", async ({ app }) => {
    const { stage } = await begin(app, Task, { text: "none" });
    expect(stage.started).toEqual(["sum"]);
    expect(workflowOf(Batches).bounds).toEqual({ steps: null, modelCalls: 0 });
  });

  testWith(Batches).for(["throw", "null", "object", "functions"])(
    "a strategy that gives nonsense fails with a code: %s",
    async (task, { app }) => {
      const { stage, ended } = await begin(app, Task, { text: task });
      expect(await ended).toMatchObject({
        code: "step.failed",
        message: expect.stringContaining('The strategy "Words" failed'),
      });
      expect(stage.started).toEqual([]);
    },
  );
});

@QuorumRouter({ name: "consensus" })
export class Consensus {
  filterVote({ contributions }: WorkflowState) {
    return contributions.at(-1)?.text === "yes";
  }

  route(_state: WorkflowState, hasQuorum: boolean) {
    return hasQuorum ? Sum : Fallback;
  }
}

@Workflow({
  name: "vote",
  version: "1",
  flow: [
    from(Task).nextParallel(A, B, C),
    from(A, B, C).joinQuorum(Consensus, { min: 2, timeoutSeconds: 5 }).routes(Sum, Fallback),
    from(Sum, Fallback).next(Answer),
  ],
})
export class Vote {}

describe("joinQuorum", () => {
  testWith(Vote)("goes on once enough votes count, with their contributions", async ({ app }) => {
    const { stage } = await begin(app, Task, text);
    await stage.answer("c", "yes");
    await stage.answer("a", "yes");

    expect(contributors(stage.call("sum"))).toEqual(["a", "c"]);
    expect(stage.aborted).toEqual(["b"]);
  });

  testWith(Vote)("tells its router of a quorum that is out of reach", async ({ app }) => {
    const { stage } = await begin(app, Task, text);
    await stage.answer("a", "no");
    await stage.fail("b");
    expect(stage.started.at(-1)).toBe("fallback");
  });

  testWith(Vote)("tells its router of a timeout", async ({ app, clock }) => {
    const { stage } = await begin(app, Task, text);
    await stage.answer("a", "yes");
    await clock.advance(seconds(5));

    expect(contributors(stage.call("fallback"))).toEqual(["a"]);
  });
});

@WorkflowStart({ name: "child-start", input: WorkflowStartText })
export class ChildStart {}

@WorkflowFinish({ name: "child-finish", output: WorkflowFinishText })
export class ChildFinish {}

@Workflow({ name: "child", version: "1", flow: [chain(ChildStart, B, ChildFinish)] })
export class Child {}

@Workflow({ name: "parent", version: "1", flow: [chain(Task, A, Child, C, Answer)] })
export class Parent {}

testWith(Parent)(
  "a nested workflow reads its parent's task and contributions, and returns what it added",
  async ({ app }) => {
    const { stage, ended } = await begin(app, Task, text);
    for (const name of ["a", "child/b", "c"]) await stage.answer(name, name);

    expect(stage.call("child/b").input).toMatchObject({
      task: "plan a trip",
      contributions: [{ node: "a" }],
    });
    expect(contributors(stage.call("c"))).toEqual(["a", "b"]);
    expect((await ended).path).toEqual([
      "task",
      "a",
      "child",
      "child-start",
      "b",
      "child-finish",
      "c",
      "answer",
    ]);
  },
);

@WorkflowStart({ name: "inner-workflow-start", input: TaskDto })
export class InnerStart {}

@WorkflowFinish({ name: "inner-workflow-finish", output: PriceDto })
export class InnerFinish {}

@Workflow({
  name: "inner-workflow",
  version: "1",
  flow: [start(InnerStart).returns(TaskDto).toAction(Price).returns(PriceDto).toFinish(InnerFinish)],
})
export class InnerPaths {}

@Workflow({
  name: "middle",
  version: "1",
  flow: [from(TaskStart).nextParallel(InnerPaths, Bid, Stock), from(InnerPaths, Bid, Stock).join(Report)],
})
export class MiddleTransitions {}

testWith(MiddleTransitions)(
  "typed steps work in transitions, where a join gives one value, or a list if several branches can",
  async ({ app }) => {
    const { stage, ended } = await begin(app, TaskStart, { task: "kettle" });
    await stage.answer("bid-action", { cents: 2 });
    await stage.answer("stock-action", { count: 3 });
    await stage.answer("inner-workflow/price-action", { cents: 1 });

    expect(scopeOf(await ended)).toEqual({ prices: [{ cents: 1 }, { cents: 2 }], stock: { count: 3 } });
  },
);

@WorkflowStart({ name: "chat-workflow-start", input: WorkflowStartText })
export class ChatStart {}

@WorkflowFinish({ name: "chat-workflow-finish", output: WorkflowFinishText })
export class ChatFinish {}

@Workflow({
  name: "outer-workflow",
  version: "1",
  flow: [start(ChatStart).returns(WorkflowStartText).toWorkflow(Child).toFinish(ChatFinish)],
})
export class OuterPaths {}

testWith(OuterPaths)("a workflow of transitions nests in one of paths", async ({ app }) => {
  const { stage, ended } = await begin(app, ChatStart, text);
  await stage.answer("child/b", "from the child");
  expect((await ended).output).toEqual({ text: "from the child" });
});

@Workflow({
  name: "rejoining",
  version: "1",
  flow: [
    from(Task).nextParallel(A, B, C),
    from(A, B, C).join(Sum),
    catchError(A).next(Fallback),
    from(Fallback).next(Sum),
    catchError(B).next(Sum),
    from(Sum).next(Answer),
  ],
})
export class Rejoining {}

testWith(Rejoining)(
  "a side path that leads to the node after the join arrives at that join, and loses no other branch",
  async ({ app }) => {
    const { stage } = await begin(app, Task, text);
    await stage.fail("a");
    await stage.fail("b");
    await stage.answer("fallback", "instead");
    expect(stage.started).not.toContain("sum");
    await stage.answer("c", "c");

    expect(contributors(stage.call("sum"))).toEqual(["fallback", "c"]);
    expect(stage.call("sum").input).toMatchObject({ lastError: { code: "step.action" } });
  },
);

@Workflow({
  name: "guarded",
  version: "1",
  flow: [
    chain(Task, A),
    from(A).batchParallel(B, Words, { maxItems: 2, overflow: "truncate" }),
    chain(B, Sum, Answer),
    catchError(A).next(Fallback),
    from(Fallback).next(Answer),
  ],
  providers: [provide(SEPARATOR, " ")],
})
export class Guarded {}

describe("a handler on the node before a batch", () => {
  testWith(Guarded)("takes the strategy's failure", async ({ app }) => {
    const { stage } = await begin(app, Task, { text: "throw" });
    await stage.answer("a");
    expect(stage.call("fallback").input).toMatchObject({ lastError: { code: "step.failed" } });
  });

  testWith(Guarded)("does not take an item's", async ({ app }) => {
    const { stage, ended } = await begin(app, Task, { text: "x y z" });
    await stage.answer("a");
    await stage.fail("b:1");

    expect(await ended).toMatchObject({ code: "step.action" });
    expect(stage.started).toEqual(["a", "b:0", "b:1"]);
  });
});

@Workflow({
  name: "silent",
  version: "1",
  flow: [
    chain(Task, C),
    from(C).nextParallel(A, B),
    from(A, B).joinQuorum(Consensus, { min: 1 }).routes(Sum, Fallback),
    from(Sum, Fallback).next(Answer),
  ],
})
export class Silent {}

testWith(Silent)("what was said before a launch is no branch's vote", async ({ app }) => {
  const { stage } = await begin(app, Task, text);
  await stage.answer("c", "yes");
  await stage.answer("a", {});
  await stage.answer("b");
  expect(stage.started.at(-1)).toBe("fallback");
});

testWith(Routed)("a code router without input reads the state", async ({ app }) => {
  const { stage } = await begin(app, Task, text);
  expect({ ...stage.call("main").input }).toEqual({ task: "plan a trip", input: text, contributions: [] });
});
