import { Compaction, CompactionStrategy } from "agboss";
import { MODEL } from "../helpers/model.helper.js";

@Compaction({
  name: "search-compaction",
  strategy: CompactionStrategy.SingleSummary,
  ...MODEL,
  prompt: "Summarise this job search: what the user wants, and which postings they saved or turned down.",
  turnsBetweenCompactions: 3,
})
export class SearchCompaction {}
