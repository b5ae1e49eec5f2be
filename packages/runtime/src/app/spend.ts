import type { JournalEntry, SpendRecord } from "@agboss/core";
import { nanoDollars } from "../budgets/limit.js";
import type { Spend } from "./result.js";

/** The journal is the only record of what a run has spent. */
export function spendOf(journal: readonly JournalEntry[]): Spend {
  const trace: SpendRecord[] = [];
  for (const entry of journal) if ("spend" in entry && entry.spend) trace.push(...entry.spend);
  const sum = (
    records: readonly SpendRecord[],
    amount: (record: SpendRecord) => number | undefined,
  ): number => records.reduce((total, record) => total + (amount(record) ?? 0), 0);
  const dollars = (records: readonly SpendRecord[]): number =>
    sum(records, ({ costUsd = 0 }) => nanoDollars(costUsd)) / 1e9;
  const dollarsBy = (key: "model" | "caller" | "category"): Record<string, number> =>
    Object.fromEntries(
      [...new Set(trace.map((record) => record[key]))].map((name) => [
        name,
        dollars(trace.filter((record) => record[key] === name)),
      ]),
    );
  return {
    totalUsd: dollars(trace),
    calls: trace.length,
    callsWithUnknownCost: sum(trace, ({ costUsd }) => Number(costUsd === undefined)),
    inputTokens: sum(trace, (record) => record.inputTokens),
    outputTokens: sum(trace, (record) => record.outputTokens),
    cacheReadTokens: sum(trace, (record) => record.cacheReadTokens),
    cacheWriteTokens: sum(trace, (record) => record.cacheWriteTokens),
    byModel: dollarsBy("model"),
    byCaller: dollarsBy("caller"),
    byCategory: dollarsBy("category"),
    trace,
  };
}
