import { WorkflowPause } from "agboss";
import { days } from "agboss/units";
import { ConsentDto, LetterDto } from "../dtos/application.dto.js";

@WorkflowPause({
  name: "consent-pause",
  description: "Shows the applicant the letter, and asks whether to send it",
  input: LetterDto,
  output: ConsentDto,
  expiresAfter: days(7),
})
export class ConsentPause {}
