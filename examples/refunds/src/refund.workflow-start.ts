import { WorkflowStart } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";

@WorkflowStart({
  name: "refund-workflow-start",
  description: "Asks for the refund of an order",
  input: WorkflowStartTextDto,
})
export class RefundWorkflowStart {}
