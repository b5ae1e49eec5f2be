import { WorkflowFinish } from "agboss";
import { ReceiptDto } from "../dtos/application.dto.js";

@WorkflowFinish({
  name: "sent-workflow-finish",
  description: "The application has been sent",
  output: ReceiptDto,
})
export class SentWorkflowFinish {}
