import { WorkflowStart } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";

@WorkflowStart({
  name: "question-workflow-start",
  description: "A customer's question",
  input: WorkflowStartTextDto,
})
export class QuestionWorkflowStart {}
