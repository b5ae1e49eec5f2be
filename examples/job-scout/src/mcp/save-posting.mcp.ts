import type { ToolHandler } from "agboss";
import { McpTool } from "agboss/mcp";
import { ShortlistOwner } from "../channels/shortlist-owner.role.js";
import { PostingIdDto } from "../dtos/posting.dto.js";
import { PostingsRepository } from "../services/postings.repository.js";
import { SavedFileDto } from "./shortlist.dto.js";
import { ShortlistServer } from "./shortlist.server.js";

@McpTool({
  server: ShortlistServer,
  name: "save-posting-tool",
  description: "Copies a posting to the user's shortlist",
  input: PostingIdDto,
  output: SavedFileDto,
  channel: ShortlistOwner,
  deps: [ShortlistServer, PostingsRepository],
})
export class SavePosting implements ToolHandler<PostingIdDto, SavedFileDto> {
  constructor(
    private readonly shortlistServer: ShortlistServer,
    private readonly postingsRepository: PostingsRepository,
  ) {}

  async run({ postingId }: PostingIdDto): Promise<SavedFileDto> {
    const { text } = await this.postingsRepository.read(postingId);
    const file = `${postingId}.md`;
    await this.shortlistServer.call("write_file", { path: file, content: text });
    return { file };
  }
}
