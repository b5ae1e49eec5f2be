import { CostLedgerRepository } from "../contracts.js";
import type { LedgerLimit, LedgerRecord, LedgerTotal, Reservation, Standing } from "../records.js";
import { fitsWithin } from "../reservations.js";
import type { QueryOf } from "./queries.js";

const RECENT_CALLS = 5000;

/** Keeps sums by tenant and day, and the ids of recent calls: only a recovery saves a call again. */
export class MemoryCostLedgerRepository extends CostLedgerRepository {
  private recent = new Set<string>();
  private earlier = new Set<string>();
  private readonly byDay = new Map<string, Map<string, LedgerTotal>>();
  private readonly reservations = new Map<string, Reservation & { readonly heldUntil: number }>();

  saveAll(records: readonly LedgerRecord[]): void {
    for (const { id, tenantId, day, nanoUsd } of records) {
      if (this.recent.has(id) || this.earlier.has(id)) continue;
      if (this.recent.size === RECENT_CALLS) [this.earlier, this.recent] = [this.recent, new Set()];
      this.recent.add(id);
      if (nanoUsd !== undefined) this.reservations.delete(id);
      let byTenant = this.byDay.get(day);
      if (!byTenant) this.byDay.set(day, (byTenant = new Map<string, LedgerTotal>()));
      const call = { nanoUsd: nanoUsd ?? 0, calls: 1, callsWithUnknownCost: Number(nanoUsd === undefined) };
      byTenant.set(tenantId, sum(byTenant.get(tenantId) ?? NOTHING, call));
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

  reserve(
    limits: readonly LedgerLimit[],
    reservation?: Reservation,
  ): { isReserved: boolean; standings: Standing[] } {
    const standings = limits.map((limit) => this.standingOf(limit));
    const isReserved = !!reservation && fitsWithin(limits, standings, reservation);
    if (isReserved) this.hold(reservation);
    return { isReserved, standings };
  }

  amendReservation({ id, nanoUsd, holdMs }: QueryOf<CostLedgerRepository["amendReservation"]>): void {
    const reservation = this.reservations.get(id);
    if (nanoUsd === 0) this.reservations.delete(id);
    else if (reservation) this.hold({ ...reservation, nanoUsd, holdMs });
  }

  private hold(reservation: Reservation): void {
    this.reservations.set(reservation.id, {
      ...reservation,
      heldUntil: performance.now() + reservation.holdMs,
    });
  }

  private standingOf(limit: LedgerLimit): Standing {
    const standing = { spentNanoUsd: this.findSpent(limit).nanoUsd, heldNanoUsd: 0 };
    const now = performance.now();
    for (const { tenantId, day, nanoUsd, heldUntil } of this.reservations.values()) {
      if (tenantId !== (limit.tenantId ?? tenantId) || day < limit.fromDay || day > limit.toDay) continue;
      standing[heldUntil > now ? "heldNanoUsd" : "spentNanoUsd"] += nanoUsd;
    }
    return standing;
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
