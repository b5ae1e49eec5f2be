import { Action, type ActionHandler, type InputOf, type OutputOf } from "agboss";
import { StepFailureDto } from "agboss/dto";
import { OrderDto, OrderOutcomeDto } from "../dtos/order.dto.js";

@Action({
  name: "reject-action",
  description: "Rejects an order that cannot be priced",
  input: { order: OrderDto, failure: StepFailureDto },
  output: OrderOutcomeDto,
})
export class RejectAction implements ActionHandler<RejectAction> {
  execute({ order, failure }: InputOf<RejectAction>): OutputOf<RejectAction> {
    return { orderId: order.value.orderId, status: "rejected", reason: failure.value.message };
  }
}
