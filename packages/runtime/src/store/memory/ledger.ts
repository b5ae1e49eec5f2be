import { CostLedgerRepository } from "../contracts.js";
import type { LedgerRecord, LedgerTotal } from "../records.js";
import type { QueryOf } from "./queries.js";
import { Retention } from "./retention.js";

/** Keeps sums by tenant and day, and the ids of recent calls: only a recovery saves a call again. */
export class MemoryCostLedgerRepository extends CostLedgerRepository {
  private readonly recent = new Retention<string>(10_000, Infinity, () => undefined);
  private readonly byDay = new Map<string, Map<string, LedgerTotal>>();

  saveAll(records: readonly LedgerRecord[]): void {
    for (const { id, tenantId, day, nanoUsd } of records) {
      if (this.recent.has(id)) continue;
      this.recent.add(id, 0);
      const byTenant = this.byDay.get(day) ?? new Map<string, LedgerTotal>();
      const call = { nanoUsd: nanoUsd ?? 0, calls: 1, callsWithUnknownCost: Number(nanoUsd === undefined) };
      this.byDay.set(day, byTenant.set(tenantId, sum(byTenant.get(tenantId) ?? NOTHING, call)));
    }
  }

  findSpent({ tenantId, fromDay, toDay }: QueryOf<CostLedgerRepository["findSpent"]>): LedgerTotal {
    return [...this.byDay]
      .filter(([day]) => day >= (fromDay ?? day) && day <= (toDay ?? day))
      .flatMap(([, byTenant]) =>
        tenantId === undefined ? [...byTenant.values()] : (byTenant.get(tenantId) ?? []),
      )
      .reduce(sum, NOTHING);
  }
}

const NOTHING: LedgerTotal = Object.freeze({ nanoUsd: 0, calls: 0, callsWithUnknownCost: 0 });

function sum(a: LedgerTotal, b: LedgerTotal): LedgerTotal {
  return {
    nanoUsd: a.nanoUsd + b.nanoUsd,
    calls: a.calls + b.calls,
    callsWithUnknownCost: a.callsWithUnknownCost + b.callsWithUnknownCost,
  };
}
