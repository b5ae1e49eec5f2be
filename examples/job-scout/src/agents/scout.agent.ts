import { Agent, RagMode } from "agboss";
import { SearchCompaction } from "../compactions/search.compaction.js";
import { MODEL } from "../helpers/model.helper.js";
import { CitationsJudge } from "../judges/citations.judge.js";
import { SavePosting } from "../mcp/save-posting.mcp.js";
import { PostingsRag } from "../rag/postings.rag.js";
import { ReadPosting } from "../tools/read-posting.tool.js";

@Agent({
  name: "scout-agent",
  description: "Finds postings, and saves those that the user picks",
  ...MODEL,
  promptUrls: ["./scout.prompt.md"],
  promptVariables: { maxPostings: 3 },
  rag: [{ use: PostingsRag, mode: RagMode.Tool }],
  tools: [ReadPosting, SavePosting],
  judges: [CitationsJudge],
  compaction: SearchCompaction,
  // So that "save the second one" works a turn after the search.
  rememberToolCalls: true,
})
export class ScoutAgent {}
