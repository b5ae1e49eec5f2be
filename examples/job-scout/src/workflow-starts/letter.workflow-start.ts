import { WorkflowStart } from "agboss";
import { ApplicantDto } from "../dtos/application.dto.js";
import { PostingDto } from "../dtos/posting.dto.js";

@WorkflowStart({
  name: "letter-workflow-start",
  description: "What a cover letter is written from",
  input: { applicant: ApplicantDto, posting: PostingDto },
})
export class LetterWorkflowStart {}
