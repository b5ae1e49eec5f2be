import type { AnyClass } from "../authoring/class.js";
import type { Provider } from "../authoring/injection.js";
import type { Duration } from "../units/units.js";
import type { RunResult } from "./result.js";
import type { WorkflowDescription } from "./workflow-of.js";

export interface AppOptions {
  /** Added to the app's own. A class replaces the listed ones that share its contract, and a value its token's. */
  readonly providers?: readonly Provider[];
  /** Where the model's variables are read; `process.env` by default. */
  readonly processEnv?: Readonly<Record<string, string | undefined>>;
}

export interface ExecuteOptions {
  /** The conversation to continue, or to begin. Without it, the run gets a new one. */
  readonly thread?: string | undefined;
  /** Whom a new thread belongs to. Later runs on it have to name the same owner. */
  readonly owner?: string | undefined;
  /** Handlers read it as `ctx.run.metadata`. */
  readonly metadata?: Readonly<Record<string, string>> | undefined;
  /** Handlers read it as `ctx.executionContext`. It is never stored or sent anywhere. */
  readonly executionContext?: unknown;
  /** Aborting it fails the step in progress with `WorkflowCancelledError`. */
  readonly signal?: AbortSignal | undefined;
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
    : RunResult;

export interface App {
  /** The workflows that `execute` can start. */
  readonly workflows: readonly WorkflowDescription[];

  /**
   * Runs the workflow that begins at this start. Invalid input rejects with `DtoValidationError` before any node
   * runs. A run that fails rejects with an `AgbossError` that carries its ids, path and spend.
   */
  execute<Start>(
    start: AnyClass<Start>,
    input: NoInfer<StartInput<Start>>,
    options?: ExecuteOptions,
  ): Promise<StartResult<Start>>;

  /** Refuses new runs, waits for those in flight (25 seconds by default), aborts the rest, and calls the hooks. */
  close(options?: { readonly timeout?: Duration }): Promise<void>;
}
