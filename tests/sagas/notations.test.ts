import {
  type ActionContext,
  Agent,
  catchError,
  from,
  start,
  toAction,
  Workflow,
  WorkflowAction,
  WorkflowCancelledError,
  type WorkflowDefinition,
  WorkflowFinish,
  WorkflowSettings,
  WorkflowStart,
} from "agboss";
import { WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { failWith, replyWith } from "agboss/testing";
import { describe, expect } from "vitest";
import { contextOf, giving, settled, testWith } from "../engines/engine.js";

@WorkflowStart({ name: "tour-workflow-start", input: WorkflowStartTextDto })
export class TourStart {}
@WorkflowFinish({ name: "tour-workflow-finish", output: WorkflowFinishTextDto })
export class TourFinish {}

@WorkflowAction({ name: "repay-action", description: "Gives the money back" })
export class RepayAction {
  async execute(_state: unknown, ctx: ActionContext) {
    (contextOf(ctx) as string[]).push(ctx.idempotencyKey);
    return {};
  }
}

@Agent({
  name: "cashier-agent",
  description: "Takes the money",
  prompt: "Bill.",
  model: "test/chat",
  compensate: RepayAction,
})
export class CashierAgent {}
@Agent({ name: "room-agent", description: "Finds a room", prompt: "Reserve.", model: "test/chat" })
export class RoomAgent {}

@Workflow({
  name: "tour",
  version: "1.0.0",
  flow: [
    from(TourStart).next(CashierAgent),
    from(CashierAgent).next(RoomAgent),
    from(RoomAgent).next(TourFinish),
    catchError(RoomAgent, WorkflowCancelledError).compensateWith(RepayAction),
    from(RepayAction).next(TourFinish),
  ],
  defaults: { models: { temperature: 0 }, router: { kind: "jev", model: "test/jev" }, history: { limit: 5 } },
})
export class Transitions implements WorkflowDefinition {
  settings() {
    return WorkflowSettings.builder().build();
  }
}

@Workflow({
  name: "tour-workflow",
  version: "1.0.0",
  flow: [
    start(TourStart)
      .returns(WorkflowStartTextDto)
      .toAgent(CashierAgent)
      .toAgent(RoomAgent)
      .onError(WorkflowCancelledError, toAction(RepayAction).toFinish(TourFinish))
      .toFinish(TourFinish),
  ],
})
export class Paths {}

describe.each([Transitions, Paths])("an agent's undo behind a handler of the cancel, in $name", (root) => {
  const test = testWith(root);
  const book = async (app, mockLlm, room, signal?) => {
    const keys: string[] = [];
    mockLlm(CashierAgent).thenReturn(replyWith("paid"));
    mockLlm(RoomAgent).thenReturn(room);
    const options = { thread: "t", owner: "u1", ...giving(keys), signal };
    const ended = app.execute(TourStart, { text: "Oslo" }, options).catch((error) => error);
    await settled();
    return { keys, ended };
  };
  const never = () => new Promise(() => undefined);

  test("runs on app.cancel, which only the owner may call", async ({ app, mockLlm }) => {
    const { keys, ended } = await book(app, mockLlm, never);
    await expect(app.cancel("t", { owner: "u2" })).rejects.toMatchObject({ name: "ThreadOwnerError" });
    expect(await app.cancel("t", { owner: "u1" })).toEqual({ cancelled: true });

    const result = await ended;
    expect(result).toFollowPath([TourStart, CashierAgent, RoomAgent, RepayAction, TourFinish]);
    expect(keys).toEqual([`${result.executionId}:repay-action`]);
    expect(await app.cancel("t", { owner: "u1" })).toEqual({ cancelled: false });
    expect(await app.cancel("unheard-of")).toEqual({ cancelled: false });
  });

  test("runs on the caller's signal", async ({ app, mockLlm }) => {
    const controller = new AbortController();
    const { keys, ended } = await book(app, mockLlm, never, controller.signal);
    controller.abort();
    expect(await ended).toFinishWith(TourFinish, { text: "paid" });
    expect(keys).toHaveLength(1);
  });

  test("is run by the runner on any other failure", async ({ app, mockLlm }) => {
    const { keys, ended } = await book(app, mockLlm, failWith(new Error("full")));
    const error = await ended;
    expect(error.code).toBe("step.agent");
    expect(keys).toEqual([`${error.executionId}:cashier-agent:compensation`]);
  });
});
