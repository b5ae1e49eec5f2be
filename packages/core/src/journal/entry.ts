import type { Beginning, Cancellation, Failure, Success } from "../effects/outcome.js";

/** The version of the entries below. */
export const JOURNAL_FORMAT = 1;

/** One model call's usage. A figure is absent when the provider did not report it; it is never guessed. */
export interface SpendRecord {
  readonly caller: string;
  readonly category:
    "agents" | "routing" | "review" | "guards" | "compaction" | "approvals" | "retrieval" | "tools";
  /** The one that was called, after any replacement or fallback. */
  readonly model: string;
  /** The provider's name. A scripted model has none. */
  readonly provider?: string;
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly cacheReadTokens?: number;
  readonly cacheWriteTokens?: number;
  readonly costUsd?: number;
  readonly costSource?: "api" | "price-table" | "tool";
  /** What was set aside for it. If its cost is unknown, limits count this instead. */
  readonly reservedUsd?: number;
  /** Its id in the ledger, if it got there before the journal did. */
  readonly ledgerId?: string;
}

export interface RecordedError {
  readonly code: string;
  readonly message: string;
  readonly node?: string;
  /** The further fields of its class, which it is revived with. */
  readonly details?: Readonly<Record<string, unknown>>;
}

/** The caller's part of a run, which its resumes keep. */
export interface RunValues {
  readonly metadata?: Readonly<Record<string, string>>;
  /** The weight, and the fields of the application's `tenantContext`. */
  readonly tenant?: Readonly<Record<string, unknown>>;
  /** The fields of the application's `executionContext` class. */
  readonly execution?: Readonly<Record<string, unknown>>;
}

/** What each budget allows a run, in dollars, by the budget's name. */
export type MaxSpend = Readonly<Record<string, number>>;

/** Where a fork came from. */
export interface ForkOrigin {
  readonly executionId: string;
  readonly step: string;
  /** How many turns that run's thread had before it, and those of them that the fork reads. */
  readonly memory?: {
    readonly length: number;
    readonly turns: readonly { readonly number: number; readonly turn: object }[];
  };
}

export interface StartedEntry extends Beginning, RunValues {
  readonly type: "started";
  readonly format: typeof JOURNAL_FORMAT;
  readonly workflow: string;
  readonly version: string;
  readonly maxSpend?: MaxSpend;
  readonly forkedFrom?: ForkOrigin;
  readonly value: unknown;
}

export interface SucceededEntry extends Success {
  readonly value?: unknown;
  readonly spend?: readonly SpendRecord[];
  /** For an answer that may be sent back: the model's message, which the conversation then goes on from. */
  readonly message?: unknown;
  /** Who answered a pause. */
  readonly by?: string;
}

export interface FailedEntry extends Failure {
  readonly error: RecordedError;
  readonly spend?: readonly SpendRecord[];
  /** What a `late` action returned. */
  readonly value?: unknown;
  /** The entries that made it certain. A retry does their effects again too. */
  readonly causes?: readonly number[];
}

export interface CancelledEntry extends Cancellation {
  readonly error: RecordedError;
}

/** An effect that the interpreter gave up on. It is kept for its model calls' spend, and is no outcome. */
export interface AbortedEntry {
  readonly type: "aborted";
  readonly key: string;
  readonly spend: readonly SpendRecord[];
}

/** A failed run was taken up again. Replay passes over the entries named. */
export interface RetriedEntry {
  readonly type: "retried";
  /** Their effects are done again. */
  readonly voids: readonly number[];
  /** They stand, but followed from a voided one. Each counts again, by a `kept` entry, once it is asked for. */
  readonly defers: readonly number[];
  readonly maxSpend?: MaxSpend;
}

export interface KeptEntry {
  readonly type: "kept";
  readonly key: string;
  readonly entry: number;
}

/** An entry on its way to the journal. */
export type NewEntry =
  StartedEntry | SucceededEntry | FailedEntry | CancelledEntry | AbortedEntry | RetriedEntry | KeptEntry;

/**
 * A run's journal is a list of these, append-only, beginning with `started`. Each value stands in it once.
 * Feeding its outcomes to a new interpreter, in order, asks for the same effects again.
 */
export type JournalEntry = NewEntry & {
  /** In milliseconds since 1970. */
  readonly at: number;
};
