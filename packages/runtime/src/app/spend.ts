import type { JournalEntry, SpendRecord, SucceededEntry } from "@agboss/core";
import { nanoDollars } from "../budgets/limit.js";
import { put } from "../dto/data.js";
import type { Spend } from "./result.js";

/** The journal is the only record of what a run has spent. */
export function spendOf(journal: readonly JournalEntry[]): Spend {
  const trace: SpendRecord[] = [];
  for (const entry of journal as readonly Pick<SucceededEntry, "spend">[]) {
    if (entry.spend) trace.push(...entry.spend);
  }
  const spend = {
    totalUsd: 0,
    calls: trace.length,
    callsWithUnknownCost: 0,
    inputTokens: 0,
    outputTokens: 0,
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
    byModel: {},
    byCaller: {},
    byCategory: {},
    trace,
  };
  for (const record of trace) {
    const { costUsd } = record;
    spend.totalUsd = plus(spend.totalUsd, costUsd);
    spend.callsWithUnknownCost += Number(costUsd === undefined);
    spend.inputTokens += record.inputTokens ?? 0;
    spend.outputTokens += record.outputTokens ?? 0;
    spend.cacheReadTokens += record.cacheReadTokens ?? 0;
    spend.cacheWriteTokens += record.cacheWriteTokens ?? 0;
    addTo(spend.byModel, record.model, costUsd);
    addTo(spend.byCaller, record.caller, costUsd);
    addTo(spend.byCategory, record.category, costUsd);
  }
  return spend;
}

function addTo(sums: Record<string, number>, name: string, dollars: number | undefined): void {
  const before = sums[name];
  put(sums, name, plus(typeof before === "number" ? before : 0, dollars));
}

/** In whole billionths, so that a sum does not depend on its order. */
function plus(sum: number, dollars = 0): number {
  return (nanoDollars(sum) + nanoDollars(dollars)) / 1e9;
}
