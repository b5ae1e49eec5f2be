import { WorkflowFinish } from "agboss";
import { WorkflowFinishTextDto } from "agboss/dto";

@WorkflowFinish({
  name: "answer-workflow-finish",
  description: "The clerk's answer",
  output: WorkflowFinishTextDto,
})
export class AnswerWorkflowFinish {}
