import { AgbossError } from "./agboss-error.js";

/** A broken rule. It has a place if the compiler found it. */
export interface Violation {
  readonly code: string;
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

/** The app cannot be assembled. Its `code` is that of the first violation. */
export class GraphRuleError extends AgbossError {
  override name = "GraphRuleError";

  constructor(readonly violations: readonly Violation[]) {
    const lines = violations.map(({ code, message, file, line = 1, column = 1 }) =>
      file === undefined ? `[${code}] ${message}` : `${file}:${line}:${column} [${code}] ${message}`,
    );
    super(violations[0]?.code ?? "app.invalid", lines.join("\n"));
  }
}

/** `app.cancel` was called, or the caller's signal was aborted; then its reason is the `cause`. */
export class WorkflowCancelledError extends AgbossError {
  override name = "WorkflowCancelledError";

  constructor(message = "The run was cancelled.", options?: { readonly cause?: unknown }) {
    super("workflow.cancelled", message, options);
  }
}

export class ThreadOwnerError extends AgbossError {
  override name = "ThreadOwnerError";

  constructor(thread: string) {
    super("run.thread-owner", `The thread "${thread}" belongs to another owner.`);
  }
}

export class ThreadBusyError extends AgbossError {
  override name = "ThreadBusyError";

  constructor(thread: string) {
    super(
      "run.thread-busy",
      `The thread "${thread}" already has a run. Wait for it, resume it or cancel it; if its process died, recover it.`,
    );
  }
}

/** Today's code would not have made the run's journal. The run is left as it is. */
export class IncompatibleVersionError extends AgbossError {
  override name = "IncompatibleVersionError";

  constructor(
    executionId: string,
    readonly reason: string,
    advice = "Finish it with the version that began it, or cancel it.",
  ) {
    super(
      "run.incompatible-version",
      `The run ${executionId} cannot go on under this code: ${reason}. ${advice}`,
    );
  }
}

export class ApplicationStoppingError extends AgbossError {
  override name = "ApplicationStoppingError";

  constructor(message = "The app is closing, and takes no new runs.") {
    super("app.stopping", message);
  }
}

export class ExecutionContextUnavailableError extends AgbossError {
  override name = "ExecutionContextUnavailableError";

  constructor(message: string) {
    super("context.unavailable", message);
  }
}
