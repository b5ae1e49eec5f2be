import type { AnyClass } from "../../authoring/class.js";
import type { ExecutionStatus } from "../../store/records.js";
import type { Duration } from "../../units/units.js";
import type { Tenant } from "../call-options.js";
import type { Compensation, Pause, PausedResult, RunResult, Spend } from "../result.js";
import type { ForkOptions, ForkPlan } from "./fork.js";

// What the store shows of threads, pauses and runs. Times are in ISO 8601.

export interface ViewOptions {
  /** Without it, `threads` and `pauses` show only what has no owner. */
  readonly owner?: string | undefined;
  readonly tenant?: Tenant | undefined;
}

export interface PageOptions extends ViewOptions {
  /** 50 by default, and 1,000 at most. */
  readonly limit?: number | undefined;
  /** The `next` of the page before. */
  readonly cursor?: string | undefined;
}

export interface Page<Item> {
  readonly items: readonly Item[];
  /** Absent on the last page. */
  readonly next: string | undefined;
}

export interface ThreadSummary {
  readonly thread: string;
  readonly owner: string | undefined;
  readonly createdAt: string;
  readonly updatedAt: string;
  /** The run that is running or paused on it. */
  readonly activeExecutionId: string | undefined;
  readonly turnCount: number;
}

/** A finished run of a thread. */
export interface ThreadTurn {
  readonly executionId: string;
  readonly start: string;
  readonly input: unknown;
  readonly finish: string;
  readonly output: unknown;
  readonly finishedAt: string;
}

export interface Thread extends ThreadSummary {
  /** The latest turns, oldest first. */
  readonly turns: readonly ThreadTurn[];
  /** The cursor for the turns before those. */
  readonly next: string | undefined;
  /** The turn that is under way. */
  readonly active:
    | {
        readonly executionId: string;
        readonly status: "running" | "paused";
        readonly start: string;
        readonly input: unknown;
        readonly pauses: readonly Pause[];
      }
    | undefined;
}

export interface Threads {
  /** One owner's threads, the one with the latest run first. */
  list(options?: PageOptions): Promise<Page<ThreadSummary>>;
  get(thread: string, options?: PageOptions): Promise<Thread | undefined>;
  /** Erases a thread with its turns and runs. A paused run is cancelled first; a running one is `ThreadBusyError`. */
  delete(thread: string, options?: ViewOptions): Promise<{ readonly deleted: boolean }>;
}

export interface OpenPause extends Pause {
  readonly pauseId: string;
  readonly thread: string;
  readonly executionId: string;
  readonly owner: string | undefined;
  readonly askedAt: string;
}

export interface Pauses {
  /** What one owner, or one role, has to answer, oldest first. A role goes by its class or its name. */
  list(
    options?: PageOptions & {
      readonly role?: AnyClass | string | undefined;
      readonly thread?: string | undefined;
    },
  ): Promise<Page<OpenPause>>;
}

export interface RunSummary {
  readonly executionId: string;
  readonly thread: string;
  readonly owner: string | undefined;
  readonly workflow: string;
  /** A run whose process died is `running` until it is recovered. */
  readonly status: ExecutionStatus;
  readonly startedAt: string;
  /** When it began, or last paused or ended. */
  readonly updatedAt: string;
  readonly finish: string | undefined;
  readonly error: { readonly code: string; readonly message: string } | undefined;
  readonly compensations: readonly Compensation[];
}

/** One entry of a run's journal, without its values. */
export interface TimelineEntry {
  readonly at: string;
  readonly type: "started" | "succeeded" | "failed" | "cancelled" | "aborted" | "retried";
  /** The effect, such as `charge-action:7` or `support-agent@2.0`; for `started`, the start. */
  readonly key: string | undefined;
  /** What came of it, in a few words: the shape given, the route, the tools called, the decision or the error. */
  readonly detail: string;
  /** Who answered a pause. */
  readonly by: string | undefined;
  readonly costUsd: number | undefined;
}

export interface RunDetails extends RunSummary {
  readonly version: string;
  readonly metadata: Readonly<Record<string, string>>;
  readonly spend: Spend;
  readonly pauses: readonly OpenPause[];
  readonly timeline: readonly TimelineEntry[];
  /** For a fork: its origin, and how many entries after the first of its timeline are copies. */
  readonly forkedFrom?: { readonly executionId: string; readonly step: string; readonly reused: number };
}

/** An operator's view of a tenant: it shows every owner's runs, unless `owner` narrows it. */
export interface Runs {
  /** Newest first. */
  list(
    options?: PageOptions & {
      readonly thread?: string | undefined;
      readonly status?: ExecutionStatus | undefined;
    },
  ): Promise<Page<RunSummary>>;
  get(executionId: string, options?: ViewOptions): Promise<RunDetails | undefined>;
  /** What `fork` would do under today's code. It runs nothing and stores nothing. */
  planFork(executionId: string, step: string, options?: ViewOptions): Promise<ForkPlan>;
  /**
   * Begins a run on a new thread, for the same owner, which reuses all that came before `step`: a key of the timeline.
   * That step and what follows really run. It resolves and rejects as `execute` does.
   */
  fork(executionId: string, step: string, options?: ForkOptions): Promise<RunResult | PausedResult>;
  /**
   * Erases the runs that ended longer ago than that, in every tenant unless one is named. Threads keep their turns,
   * unless `threads` also erases those that have been idle for as long.
   */
  prune(options: {
    readonly olderThan: Duration;
    readonly tenant?: Tenant | undefined;
    readonly threads?: boolean | undefined;
  }): Promise<{ readonly runs: number; readonly threads: number }>;
}
