import type { Json } from "@agboss/core";
import type { Usage } from "../chat-model.js";
import { type Fields, fieldsOf } from "./wire.js";

const FIGURES = ["inputTokens", "outputTokens", "cacheReadTokens", "costUsd"] as const;

export function usageOf(reported: Fields): Usage {
  const figures: Partial<Record<keyof Usage, Json>> = {
    inputTokens: reported.prompt_tokens,
    outputTokens: reported.completion_tokens,
    cacheReadTokens: fieldsOf(reported.prompt_tokens_details)?.cached_tokens,
    costUsd: reported.cost,
  };
  const usage: Partial<Record<keyof Usage, number>> = {};
  for (const name of FIGURES) {
    const figure = figures[name];
    if (typeof figure === "number" && Number.isFinite(figure) && figure >= 0) usage[name] = figure;
  }
  return usage;
}

/** A figure that neither side has stays absent. */
export function addUsage(earlier: Usage | undefined, later: Usage): Usage {
  const sum = { ...later };
  for (const name of FIGURES) {
    const figure = earlier?.[name];
    if (figure !== undefined) sum[name] = figure + (later[name] ?? 0);
  }
  return sum;
}
