import { PiiAction } from "agboss";
import { Flag, Text } from "agboss/dto";
import { PostingIdDto } from "./posting.dto.js";

export class ApplicantDto extends PostingIdDto {
  /** Models read a token in its place, which turns back into the name in what they write. */
  @Text({ sensitive: PiiAction.replaceWithToken() }) fullName!: string;
  @Text() experience!: string;
}

export class LetterDto {
  @Text({ prompt: "the whole cover letter" }) letter!: string;
}

export class ConsentDto {
  @Flag() send!: boolean;
}

export class InterviewDto {
  @Text() bookingId!: string;
}

export class ReceiptDto extends InterviewDto {
  @Text() postingId!: string;
}
