import { WorkflowStart } from "agboss";
import { ApplicantDto } from "../dtos/application.dto.js";

@WorkflowStart({
  name: "apply-workflow-start",
  description: "Who applies, and for what",
  input: ApplicantDto,
})
export class ApplyWorkflowStart {}
