import type { RagRetrieval, RetrieveOptions, Usd } from "@agboss/runtime";

/**
 * A knowledge base's `retrieve` that finds these texts, each under its source, for any query:
 * `mockOf(FaqRag).retrieve.mockImplementation(passages({ "returns.md": "Within 30 days." }))`.
 */
export function passages(
  bySource: Readonly<Record<string, string | readonly string[]>>,
  cost?: Usd,
): (query?: string, options?: Partial<RetrieveOptions>) => Promise<RagRetrieval> {
  const results = Object.entries(bySource).flatMap(([source, texts]) =>
    [texts].flat().map((text) => ({ text, source })),
  );
  return () => Promise.resolve({ results, costUsd: cost?.usd });
}
