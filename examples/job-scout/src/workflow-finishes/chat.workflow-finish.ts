import { WorkflowFinish } from "agboss";
import { WorkflowFinishTextDto } from "agboss/dto";

@WorkflowFinish({ name: "chat-workflow-finish", description: "The answer", output: WorkflowFinishTextDto })
export class ChatWorkflowFinish {}
