import type { Awaitable } from "../authoring/handlers.js";
import type { Duration } from "../units/units.js";
import type {
  Commit,
  ExecutionRecord,
  ExecutionStatus,
  Inbox,
  Lease,
  LedgerLimit,
  LedgerRecord,
  LedgerTotal,
  NewExecution,
  PageQuery,
  PauseRecord,
  Reservation,
  Standing,
  StoredDocument,
  ThreadKey,
  ThreadRecord,
  TurnRecord,
} from "./records.js";

// Each method is atomic, across processes, and durable once it has returned. The first three contracts are views of
// one store, since a commit writes to all of them. The ledger may be kept anywhere.

/** Writes executions: their journals and, in the same step, their records, threads and pauses. */
export abstract class BaseCheckpointSaver {
  /** How long a lease lasts unless it is renewed, by the store's own clock. */
  abstract readonly lease: Duration;

  /**
   * Records a `running` execution with its first entry, under this lease. A new thread gets the execution's owner.
   * It writes nothing if the thread has another owner (`foreign`), or else an active execution (`busy`).
   */
  abstract begin(
    execution: NewExecution,
    first: StoredDocument,
    lease: Lease,
  ): Awaitable<{ readonly earlierTurns: number } | "foreign" | "busy">;

  /**
   * It writes nothing, and gives `lost`, unless the lease is the execution's latest and has not been given up. A
   * lease that has run out still counts until another is taken. If it would pause an execution that is left with
   * something in its inbox, it writes all but the release, and gives `signalled`.
   */
  abstract commit(commit: Commit): Awaitable<"committed" | "signalled" | "lost">;

  /**
   * Takes the lease of an execution that is paused, or running on a lease that has run out or been given up, and
   * makes it `running`. Gives the status that it had, or `undefined` if it cannot be taken.
   */
  abstract acquire(lease: Lease): Awaitable<"paused" | "running" | undefined>;

  /** Takes the lease of a failed execution, makes it `running`, and makes it its thread's active one again. */
  abstract reopen(lease: Lease): Awaitable<"reopened" | "busy" | "notFailed">;

  /** Extends the leases, and gives the ids of the executions whose leases are lost. */
  abstract renew(leases: readonly Lease[]): Awaitable<readonly string[]>;

  /** The journal in order, without its first `from` entries; empty for an unknown execution. */
  abstract read(executionId: string, from?: number): Awaitable<readonly StoredDocument[]>;
}

/** Finds and removes executions and threads. */
export abstract class ExecutionRecordRepository {
  abstract find(executionId: string): Awaitable<ExecutionRecord | undefined>;

  /** Newest first. A filter that is left out matches all. */
  abstract list(
    query: PageQuery & {
      readonly tenantId: string;
      readonly threadId?: string | undefined;
      readonly owner?: string | undefined;
      readonly status?: ExecutionStatus | undefined;
    },
  ): Awaitable<readonly ExecutionRecord[]>;

  /**
   * Oldest first, in any tenant: the executions of these workflows that no process holds and that can go on. Each is
   * running without a lease, or is paused with a `wakeAt` up to `now` or with something in its inbox.
   */
  abstract listDue(
    query: PageQuery & { readonly now: number; readonly workflows: readonly string[] },
  ): Awaitable<readonly ExecutionRecord[]>;

  abstract findThread(thread: ThreadKey): Awaitable<ThreadRecord | undefined>;

  /** Newest first. An `owner` of `undefined` matches the threads that have none. */
  abstract listThreads(
    query: PageQuery & { readonly tenantId: string; readonly owner: string | undefined },
  ): Awaitable<readonly ThreadRecord[]>;

  /** The last `limit` turns whose numbers are at most `upTo`, oldest first. */
  abstract listTurns(
    thread: ThreadKey,
    query: { readonly upTo: number; readonly limit: number },
  ): Awaitable<readonly TurnRecord[]>;

  /** Erases a thread with its turns, executions and journals, unless it has another owner or an active execution. */
  abstract deleteThread(
    thread: ThreadKey,
    owner: string | undefined,
  ): Awaitable<"deleted" | "unknown" | "foreign" | "busy">;

  /**
   * Erases the executions that ended before that time, with their journals, in one tenant or in all. With `threads`,
   * it also erases the threads that were last updated before then and are left without an execution.
   */
  abstract prune(query: {
    readonly before: number;
    readonly tenantId?: string | undefined;
    readonly threads: boolean;
  }): Awaitable<{ readonly executions: number; readonly threads: number }>;
}

/** Holds open pauses, and what comes for an execution from outside until its journal has it. */
export abstract class PausedExecutionRepository {
  /** An execution's pauses, decided or not, oldest first. */
  abstract findByExecution(executionId: string): Awaitable<readonly PauseRecord[]>;

  /**
   * The pauses that have no decision and expire after `now`, or never, oldest first. With `role`, those of that role;
   * without, those that have no role and whose owner is `owner`, where `undefined` matches those that have none.
   */
  abstract listOpen(
    query: PageQuery & {
      readonly tenantId: string;
      readonly now: number;
      readonly owner?: string | undefined;
      readonly role?: string | undefined;
      readonly threadId?: string | undefined;
    },
  ): Awaitable<readonly PauseRecord[]>;

  /** Keeps the first decision of a pause. Gives the one that stands, or `undefined` if there is no such pause. */
  abstract decide(
    executionId: string,
    pauseId: string,
    decision: StoredDocument,
  ): Awaitable<StoredDocument | undefined>;

  /** Gives whether the execution is running or paused; only then is the request kept. */
  abstract requestCancel(executionId: string): Awaitable<boolean>;

  /** The inboxes of those of these executions that have something in theirs. */
  abstract findInboxes(executionIds: readonly string[]): Awaitable<readonly Inbox[]>;
}

/** Every model call's cost. */
export abstract class CostLedgerRepository {
  /** A record whose id is already there is skipped. A new one with a cost ends the reservation of its id. */
  abstract saveAll(records: readonly LedgerRecord[]): Awaitable<void>;

  /** The sum for one tenant or all, over a range of days that includes both ends and may be open at either. */
  abstract findSpent(query: {
    readonly tenantId?: string | undefined;
    readonly fromDay?: string | undefined;
    readonly toDay?: string | undefined;
  }): Awaitable<LedgerTotal>;

  /**
   * Gives the standing of each limit, in their order, from before this call. It keeps the reservation, if one is
   * given, unless that would take what is spent and held past any of the limits.
   */
  abstract reserve(
    limits: readonly LedgerLimit[],
    reservation?: Reservation,
  ): Awaitable<{ readonly isReserved: boolean; readonly standings: readonly Standing[] }>;

  /** Gives a reservation, lapsed or not, a new amount and term, if it is there. An amount of 0 removes it. */
  abstract amendReservation(change: Pick<Reservation, "id" | "nanoUsd" | "holdMs">): Awaitable<void>;
}
