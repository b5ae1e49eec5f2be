import { Tool, type ToolHandler } from "agboss";
import { PostingDto, PostingIdDto } from "../dtos/posting.dto.js";
import { PostingsRepository } from "../services/postings.repository.js";

@Tool({
  name: "read-posting-tool",
  description: "Reads the whole of one posting",
  input: PostingIdDto,
  output: PostingDto,
  deps: [PostingsRepository],
})
export class ReadPosting implements ToolHandler<PostingIdDto, PostingDto> {
  constructor(private readonly postingsRepository: PostingsRepository) {}

  run({ postingId }: PostingIdDto): Promise<PostingDto> {
    return this.postingsRepository.read(postingId);
  }
}
