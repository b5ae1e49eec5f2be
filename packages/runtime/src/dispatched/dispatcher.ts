import { InjectionToken } from "../authoring/injection.js";
import type { Rested } from "../runs/outcome.js";
import type { Runner } from "../runs/runner.js";
import type { ExecutionRecord, NewExecution } from "../store/records.js";

/** What the store has for a run that its orchestrator may not know of. */
export type News = "begun" | "answered" | "other";

export interface WorkerOptions {
  /** The most steps that this worker has in progress; 1,000 by default. */
  readonly maxConcurrentSteps?: number | undefined;
}

export interface RunningWorker {
  /** Resolves when the app has closed, and rejects if the worker fails first. */
  readonly stopped: Promise<void>;
}

/** What an orchestrator is doing for a run. */
export interface Workload {
  /** It has news that it has not acted on. */
  readonly isDeciding: boolean;
  /** The assignments that it waits for, without those that are `refused`: a worker could not begin them. */
  readonly assigned: number;
  readonly refused: number;
}

/** An engine outside this process. The app's calls write to the store as ever, and then hand the run to it. */
export interface Dispatcher {
  /** Throws, before anything is stored, unless a worker could take a run up now. The signal ends a wait for one. */
  admit(executionContext: unknown, signal?: AbortSignal): Promise<void>;
  wake(run: NewExecution, news: News): Promise<void>;
  /** Waits for the run's next rest. Aborting the signal cancels it. */
  follow(run: NewExecution, signal: AbortSignal | undefined): Promise<Rested>;
  /** Sees that a run which is due is in hand. Gives false if it already was. */
  revive(record: ExecutionRecord): Promise<boolean>;
  /** Gives nothing if the run is in no orchestrator's hands. */
  workOf(executionId: string): Promise<Workload | undefined>;
  /** Makes this process a worker too, until the app closes. */
  work(options: WorkerOptions): Promise<RunningWorker>;
  /** Throws if the engine cannot be reached. */
  ping(): Promise<void>;
  /** The app has begun to close: no more work is taken. */
  drain(): void;
  /** The time for that is up. */
  halt(): void;
  close(): Promise<void>;
}

export type OpenDispatcher = (runner: Runner) => Promise<Dispatcher | undefined>;

/** Its value is called once, when an app starts. */
export const DISPATCHER = new InjectionToken<OpenDispatcher>("the engine");
