import type { SpendRecord } from "@agboss/core";
import type { AgbossError } from "../errors/agboss-error.js";

/** What a run's model calls used and cost. */
export interface Spend {
  /** The sum over the calls whose cost is known. */
  readonly totalUsd: number;
  readonly calls: number;
  /** Calls that were aborted or cut, or whose provider reported no cost. They are not in `totalUsd`. */
  readonly callsWithUnknownCost: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly cacheReadTokens: number;
  readonly cacheWriteTokens: number;
  /** Dollars by model id. */
  readonly byModel: Readonly<Record<string, number>>;
  /** Dollars by an agent's name, or by any other caller's kind and name, as in `router:<name>` and `tool:<name>`. */
  readonly byCaller: Readonly<Record<string, number>>;
  readonly byCategory: Readonly<Record<string, number>>;
  /** Every call, in the order that they ended. */
  readonly trace: readonly SpendRecord[];
}

/** Something that a run waits to have approved or answered. */
export interface Pause {
  /** It is withheld from the thread's owner when a role answers; the role's channel and `app.pauses` have it. */
  readonly pauseId: string | undefined;
  readonly kind: "approval" | "question";
  /** The step that waits: an agent, or a pause. */
  readonly node: string;
  /** For an agent's call: the agent, and the name of the tool or pause that it called. */
  readonly agent: string | undefined;
  readonly tool: string | undefined;
  /** The call's arguments, or the question, with `***` for each sensitive field. */
  readonly args: Readonly<Record<string, unknown>>;
  /** The same in one line, safe to print. */
  readonly summary: string;
  /** The role that answers, if the owner does not. */
  readonly role: string | undefined;
  /** In ISO 8601. */
  readonly expiresAt: string | undefined;
}

/** How the undo of one step went. */
export interface Compensation {
  /** The step that was to be undone. */
  readonly node: string;
  /** Its idempotency key, after the run's id and a colon. */
  readonly key: string;
  /** The name of the undo. An action that only commits has none, and is listed only as `unknown`. */
  readonly undo: string | undefined;
  /** `unknown`: the step, or that tool call of an agent, never returned, or not what its undo needs. Check by hand. */
  readonly status: "done" | "failed" | "unknown";
  readonly error?: { readonly code: string; readonly message: string };
}

/** A summary that a run wrote. A thread's turns are numbered from 1. */
export interface Compacted {
  /** The name of the compaction. */
  readonly compaction: string;
  readonly fromTurn: number;
  readonly toTurn: number;
}

/** What a run has done, from its start and across its resumes. */
export interface RunReport {
  readonly executionId: string;
  readonly thread: string;
  /** The names of the nodes visited. The branches of a launch stand in listed or item order. */
  readonly path: readonly string[];
  readonly spend: Spend;
  /** What it waits for, oldest first. */
  readonly pauses: readonly Pause[];
  /** In the order that they ended. */
  readonly compensations: readonly Compensation[];
  /** Present if the run wrote summaries. */
  readonly compacted?: readonly Compacted[];
}

/** A run that reached a finish. */
export interface RunResult<Finish extends string = string, Output = unknown> extends RunReport {
  readonly status: "finished";
  /** The name of the finish. */
  readonly finish: Finish;
  readonly output: Output;
  readonly pause?: undefined;
}

/** A run that waits in the store, because none of its branches can go on without an answer. */
export interface PausedResult extends RunReport {
  readonly status: "paused";
  readonly finish?: undefined;
  readonly output?: undefined;
  /** The first of `pauses`. */
  readonly pause: Pause;
}

/** What `execute` and `resume` resolve to, whatever the start. */
export type ExecutionOutput = RunResult | PausedResult;

export interface CancelResult {
  /** False if the thread had no run. */
  readonly cancelled: boolean;
  /** Present only if the run was wound up by this call, and has undos that failed or are unknown. */
  readonly notUndone?: readonly Compensation[];
}

/** A run that `recover` took up and that failed, or that it `skipped` and left as it was. */
export interface RecoveryFailure {
  readonly executionId: string;
  readonly thread: string;
  readonly status: "failed" | "skipped";
  readonly error: AgbossError;
}
