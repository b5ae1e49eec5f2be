import {
  Action,
  Application,
  catchError,
  chain,
  from,
  PauseExpiredError,
  start,
  toFinish,
  VisitsLimitExceededError,
  Workflow,
  WorkflowAction,
  WorkflowFinish,
  WorkflowPause,
  WorkflowStart,
} from "agboss";
import {
  Integer,
  listOf,
  Text,
  WorkflowFinishTextDto,
  WorkflowPauseAnswerDto,
  WorkflowStartTextDto,
} from "agboss/dto";
import { callTool, replyWith } from "agboss/testing";
import { hours, minutes, seconds } from "agboss/units";
import { beforeEach, describe, expect } from "vitest";
import { passUnseen } from "../engines/engine.js";
import {
  CountDto,
  CountFinish,
  CountStart,
  FailureFinish,
  failureOf,
  TextFinish,
} from "../runtime/components.js";
import { asks, CustomerChannel, DeskAgent, ManagerChannel, ran, RefundTool } from "./desk.js";
import { codeOf, eventually, onBothStores } from "./support.js";

export class PriceDto {
  @Integer({ min: 0 }) cents!: number;
}

const steps: string[] = [];
beforeEach(() => void (steps.length = 0));

@Action({ name: "before-action", input: { given: CountDto } })
export class Before {
  execute({ given }) {
    steps.push(`before ${given.value.count}`);
  }
}

@WorkflowPause({ name: "price-pause", input: CountDto, output: PriceDto, expiresAfter: hours(1) })
export class PricePause {}

@WorkflowFinish({ name: "price-workflow-finish", output: PriceDto })
export class PriceFinish {}

@Workflow({
  name: "price-workflow",
  version: "1",
  flow: [
    start(CountStart)
      .returns(CountDto)
      .toAction(Before)
      .toPause(PricePause)
      .returns(PriceDto)
      .toFinish(PriceFinish),
  ],
})
export class PriceWorkflow {}

@Action({ name: "sum-action", input: { prices: listOf(PriceDto) }, output: WorkflowFinishTextDto })
export class Sum {
  execute({ prices }) {
    steps.push("join");
    return { text: prices.value.map(({ cents }) => cents).join() };
  }
}

@WorkflowStart({ name: "guarded-workflow-start", input: CountDto })
export class GuardedStart {}

@Workflow({
  name: "guarded-workflow",
  version: "1",
  flow: [
    start(GuardedStart)
      .returns(CountDto)
      .toWorkflow(PriceWorkflow)
      .onError(PauseExpiredError, toFinish(FailureFinish))
      .returns(PriceDto)
      .toFinish(PriceFinish),
  ],
})
export class GuardedWorkflow {}

@WorkflowStart({ name: "items-workflow-start", input: listOf(CountDto) })
export class ItemsStart {}

@Workflow({
  name: "items-workflow",
  version: "1",
  flow: [
    start(ItemsStart)
      .returns(listOf(CountDto))
      .toParallelWorkflows(PriceWorkflow, { maxItems: 9, maxConcurrency: 2 })
      .join()
      .returns(listOf(PriceDto))
      .toAction(Sum)
      .returns(WorkflowFinishTextDto)
      .toFinish(TextFinish),
  ],
})
export class ItemsWorkflow {}

@WorkflowStart({ name: "quorum-workflow-start", input: CountDto })
export class QuorumStart {}

@Workflow({
  name: "quorum-workflow",
  version: "1",
  flow: [
    start(QuorumStart)
      .returns(CountDto)
      .toParallelWorkflows(PriceWorkflow, PriceWorkflow, PriceWorkflow)
      .joinQuorum({ min: 2, deadline: minutes(30) })
      .returns(listOf(PriceDto))
      .toAction(Sum)
      .returns(WorkflowFinishTextDto)
      .toPause(ConfirmPause)
      .returns(WorkflowPauseAnswerDto)
      .toFinish(TextFinish),
  ],
})
export class QuorumWorkflow {}

@WorkflowPause({ name: "confirm-pause", input: WorkflowFinishTextDto, output: WorkflowPauseAnswerDto })
export class ConfirmPause {}

@WorkflowStart({ name: "copies-workflow-start", input: WorkflowStartTextDto })
export class CopiesStart {}

@Workflow({
  name: "copies-workflow",
  version: "1",
  flow: [
    start(CopiesStart)
      .returns(WorkflowStartTextDto)
      .toParallelAgents(DeskAgent, DeskAgent)
      .join()
      .returns(listOf(WorkflowFinishTextDto))
      .toFinish(TextsFinish),
  ],
})
export class CopiesWorkflow {}

@WorkflowFinish({ name: "texts-workflow-finish", output: listOf(WorkflowFinishTextDto) })
export class TextsFinish {}

@WorkflowStart({ name: "loop-workflow-start", input: CountDto })
export class LoopStart {}

@WorkflowPause({ name: "again-pause", input: CountDto, output: CountDto, maxVisits: 3 })
export class AgainPause {}

@Workflow({
  name: "loop-workflow",
  version: "1",
  flow: [
    start(LoopStart)
      .returns(CountDto)
      .toPause(AgainPause)
      .onError(VisitsLimitExceededError, toFinish(CountFinish))
      .returns(CountDto)
      .toAction(Before)
      .toPause(AgainPause),
  ],
})
export class LoopWorkflow {}

export class CardDto {
  @Text() text!: string;
  @Text({ sensitive: true }) number!: string;
}

@WorkflowStart({ name: "card", input: CardDto })
export class CardStart {}

@WorkflowPause({ name: "left", input: CardDto, output: PriceDto })
export class Left {}

@WorkflowPause({ name: "right", input: CardDto, output: WorkflowPauseAnswerDto, expiresAfter: hours(1) })
export class Right {}

@WorkflowAction({ name: "meet" })
export class Meet {
  execute({ contributions }) {
    steps.push("join");
    return { text: JSON.stringify(contributions.map(({ data }) => data)) };
  }
}

@Workflow({
  name: "branches",
  version: "1",
  flow: [
    from(CardStart).nextParallel(Left, Right),
    from(Left, Right).join(Meet),
    chain(Meet, TextFinish),
    catchError(Right, PauseExpiredError).next(FailureFinish),
  ],
})
export class BranchesWorkflow {}

@Application({
  name: "questions",
  version: "1",
  workflows: [
    PriceWorkflow,
    GuardedWorkflow,
    ItemsWorkflow,
    QuorumWorkflow,
    CopiesWorkflow,
    LoopWorkflow,
    BranchesWorkflow,
  ],
  providers: [ManagerChannel, CustomerChannel],
})
export class Questions {}

const T = { thread: "t" };
const CARD = { text: "Pay", number: "4242" };
const price = (app, { pauseId }, cents) => app.resume("t", { pauseId, answer: { cents } });
const inbox = async (app) => (await app.pauses.list()).items;

describe.each(onBothStores(Questions))("%s", (_store, test) => {
  test("a step asks a typed question", async ({ app }) => {
    const { pause, path } = await app.execute(CountStart, { count: 3 }, T);
    expect(pause).toMatchObject({
      kind: "question",
      node: "price-pause",
      agent: undefined,
      tool: undefined,
      args: { count: 3 },
    });
    expect(path.at(-1)).toBe("price-pause");
    for (const [answer, code] of [
      [{ answer: { cents: -1 } }, "dto.invalid"],
      [{ answer: { cents: 1, more: 1 } }, "dto.invalid"],
      [{ answer: "1" }, "dto.invalid"],
      [{ answer: null }, "pause.wrong-answer"],
      [{ reply: "1" }, "pause.wrong-answer"],
      [{ approved: true }, "pause.wrong-answer"],
    ]) {
      expect(await codeOf(app.resume("t", answer))).toBe(code);
    }
    const result = await price(app, pause, 7);
    expect(result).toFinishWith(PriceFinish, { cents: 7 });
    expect(result).toFollowPath([CountStart, Before, PricePause, PriceFinish]);
  });

  test("a nested pause, resumed in a new app, repeats nothing", async ({ app, restart }) => {
    const { pause } = await app.execute(GuardedStart, { count: 3 }, T);
    await restart();
    expect(await price(app, pause, 7)).toFinishWith(PriceFinish, { cents: 7 });
    expect(steps).toEqual(["before 3"]);
  });

  test("with one of two branches answered, the join has not run", async ({ app, restart }) => {
    const { pauses } = await app.execute(CardStart, CARD, T);
    expect(pauses).toMatchObject([{ node: "left", args: { text: "Pay", number: "***" } }, { node: "right" }]);
    const half = await app.resume("t", { pauseId: pauses[1].pauseId, reply: "Yes" });
    expect(half).toMatchObject({ status: "paused", pauses: [pauses[0]] });
    expect(steps).toEqual([]);
    await restart();
    expect(await price(app, pauses[0], 7)).toFinishWith(TextFinish, {
      text: '[{"cents":7},{"replyWith":"Yes"}]',
    });
    expect(steps).toEqual(["join"]);
  });

  test("each visit of a loop has its own id", async ({ app, restart }) => {
    let result = await app.execute(LoopStart, { count: 0 }, T);
    const ids = new Set();
    while (result.pause) {
      const { pauseId, args } = result.pause;
      ids.add(pauseId);
      await restart();
      result = await app.resume("t", { pauseId, answer: { count: args.count + 1 } });
    }
    expect(ids.size).toBe(3);
    expect(result).toFinishWith(CountFinish, { count: 3 });
    expect(steps).toEqual(["before 1", "before 2", "before 3"]);
  });

  test("each item has its own id, and keeps its place in the window", async ({ app, restart }) => {
    const first = await app.execute(
      ItemsStart,
      [1, 2, 3].map((count) => ({ count })),
      T,
    );
    expect(first.pauses.map(({ args }) => args.count)).toEqual([1, 2]);
    await restart();
    const { pauses } = await price(app, first.pauses[1], 20);
    expect(pauses.map(({ args }) => args.count)).toEqual([1, 3]);
    await price(app, pauses[1], 30);
    expect(await price(app, pauses[0], 10)).toFinishWith(TextFinish, { text: "10,20,30" });
    expect(steps).toEqual(["before 1", "before 2", "before 3", "join"]);
  });

  test("each copy of an agent has its own id, and goes on alone", async ({ app, mockLlm }) => {
    const call = callTool(RefundTool, { count: 1 });
    mockLlm(DeskAgent).thenReturn(call, call, replyWith("Paid"), replyWith("Refused"));
    const { pauses } = await app.execute(CopiesStart, { text: "Go" }, T);
    expect(new Set(asks().map(({ value }) => value.callId)).size).toBe(2);
    expect((await app.resume("t", { pauseId: pauses[1].pauseId, approved: true })).pauses).toEqual([
      pauses[0],
    ]);
    expect(await app.resume("t", { approved: false })).toFinishWith(TextsFinish, [
      { text: "Refused" },
      { text: "Paid" },
    ]);
    expect(ran()).toHaveLength(1);
  });

  test("a quorum withdraws the pause of the branch that it aborts", async ({ app, restart }) => {
    const { pauses } = await app.execute(QuorumStart, { count: 1 }, T);
    await price(app, pauses[2], 3);
    await restart();
    expect(await price(app, pauses[0], 1)).toHavePausedAt(ConfirmPause, { text: "1,3" });
    expect(await inbox(app)).toMatchObject([{ node: "confirm-pause" }]);
    expect(await codeOf(price(app, pauses[1], 2))).toBe("pause.already-answered");
  });

  test("a quorum's deadline passes while the run is paused", async ({ app, clock }) => {
    const { pauses } = await app.execute(QuorumStart, { count: 1 }, T);
    await price(app, pauses[0], 1);
    await passUnseen(clock, minutes(30));
    expect(await codeOf(price(app, pauses[1], 2))).toBe("step.quorum");
    expect(await inbox(app)).toEqual([]);
    expect(steps).not.toContain("join");
  });

  test("a late answer fails a step that nothing handles", async ({ app, clock }) => {
    const { pause, executionId } = await app.execute(CountStart, { count: 1 }, T);
    await passUnseen(clock, hours(1));
    expect(await failureOf(price(app, pause, 1))).toMatchObject({
      code: "pause.expired",
      node: "price-pause",
      executionId,
    });
    const again = await app.retry(executionId);
    expect(again.pause.expiresAt).toBe("2030-01-01T02:00:00.000Z");
    expect(await price(app, again.pause, 2)).toFinishWith(PriceFinish, { cents: 2 });
    expect(steps).toEqual(["before 1"]);
  });

  test("a late answer sends the run down its handler", async ({ app, clock }) => {
    const { pause } = await app.execute(GuardedStart, { count: 1 }, T);
    await passUnseen(clock, hours(1));
    const error = await failureOf(price(app, pause, 1));
    expect(error).toBeInstanceOf(PauseExpiredError);
    expect(error.result).toFinishWith(FailureFinish);
  });

  test("`recover` expires a pause, and its handler withdraws the other", async ({ app, clock, restart }) => {
    await app.execute(CardStart, CARD, T);
    await restart();
    await passUnseen(clock, minutes(59));
    expect(await app.recover()).toEqual([]);
    await passUnseen(clock, minutes(1));
    expect((await app.recover())[0]).toFinishWith(FailureFinish);
    expect(await inbox(app)).toEqual([]);
  });

  test("a cancel withdraws every pause", async ({ app }) => {
    const { pauses } = await app.execute(CardStart, CARD, T);
    await app.cancel("t");
    expect(await inbox(app)).toEqual([]);
    expect(await codeOf(price(app, pauses[0], 1))).toBe("run.not-paused");
  });
});

for (const [store, test] of onBothStores(Questions, { recover: true })) {
  test(`\`recover: true\` expires a pause ${store}`, async ({ app, clock }) => {
    const { executionId } = await app.execute(GuardedStart, { count: 1 }, T);
    clock.set("2030-01-01T01:00:00Z");
    await eventually(async () => {
      await clock.advance(seconds(1));
      return app.runs.get(executionId);
    }).toMatchObject({ finish: "failure-workflow-finish" });
  });
}
