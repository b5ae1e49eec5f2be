// The source that wrote `dump.sql`. Its names and its flow never change.
import {
  Action,
  Agent,
  Channel,
  ChannelOutcome,
  type ActionContext,
  type InputOf,
  start,
  Tool,
  type ToolContext,
  Workflow,
  WorkflowFinish,
  WorkflowStart,
} from "agboss";
import { Text } from "agboss/dto";

/** What the handlers have done, and what happens when a parcel is shipped. */
export const shop = { done: [] as string[], ship: (): unknown => undefined };

export class PurchaseDto {
  @Text() text!: string;
}

function acted(what: string, text: string, { idempotencyKey }: ActionContext | ToolContext) {
  shop.done.push(idempotencyKey);
  return { text: `${text}>${what}` };
}

@Action({ name: "unhold-action", input: { it: PurchaseDto } })
export class UnholdAction {
  execute({ it }: InputOf<UnholdAction>, ctx: ActionContext) {
    acted("unhold", it.value.text, ctx);
  }
}

@Action({ name: "confirm-action", input: { it: PurchaseDto }, output: PurchaseDto })
export class ConfirmAction {
  execute({ it }: InputOf<ConfirmAction>, ctx: ActionContext) {
    return acted("confirm", it.value.text, ctx);
  }
}

@Action({
  name: "hold-action",
  input: { it: PurchaseDto },
  output: PurchaseDto,
  compensateWith: UnholdAction,
  committedBy: ConfirmAction,
})
export class HoldAction {
  execute({ it }: InputOf<HoldAction>, ctx: ActionContext) {
    return acted("hold", it.value.text, ctx);
  }
}

@Action({ name: "ship-action", input: { it: PurchaseDto }, output: PurchaseDto })
export class ShipAction {
  async execute({ it }: InputOf<ShipAction>, ctx: ActionContext) {
    await shop.ship();
    return acted("ship", it.value.text, ctx);
  }
}

@Channel({ name: "counter" })
export class CounterChannel {
  send() {
    return ChannelOutcome.awaitReply();
  }
}

@Tool({ name: "look", description: "Looks", input: PurchaseDto, output: PurchaseDto })
export class LookTool {
  run({ text }: PurchaseDto, ctx: ToolContext) {
    return acted("look", text, ctx);
  }
}

@Tool({ name: "pay", description: "Pays", input: PurchaseDto, output: PurchaseDto, channel: CounterChannel })
export class PayTool {
  run({ text }: PurchaseDto, ctx: ToolContext) {
    return acted("pay", text, ctx);
  }
}

@Agent({
  name: "cashier-agent",
  model: "scripted",
  prompt: "cashier approve",
  input: { it: PurchaseDto },
  output: PurchaseDto,
  tools: [LookTool, PayTool],
})
export class CashierAgent {}

@WorkflowStart({ name: "payment-workflow-start", input: PurchaseDto })
export class PaymentStart {}

@WorkflowFinish({ name: "payment-workflow-finish", output: PurchaseDto })
export class PaymentFinish {}

@Workflow({
  name: "payment-workflow",
  version: "1",
  flow: [
    start(PaymentStart)
      .returns(PurchaseDto)
      .toAgent(CashierAgent)
      .returns(PurchaseDto)
      .toFinish(PaymentFinish),
  ],
})
export class PaymentWorkflow {}

@WorkflowStart({ name: "purchase-workflow-start", input: PurchaseDto })
export class PurchaseStart {}

@WorkflowFinish({ name: "purchase-workflow-finish", output: PurchaseDto })
export class PurchaseFinish {}

@Workflow({
  name: "purchase-workflow",
  version: "1",
  flow: [
    start(PurchaseStart)
      .returns(PurchaseDto)
      .toAction(HoldAction)
      .returns(PurchaseDto)
      .toWorkflow(PaymentWorkflow)
      .returns(PurchaseDto)
      .toAction(ConfirmAction)
      .returns(PurchaseDto)
      .toAction(ShipAction)
      .returns(PurchaseDto)
      .toFinish(PurchaseFinish),
  ],
})
export class PurchaseWorkflow {}
