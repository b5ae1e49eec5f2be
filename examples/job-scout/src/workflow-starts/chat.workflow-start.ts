import { WorkflowStart } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";

@WorkflowStart({
  name: "chat-workflow-start",
  description: "A job seeker's message",
  input: WorkflowStartTextDto,
})
export class ChatWorkflowStart {}
