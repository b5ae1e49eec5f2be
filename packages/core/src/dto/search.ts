import { builtInId } from "../manifest/common.js";
import type { DtoPart } from "../manifest/dto.js";

// What a knowledge base's search tool takes and gives. No entry exports them.

export const SEARCH_QUERY: DtoPart = {
  kind: "dto",
  id: builtInId("RagQuery"),
  className: "RagQuery",
  fields: [{ name: "query", type: { kind: "text", minLength: 1 }, prompt: "what to search for" }],
  rules: [],
};

export const SEARCH_RESULTS: DtoPart = {
  kind: "dto",
  id: builtInId("RagRetrieval"),
  className: "RagRetrieval",
  fields: [
    { name: "results", type: { kind: "list", of: { kind: "nested", dto: builtInId("RagSearchResultDto") } } },
  ],
  rules: [],
};
