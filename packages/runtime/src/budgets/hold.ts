import { isUndoing, type SpendRecord, type Visit } from "@agboss/core";
import type { Attempt } from "../engine/attempt.js";
import type { Run } from "../engine/run.js";
import { randomId } from "../random-id.js";
import type { Reservation } from "../store/records.js";
import { ledgerRecord } from "./ledger-record.js";
import type { Claim } from "./limit.js";

/** The money that is set aside for one request: under its run's limits, and in the ledger. */
export class Hold {
  /** What the request's record of spend says of this. */
  readonly marks: Pick<SpendRecord, "ledgerId" | "reservedUsd">;
  private readonly renewal: NodeJS.Timeout | undefined;
  /** The ledger's writes, in order, so that no renewal comes after the end. */
  private writes: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly run: Run,
    { nanoUsd }: Claim,
    private readonly free: () => void,
    private readonly reservation: Reservation | undefined,
  ) {
    this.marks = {
      ...(nanoUsd > 0 && { reservedUsd: nanoUsd / 1e9 }),
      ...(reservation && { ledgerId: reservation.id }),
    };
    if (!reservation || nanoUsd === 0) return;
    const renew = (): void => this.write(() => run.app.store.ledger.amendReservation(reservation));
    // As a lease is, by real time: the store's clock decides when it lapses.
    this.renewal = setInterval(renew, Math.min(reservation.holdMs / 3, 2 ** 30)).unref();
  }

  /**
   * Always the run's limits first, and then the ledger's. Whoever holds the ledger's waits for nothing but a
   * provider, so no two requests wait for each other.
   */
  static async take(
    { run, effect }: Attempt,
    visit: Visit,
    claim: Claim,
    signal: AbortSignal,
  ): Promise<Hold> {
    const { app, budget, tenant } = run;
    const { maxSpend } = budget;
    const free = await budget.hold(visit, effect.key, claim, signal);
    if (isUndoing(visit) || app.budgets.sharedAmong(maxSpend).length === 0) {
      return new Hold(run, claim, free, undefined);
    }
    try {
      const claimant = { id: randomId(), tenantId: tenant.tenantId, maxSpend, claim, node: visit.node.name };
      return new Hold(run, claim, free, await app.budgets.reserve(claimant, signal));
    } catch (error) {
      free();
      throw error;
    }
  }

  /**
   * Call it once the run has counted the spend, of which there is none if nothing was billed. The ledger takes the
   * cost now, since the step's entry may be waiting for the step's next call. It never rejects.
   */
  async end(spend: SpendRecord | undefined): Promise<void> {
    const { run, reservation } = this;
    const { store, budgets } = run.app;
    clearInterval(this.renewal);
    this.free();
    if (!reservation) return;
    const { id, day, nanoUsd } = reservation;
    if (spend?.costUsd !== undefined) {
      this.write(() => store.ledger.saveAll([ledgerRecord(run, id, day, spend)]));
    } else if (nanoUsd > 0) {
      this.write(() => store.ledger.amendReservation({ id, nanoUsd: spend ? nanoUsd : 0, holdMs: 0 }));
    }
    await this.writes;
    budgets.notify();
  }

  /** A write that fails loses nothing: the journal's writer saves the cost again, and the reservation lapses. */
  private write(write: () => unknown): void {
    this.writes = this.writes.then(write).catch(() => undefined);
  }
}
