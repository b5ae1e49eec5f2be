// What stores hold. Times are milliseconds since 1970, by the app's `Clock`. A field that is `undefined` may be left out.

/** JSON that a store keeps and gives back, without looking inside. Its strings may hold any code unit, `\0` too. */
export type StoredDocument = object;

/** Threads are per tenant: two tenants may use one id. */
export interface ThreadKey {
  readonly tenantId: string;
  readonly threadId: string;
}

/** A number that the store gives a record, greater than any that it gave before to a record of that kind. */
export interface Positioned {
  readonly position: number;
}

export interface PageQuery {
  readonly limit: number;
  /** The `position` of the previous page's last record. */
  readonly cursor?: number | undefined;
}

/** Its `position` is that of its latest execution. */
export interface ThreadRecord extends ThreadKey, Positioned {
  readonly owner?: string | undefined;
  readonly createdAt: number;
  /** When an execution on it last began or ended. */
  readonly updatedAt: number;
  /** The execution that is running or paused on it. */
  readonly activeExecutionId?: string | undefined;
  readonly turnCount: number;
}

export interface TurnRecord {
  /** From 1. */
  readonly number: number;
  readonly turn: StoredDocument;
}

export type ExecutionStatus = "running" | "paused" | "finished" | "failed" | "cancelled";

export interface NewExecution extends ThreadKey {
  readonly executionId: string;
  readonly owner?: string | undefined;
  /** The name of the workflow. */
  readonly workflow: string;
  readonly startedAt: number;
}

export interface ExecutionRecord extends NewExecution, Positioned {
  readonly status: ExecutionStatus;
  /** When it began, or last paused or ended. */
  readonly updatedAt: number;
  /** How many turns its thread had when it began. */
  readonly earlierTurns: number;
  /** What it last paused or ended with. It is absent while the execution runs. */
  readonly summary?: StoredDocument | undefined;
}

/** The right to write one execution's journal. */
export interface Lease {
  readonly executionId: string;
  /** Chosen by the holder, and never used twice. */
  readonly token: string;
}

export interface NewPause {
  readonly pauseId: string;
  /** The role whose members answer it. Without one, the execution's owner does. */
  readonly role?: string | undefined;
  readonly expiresAt?: number | undefined;
  readonly ask: StoredDocument;
}

export interface PauseRecord extends NewPause, ThreadKey, Positioned {
  readonly executionId: string;
  /** The execution's. */
  readonly owner?: string | undefined;
  /** Accepted, and not yet in the journal. */
  readonly decision?: StoredDocument | undefined;
}

/** How a commit gives its lease up. */
export type Release =
  /** The execution stays `running`, for any process to take at once. */
  | { readonly status: "running" }
  /** `wakeAt` is its earliest deadline. */
  | {
      readonly status: "paused";
      readonly at: number;
      readonly summary: StoredDocument;
      readonly wakeAt?: number | undefined;
    }
  /** Frees the thread, adds the turn to it, and removes the execution's pauses and any request to cancel it. */
  | {
      readonly status: "finished" | "failed" | "cancelled";
      readonly at: number;
      readonly summary: StoredDocument;
      readonly turn?: StoredDocument | undefined;
    };

/** All that an execution writes at one time. It takes effect whole, or not at all. */
export interface Commit {
  readonly lease: Lease;
  /** The journal's length before these entries. */
  readonly from: number;
  readonly entries: readonly StoredDocument[];
  /** Pauses to add. One that is already there is left as it is. */
  readonly opened?: readonly NewPause[] | undefined;
  /** The ids of pauses to remove, with their decisions. */
  readonly closed?: readonly string[] | undefined;
  /** Removes the request to cancel. */
  readonly takesCancel?: boolean | undefined;
  readonly release?: Release | undefined;
}

/** What has come for an execution from outside, and is not yet in its journal. */
export interface Inbox {
  readonly executionId: string;
  readonly isCancelRequested: boolean;
  readonly decisions: readonly { readonly pauseId: string; readonly decision: StoredDocument }[];
}

/** One model call. It holds nothing of what was said, and outlives its execution and its thread. */
export interface LedgerRecord {
  /** The same if the call is saved again. */
  readonly id: string;
  readonly tenantId: string;
  readonly executionId: string;
  readonly workflow: string;
  /** The day in UTC, as `2030-01-31`. */
  readonly day: string;
  readonly caller: string;
  readonly model: string;
  /** In billionths of a dollar; absent when the cost is unknown. */
  readonly nanoUsd?: number | undefined;
}

export interface LedgerTotal {
  readonly nanoUsd: number;
  readonly calls: number;
  readonly callsWithUnknownCost: number;
}

/** The most that may be spent by one tenant, or by all, over a range of days that includes both ends. */
export interface LedgerLimit {
  readonly tenantId?: string | undefined;
  readonly fromDay: string;
  readonly toDay: string;
  readonly maxNanoUsd: number;
}

/** Money that is set aside for a call in flight. */
export interface Reservation {
  /** That of the record which will replace it. */
  readonly id: string;
  readonly tenantId: string;
  readonly day: string;
  readonly nanoUsd: number;
  /** It lapses after so many milliseconds, by the store's own clock. */
  readonly holdMs: number;
}

/** What counts against a limit. */
export interface Standing {
  /** The known costs, and the reservations that have lapsed: their calls may well have been billed. */
  readonly spentNanoUsd: number;
  /** The other reservations. */
  readonly heldNanoUsd: number;
}
