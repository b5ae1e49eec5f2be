import { WorkflowFinish } from "agboss";
import { OrderOutcomeDto } from "../dtos/order.dto.js";

@WorkflowFinish({
  name: "order-workflow-finish",
  description: "What became of the order",
  output: OrderOutcomeDto,
})
export class OrderWorkflowFinish {}
