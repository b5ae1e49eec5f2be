import { WorkflowFinish } from "agboss";
import { WorkflowFinishTextDto } from "agboss/dto";

@WorkflowFinish({ name: "answer-workflow-finish", description: "The answer", output: WorkflowFinishTextDto })
export class AnswerWorkflowFinish {}
