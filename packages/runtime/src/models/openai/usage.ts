import type { Usage } from "../chat-model.js";

const FIGURES = ["inputTokens", "outputTokens", "cacheReadTokens", "costUsd"] as const;

/** A figure that neither side has stays absent. */
export function addUsage(earlier: Usage | undefined, later: Usage): Usage {
  const sum = { ...later };
  for (const name of FIGURES) {
    const figure = earlier?.[name];
    if (figure !== undefined) sum[name] = figure + (later[name] ?? 0);
  }
  return sum;
}
