import {
  type ActionContext,
  Agent,
  BatchParallelStrategy,
  QuorumRouter,
  TerminalUserChannel,
  Tool,
  type ToolContext,
  WorkflowAction,
  WorkflowFinish,
  WorkflowPause,
  WorkflowStart,
  type WorkflowState,
} from "agboss";
import { Integer, Text, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { expect, vi } from "vitest";
import { contextOf, isOnTemporal, settled } from "../engines/engine.js";
import { begin, type Stage, Staged } from "../flows/stage.js";

export class AmountDto {
  @Integer() cents!: number;
}
export class ConsentDto {
  @Text() by!: string;
}

@WorkflowStart({ name: "go", input: WorkflowStartTextDto })
export class Go {}
@WorkflowFinish({ name: "done", output: WorkflowFinishTextDto })
export class Done {}
@WorkflowFinish({ name: "other", output: WorkflowFinishTextDto })
export class Other {}
@WorkflowPause({ name: "consent", input: WorkflowStartTextDto, output: ConsentDto })
export class Consent {}

@WorkflowAction({ name: "refund" })
export class Refund extends Staged {}
@WorkflowAction({ name: "pay", compensate: Refund })
export class Pay extends Staged {}
@WorkflowAction({ name: "unbook" })
export class Unbook extends Staged {}
@WorkflowAction({ name: "book", compensate: Unbook })
export class Book extends Staged {}
@WorkflowAction({ name: "ticket" })
export class Ticket extends Staged {}
@WorkflowAction({ name: "release" })
export class Release extends Staged {}
@WorkflowAction({ name: "hold", compensate: Release, committedBy: Ticket })
export class Hold extends Staged {}

@WorkflowAction({ name: "ship" })
export class Ship extends Staged {}
@WorkflowAction({ name: "mail" })
export class Mail extends Staged {}
@WorkflowAction({ name: "sorry" })
export class Sorry extends Staged {}

@BatchParallelStrategy()
export class Words {
  extract({ task }: WorkflowState) {
    return task.split(" ");
  }
}

@QuorumRouter({ name: "votes" })
export class Votes {
  filterVote({ contributions }: WorkflowState) {
    return contributions.at(-1)?.text !== "no";
  }
  route() {
    return Done;
  }
}

const onStage = (input: unknown, ctx: ToolContext) =>
  (contextOf(ctx) as Stage).wait(input, ctx as unknown as ActionContext);

@Tool({ name: "charge", description: "Charges the card", input: AmountDto, output: AmountDto })
export class Charge {
  run(input: AmountDto, ctx: ToolContext): Promise<AmountDto> {
    return onStage(input, ctx);
  }
}

@Tool({
  name: "wire",
  description: "Wires money",
  input: AmountDto,
  output: AmountDto,
  channel: TerminalUserChannel,
})
export class Wire {
  run(input: AmountDto, ctx: ToolContext): Promise<AmountDto> {
    return onStage(input, ctx);
  }
}

@Agent({
  name: "teller",
  model: "test/chat",
  prompt: "Take the payment.",
  tools: [Charge, Wire],
  compensate: Refund,
})
export class Teller {}

export const PATIENCE = { timeout: 60_000, interval: isOnTemporal ? 100 : 5 };

/** Starts a run on the thread "t", and lets it go as far as it can. */
export const go = (app, options = {}, text = "x y") => begin(app, Go, { text }, { thread: "t", ...options });

/** Waits for a step that a store, a server or a poll has to lead to. */
export async function reached(stage: Stage, name: string) {
  if (!stage.started.includes(name)) await settled();
  await vi.waitFor(() => stage.call(name), PATIENCE);
}

/** Answers each in turn, as soon as it has begun. */
export async function play(stage: Stage, ...names: string[]) {
  for (const name of names) {
    await reached(stage, name);
    await stage.answer(name, name);
  }
}

/** The compensations of a result or an error, as `key status`. */
export function undone(outcome) {
  expect(outcome).toHaveProperty("compensations");
  return outcome.compensations.map(({ key, status }) => `${key} ${status}`);
}
