import type { SpendRecord } from "@agboss/core";
import type { Awaitable } from "../authoring/handlers.js";
import { ledgerRecord } from "../budgets/ledger-record.js";
import { dayOf } from "../budgets/period.js";
import { askAt } from "../effects/pauses/ask.js";
import type { Commit, Lease, LedgerRecord, NewPause, Release } from "../store/records.js";
import { andThen, isThenable } from "./awaitable.js";
import type { RunState } from "./run-state.js";

export type Written = "committed" | "signalled" | "lost";

/** Takes a run's new entries to the store, all that have gathered in one commit. */
export class JournalWriter {
  /** Set when the journal takes a cancel, until the store has removed the request. */
  takesCancel = false;
  /** Counts the requests removed, so that a poll can tell that what it read is out of date. */
  cancels = 0;
  /** Pauses that the store has and the run does not. */
  readonly strayPauses = new Set<string>();
  /** The first entry that the ledger may not have seen. */
  private billed: number;

  /** `stored` is how many entries the store has. After a crash, the ledger may be behind it. */
  constructor(
    private readonly state: RunState,
    readonly lease: Lease,
    public stored: number,
    hasCrashed: boolean,
  ) {
    this.billed = hasCrashed ? 0 : stored;
  }

  get hasNews(): boolean {
    const { run, agenda } = this.state;
    return this.stored < run.journal.length || agenda.changedPauses.size > 0 || this.takesCancel;
  }

  /** The ledger is written between the entries and the release, so a recovery can make up for a crash there. */
  write(release: Release | undefined): Awaitable<Written> {
    const { app } = this.state.run;
    const calls = this.unbilled();
    const commit = this.commitOf(calls ? undefined : release);
    const written = app.store.checkpoints.commit(commit);
    if (calls || isThenable(written)) return this.afterCommit(written, commit, calls, release);
    return this.took(written, commit);
  }

  private afterCommit(
    writing: Awaitable<Written>,
    commit: Commit,
    calls: LedgerRecord[] | undefined,
    release: Release | undefined,
  ): Awaitable<Written> {
    const { checkpoints, ledger } = this.state.run.app.store;
    return andThen(writing, (written) => {
      if (this.took(written, commit) === "lost" || !calls) return written;
      return andThen(ledger.saveAll(calls), () =>
        release
          ? checkpoints.commit({ lease: this.lease, from: this.stored, entries: [], release })
          : written,
      );
    });
  }

  private took(written: Written, { from, entries, takesCancel }: Commit): Written {
    if (written === "lost") return written;
    this.stored = from + entries.length;
    if (takesCancel) {
      this.takesCancel = false;
      this.cancels++;
    }
    this.state.run.feed.notify();
    return written;
  }

  private commitOf(release: Release | undefined): Commit {
    const { run, agenda } = this.state;
    const { lease, stored: from, takesCancel } = this;
    const commit = { lease, from, entries: run.journal.slice(from), takesCancel, release };
    if (agenda.changedPauses.size === 0 && this.strayPauses.size === 0) return commit;

    const opened: NewPause[] = [];
    const closed = [...this.strayPauses];
    for (const entry of [...agenda.changedPauses].sort((a, b) => a - b)) {
      const ask = askAt(run.journal, entry);
      const { pauseId, role, expiresAt } = ask;
      if (agenda.pauses.has(entry)) {
        opened.push({ pauseId, role, expiresAt, ask: { ...ask, at: run.journal[entry]?.at } });
      } else closed.push(pauseId);
    }
    agenda.changedPauses.clear();
    this.strayPauses.clear();
    return { ...commit, opened, closed };
  }

  private unbilled(): LedgerRecord[] | undefined {
    const { journal } = this.state.run;
    let calls: LedgerRecord[] | undefined;
    for (; this.billed < journal.length; this.billed++) {
      const entry = journal[this.billed];
      if (entry && "spend" in entry && entry.spend) {
        (calls ??= []).push(...ledgerRecords(this.state, String(this.billed), entry.at, entry.spend));
      }
    }
    return calls;
  }
}

/** `source` tells these calls from the run's others. */
export function ledgerRecords(
  { run }: RunState,
  source: string,
  at: number,
  spend: readonly SpendRecord[],
): LedgerRecord[] {
  return spend.map((record, index) =>
    ledgerRecord(run, record.ledgerId ?? `${run.executionId}:${source}.${index}`, dayOf(at), record),
  );
}
