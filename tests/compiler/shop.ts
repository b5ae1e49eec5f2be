/** A small valid project, as the files of a temporary folder. Its router and its action import each other. */
export const SHOP = {
  "src/dtos.ts": `
import { Integer, Text } from "agboss/dto";

export class OrderDto {
  @Text() id!: string;
  @Integer({ min: 0, default: 1 }) count!: number;
}
export class ReceiptDto {
  @Integer() total!: number;
}
export class RefusalDto {
  @Text() reason!: string;
}
`,
  "src/ends.ts": `
import { WorkflowFinish, WorkflowStart } from "agboss";
import { WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { OrderDto, ReceiptDto, RefusalDto } from "./dtos.js";

@WorkflowStart({ name: "order-workflow-start", input: OrderDto })
export class OrderStart {}
@WorkflowStart({ name: "chat-workflow-start", input: WorkflowStartTextDto })
export class ChatStart {}
@WorkflowFinish({ name: "paid-workflow-finish", output: ReceiptDto })
export class PaidFinish {}
@WorkflowFinish({ name: "refused-workflow-finish", output: RefusalDto })
export class RefusedFinish {}
@WorkflowFinish({ name: "chat-workflow-finish", output: WorkflowFinishTextDto })
export class ChatFinish {}
`,
  "src/charge.ts": `
import { Action, type ActionHandler, InjectionToken, type InputOf, oneOf, variant } from "agboss";
import { OrderDto, ReceiptDto, RefusalDto } from "./dtos.js";
import { SizeRouter } from "./size.js";

export const PRICE = new InjectionToken<number>("PRICE");
export class DeclinedError extends Error {}
export class LostError extends Error {}

@Action({ name: "charge-action", input: { order: OrderDto }, output: oneOf(ReceiptDto, RefusalDto), deps: [PRICE] })
export class ChargeAction implements ActionHandler<ChargeAction> {
  constructor(private readonly price: number) {}

  execute({ order: { value } }: InputOf<ChargeAction>) {
    if (value.id === "declined") throw new DeclinedError("declined");
    if (value.id === "lost") throw new LostError("lost");
    if (value.count > SizeRouter.most) return variant(RefusalDto, { reason: "too many" });
    return variant(ReceiptDto, { total: value.count * this.price });
  }
}

@Action({ name: "refuse-action", output: RefusalDto })
export class RefuseAction {
  execute() {
    return { reason: "refused" };
  }
}
`,
  "src/size.ts": `
import { DecidedBy, type InputOf, type Route, Router } from "agboss";
import { ChargeAction, RefuseAction } from "./charge.js";
import { OrderDto } from "./dtos.js";

@Router({ name: "size-router", decidedBy: DecidedBy.Code, input: { order: OrderDto }, routes: [ChargeAction, RefuseAction] })
export class SizeRouter {
  static readonly most = 9;

  route({ order }: InputOf<SizeRouter>): Route<SizeRouter> {
    return order.value.count > 0 ? ChargeAction : RefuseAction;
  }
}
`,
  "src/support.ts": `
import { Agent } from "agboss";

@Agent({ name: "support-agent", model: "test/chat", promptUrls: ["./support.prompt.md"], promptVariables: { shop: "Café" } })
export class SupportAgent {}
`,
  "src/support.prompt.md": "You work for {{shop}}.\n",
  "src/shop.ts": `
import { caseOf, oneOf, provide, route, start, toAction, Workflow } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { ChargeAction, DeclinedError, PRICE, RefuseAction } from "./charge.js";
import { OrderDto, ReceiptDto, RefusalDto } from "./dtos.js";
import { ChatFinish, ChatStart, OrderStart, PaidFinish, RefusedFinish } from "./ends.js";
import { SizeRouter } from "./size.js";
import { SupportAgent } from "./support.js";

const paid = caseOf(ReceiptDto).toFinish(PaidFinish);
const refused = caseOf(RefusalDto).toFinish(RefusedFinish);
const charge = route(ChargeAction)
  .onError(DeclinedError, toAction(RefuseAction))
  .returns(oneOf(ReceiptDto, RefusalDto))
  .switch(paid, refused);
const refuse = route(RefuseAction).returns(RefusalDto).toFinish(RefusedFinish);
const order = start(OrderStart).returns(OrderDto).toRouter(SizeRouter).chooseOne(charge, refuse);
const chat = start(ChatStart).returns(WorkflowStartTextDto).toAgent(SupportAgent).toFinish(ChatFinish);

@Workflow({ name: "shop-workflow", version: "1", flow: [order, chat], providers: [provide(PRICE, 5)] })
export class Shop {}
`,
};

/** The text with one part replaced. It fails if the part is not there, so no test runs on an unchanged file. */
export function edited(text: string, ...changes: (readonly [string, string])[]) {
  return changes.reduce((result, [from, to]) => {
    if (!result.includes(from)) throw new Error(`The text has no "${from}".`);
    return result.replace(from, to);
  }, text);
}
