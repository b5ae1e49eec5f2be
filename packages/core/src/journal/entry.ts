import type { Beginning, Cancellation, Failure, Success } from "../effects/outcome.js";

/** The version of the entries below. */
export const JOURNAL_FORMAT = 1;

/** One model call's usage. A figure is absent when the provider did not report it; it is never guessed. */
export interface SpendRecord {
  readonly caller: string;
  readonly category: "agents" | "routing" | "review";
  readonly model: string;
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly cacheReadTokens?: number;
  readonly costUsd?: number;
  readonly costSource?: "api" | "price-table";
}

export interface RecordedError {
  readonly code: string;
  readonly message: string;
}

export interface StartedEntry extends Beginning {
  readonly type: "started";
  readonly format: typeof JOURNAL_FORMAT;
  readonly workflow: string;
  readonly version: string;
  readonly value: unknown;
}

export interface SucceededEntry extends Success {
  readonly value?: unknown;
  readonly spend?: SpendRecord;
}

export interface FailedEntry extends Failure {
  readonly error: RecordedError;
  readonly spend?: SpendRecord;
}

export interface CancelledEntry extends Cancellation {
  readonly error: RecordedError;
}

/** A model call that the interpreter gave up on. It is kept for its spend, and is no outcome. */
export interface AbortedEntry {
  readonly type: "aborted";
  readonly key: string;
  readonly spend: SpendRecord;
}

/**
 * A run's journal is a list of these, append-only, beginning with `started`. Each value stands in it once.
 * Feeding its outcomes to a new interpreter, in order, asks for the same effects again.
 */
export type JournalEntry = StartedEntry | SucceededEntry | FailedEntry | CancelledEntry | AbortedEntry;
