import { WorkflowStart } from "agboss";
import { OrderDto } from "../dtos/order.dto.js";

@WorkflowStart({ name: "order-workflow-start", description: "A new order", input: OrderDto })
export class OrderWorkflowStart {}
