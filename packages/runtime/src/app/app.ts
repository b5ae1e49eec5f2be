import type { AnyClass } from "../authoring/class.js";
import type { HealthReport } from "../authoring/health.js";
import type { Provider } from "../authoring/injection.js";
import type { RunEvent } from "../events/run-event.js";
import type { Duration } from "../units/units.js";
import type {
  Answer,
  CancelOptions,
  ExecuteOptions,
  ResumeOptions,
  RetryOptions,
  WatchOptions,
} from "./call-options.js";
import type { Knowledge } from "./knowledge.js";
import type { CancelResult, PausedResult, RecoveryFailure, RunResult } from "./result.js";
import type { Pauses, Runs, Threads } from "./views/views.js";
import type { WorkflowDescription } from "./workflow-of.js";

export interface AppOptions {
  /**
   * Added to the app's own. A class replaces the listed ones that share its contract, a value its token's, and a
   * store the listed store.
   */
  readonly providers?: readonly Provider[];
  /** The environment's name; `dev` by default. */
  readonly env?: string | undefined;
  /** The profile's name; by default `base`, which is none. */
  readonly profile?: string | undefined;
  /** Where the variables of the environment, the models and MCP servers are read; `process.env` by default. */
  readonly processEnv?: Readonly<Record<string, string | undefined>>;
  /** Looks every second for runs whose process died or whose deadline has passed, and continues them. */
  readonly recover?: boolean;
  /** How long an undo waits for a step that was aborted in flight; 10 seconds by default. */
  readonly undoWait?: Duration;
}

/** From the generated types, or else from a `declare readonly input` on the start. */
export type StartInput<Start> = Start extends { readonly "~agboss": { readonly input: infer Input } }
  ? Input
  : Start extends { readonly input: infer Input }
    ? Input
    : unknown;

/** A start from another package has `"~agboss.here"` too, if a workflow of this project begins with it. */
export type StartResult<Start> = Start extends { readonly "~agboss.here": { readonly result: infer Result } }
  ? Result
  : Start extends { readonly "~agboss": { readonly result: infer Result } }
    ? Result
    : RunResult | PausedResult;

export interface App {
  /** The workflows that `execute` can start. */
  readonly workflows: readonly WorkflowDescription[];
  readonly threads: Threads;
  readonly pauses: Pauses;
  readonly runs: Runs;
  readonly knowledge: Knowledge;

  /**
   * Runs the workflow that begins at this start. Invalid input rejects with `DtoValidationError` before any node
   * runs. A run that fails rejects with an `AgbossError` that carries its ids, path, spend and compensations.
   */
  execute<Start>(
    start: AnyClass<Start>,
    input: NoInfer<StartInput<Start>>,
    options?: ExecuteOptions,
  ): Promise<StartResult<Start>>;

  /**
   * `execute`, as events; the last is the result, finished or paused. A run that fails gives `run-failed`, and then
   * throws its error. The run starts at once, and goes on if the reader is slow or leaves.
   */
  stream<Start>(
    start: AnyClass<Start>,
    input: NoInfer<StartInput<Start>>,
    options?: ExecuteOptions,
  ): AsyncIterableIterator<RunEvent<StartResult<Start>>>;

  /** The events of the thread's latest run, or of the cursor's, across pauses and processes, until that run ends. */
  watch(thread: string, options?: WatchOptions): AsyncIterableIterator<RunEvent>;

  /**
   * Answers a pause of the thread's run, and resolves when that run next finishes or pauses, in whichever process.
   * The answer is stored before anything runs. One that is refused leaves the pause open.
   */
  resume(thread: string, answer: Answer, options?: ResumeOptions): Promise<RunResult | PausedResult>;

  /**
   * Tells the thread's run to stop, wherever it is running; its flow may catch that. A paused run is dropped, and
   * undone before this resolves. `cancelled` is false if the thread has no run.
   */
  cancel(thread: string, options?: CancelOptions): Promise<CancelResult>;

  /** Continues a failed run from what failed, unless it was undone. Its finished steps do not run again. */
  retry(executionId: string, options?: RetryOptions): Promise<RunResult | PausedResult>;

  /** Continues the runs whose process died or closed, and the paused ones whose deadline has passed. */
  recover(): Promise<(RunResult | PausedResult | RecoveryFailure)[]>;

  /** Whether this process is sound: not closing, and still recovering runs if it should. It does no I/O, and never rejects. */
  checkLiveness(): Promise<HealthReport>;

  /** Liveness, with the store, the models' circuits and the application's `healthChecks`. It never rejects. */
  checkReadiness(): Promise<HealthReport>;

  /**
   * Refuses new work, and waits for the runs in flight (`shutdownTimeout`, or else 25 seconds). It aborts the rest,
   * leaves them in the store for `recover`, and calls the hooks.
   */
  close(options?: { readonly timeout?: Duration }): Promise<void>;
}
