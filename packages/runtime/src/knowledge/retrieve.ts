import { SEARCH_RESULTS, type Visit } from "@agboss/core";
import type { RagRetrieval, RetrieveOptions } from "../authoring/knowledge.js";
import { checkedAs } from "../effects/calls.js";
import { callMethod } from "../effects/user-code.js";
import type { Attempt } from "../engine/attempt.js";
import type { LinkedOf } from "../link/link.js";

export type Hits = Pick<RagRetrieval, "results">;

/** One search, in either mode. Its cost is billed even if its results do not fit. */
export function retrieve(
  attempt: Attempt,
  visit: Visit,
  base: LinkedOf<"rag">,
  query: string,
): Promise<Hits> {
  const { observers } = attempt.run.app;
  if (!observers) return search(attempt, visit, base, query);
  return observers.observeSearch(attempt, visit, base, () => search(attempt, visit, base, query));
}

async function search(attempt: Attempt, visit: Visit, base: LinkedOf<"rag">, query: string): Promise<Hits> {
  const { topK, name } = base.part;
  const options: RetrieveOptions = { topK, signal: attempt.signal };
  const given = await callMethod(attempt, visit, {
    component: base,
    method: "retrieve",
    args: [query, options],
  });
  const { results, costUsd } = (given ?? {}) as { results?: unknown; costUsd?: unknown };
  if (costUsd !== undefined) bill(attempt, `rag:${name}`, costUsd);
  const kept = { results: Array.isArray(results) ? results.slice(0, topK) : results };
  return checkedAs(attempt.run.app, SEARCH_RESULTS.id, "output", () => kept) as Hits;
}

function bill(attempt: Attempt, caller: string, costUsd: unknown): void {
  if (typeof costUsd !== "number" || !Number.isFinite(costUsd) || costUsd < 0) {
    throw new Error("invalid output: costUsd: must be a number, 0 or more");
  }
  // The attempt's entry is written already, and a limit counts only what a replay would.
  if (attempt.isAborted) return;
  attempt.bill({ caller, category: "retrieval", model: caller, costUsd, costSource: "tool" });
  attempt.run.budget.add(attempt.effect.key, { costUsd });
}
