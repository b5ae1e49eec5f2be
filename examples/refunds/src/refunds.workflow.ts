import { start, Workflow } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { AnswerWorkflowFinish } from "./answer.workflow-finish.js";
import { ClerkAgent } from "./clerk.agent.js";
import { RefundWorkflowStart } from "./refund.workflow-start.js";

@Workflow({
  name: "refunds-workflow",
  version: "1.0.0",
  flow: [
    start(RefundWorkflowStart)
      .returns(WorkflowStartTextDto)
      .toAgent(ClerkAgent)
      .toFinish(AnswerWorkflowFinish),
  ],
})
export class RefundsWorkflow {}
