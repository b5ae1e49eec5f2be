import { Text } from "agboss/dto";

export class PostingIdDto {
  // The id becomes a file's name, so the pattern keeps it from being a path.
  @Text({ prompt: "the posting's file name, without .md", pattern: /^[a-z0-9-]+$/ })
  postingId!: string;
}

export class PostingDto extends PostingIdDto {
  @Text() text!: string;
}
