import {
  Action,
  Agent,
  Application,
  Channel,
  ChannelOutcome,
  listOf,
  type RunEvent,
  start,
  Tool,
  Workflow,
  WorkflowFinish,
  WorkflowStart,
} from "agboss";
import { Integer, PlainTextDto, Text, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";

export class PaymentDto {
  @Integer() cents!: number;
  @Text({ sensitive: true }) card!: string;
}

@Channel({ name: "desk-channel" })
export class DeskChannel {
  send() {
    return ChannelOutcome.awaitReply();
  }
}

@Tool({ name: "pay-tool", description: "Pays", input: PaymentDto, output: PaymentDto, channel: DeskChannel })
export class PayTool {
  needsApproval({ cents }: PaymentDto) {
    return cents > 100;
  }

  run(payment: PaymentDto) {
    return payment;
  }
}

@Agent({ name: "desk-agent", model: "scripted", prompt: "Help.", tools: [PayTool] })
export class DeskAgent {}

@WorkflowStart({ name: "desk-workflow-start", input: WorkflowStartTextDto })
export class DeskStart {}

@WorkflowFinish({ name: "desk-workflow-finish", output: WorkflowFinishTextDto })
export class DeskFinish {}

@Workflow({
  name: "desk-workflow",
  version: "1",
  flow: [start(DeskStart).returns(WorkflowStartTextDto).toAgent(DeskAgent).toFinish(DeskFinish)],
})
export class DeskWorkflow {}

@Agent({ name: "first-agent", model: "first", prompt: "Answer." })
export class FirstAgent {}

@Agent({ name: "second-agent", model: "second", prompt: "Answer." })
export class SecondAgent {}

@WorkflowStart({ name: "pair-workflow-start", input: WorkflowStartTextDto })
export class PairStart {}

@WorkflowFinish({ name: "pair-workflow-finish", output: listOf(WorkflowFinishTextDto) })
export class PairFinish {}

@Workflow({
  name: "pair-workflow",
  version: "1",
  flow: [
    start(PairStart)
      .returns(WorkflowStartTextDto)
      .toParallelAgents(FirstAgent, SecondAgent)
      .join()
      .returns(listOf(WorkflowFinishTextDto))
      .toFinish(PairFinish),
  ],
})
export class PairWorkflow {}

@Action({ name: "refund-action", input: { payment: PaymentDto } })
export class RefundAction {
  execute() {
    // The events are what is under test.
  }
}

/** It does what the run's `executionContext` says, if there is one. */
@Action({ name: "note-action", input: { payment: PaymentDto }, output: PlainTextDto })
export class NoteAction {
  async execute({ payment }, ctx) {
    await ctx.executionContext?.(payment.value, ctx);
    return { text: String(payment.value.cents) };
  }
}

@WorkflowStart({ name: "batch-workflow-start", input: listOf(PaymentDto) })
export class BatchStart {}

@WorkflowFinish({ name: "batch-workflow-finish", output: listOf(PlainTextDto) })
export class BatchFinish {}

@Workflow({
  name: "batch-workflow",
  version: "1",
  flow: [
    start(BatchStart)
      .returns(listOf(PaymentDto))
      .toParallelActions(NoteAction, { maxItems: 5000 })
      .join()
      .returns(listOf(PlainTextDto))
      .toFinish(BatchFinish),
  ],
})
export class BatchWorkflow {}

@Action({
  name: "charge-action",
  input: { payment: PaymentDto },
  output: PaymentDto,
  compensateWith: RefundAction,
})
export class ChargeAction {
  execute({ payment }) {
    return payment.value;
  }
}

@WorkflowStart({ name: "sale-workflow-start", input: PaymentDto })
export class SaleStart {}

@WorkflowFinish({ name: "sale-workflow-finish", output: PlainTextDto })
export class SaleFinish {}

@Workflow({
  name: "sale-workflow",
  version: "1",
  flow: [
    start(SaleStart)
      .returns(PaymentDto)
      .toAction(ChargeAction)
      .returns(PaymentDto)
      .toAction(NoteAction)
      .returns(PlainTextDto)
      .toFinish(SaleFinish),
  ],
})
export class SaleWorkflow {}

@Application({
  name: "desk",
  version: "1",
  workflows: [DeskWorkflow, PairWorkflow, BatchWorkflow, SaleWorkflow],
})
export class DeskApplication {}

/** Reads up to and with the first event that fits, or to the end. It leaves the reader open. */
export async function read(events: AsyncIterator<RunEvent>, isLast = (_event: RunEvent) => false) {
  const taken: RunEvent[] = [];
  for (let next = await events.next(); !next.done; next = await events.next()) {
    taken.push(next.value);
    if (isLast(next.value)) break;
  }
  return taken;
}

export const outline = (events: readonly RunEvent[]) =>
  events.map((event) => ("step" in event ? `${event.type} ${event.step}` : event.type));

/** The text that a page would show after these events, by model call. */
export function shown(events: readonly RunEvent[]) {
  const texts: Record<string, string> = {};
  for (const event of events) {
    if (event.type === "token") texts[event.call] = (texts[event.call] ?? "") + event.text;
    if (event.type === "tokens-voided") texts[event.call] = "";
  }
  return texts;
}
