import type { AgentOptions } from "agboss";
import { ApplicantDto, LetterDto } from "../dtos/application.dto.js";
import { PostingDto } from "../dtos/posting.dto.js";
import { MODEL } from "../helpers/model.helper.js";

export const writerOptions = {
  ...MODEL,
  promptUrls: ["./writer.prompt.md"],
  input: { applicant: ApplicantDto, posting: PostingDto },
  output: LetterDto,
} satisfies Omit<AgentOptions, "name">;
