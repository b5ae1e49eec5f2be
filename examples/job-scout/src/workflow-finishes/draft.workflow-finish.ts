import { WorkflowFinish } from "agboss";
import { LetterDto } from "../dtos/application.dto.js";

@WorkflowFinish({
  name: "draft-workflow-finish",
  description: "The letter, which was not sent",
  output: LetterDto,
})
export class DraftWorkflowFinish {}
