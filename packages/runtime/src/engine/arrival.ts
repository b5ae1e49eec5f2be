import type { CancelledEntry, FailedEntry, KeptEntry, SucceededEntry } from "@agboss/core";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import { WorkflowCancelledError } from "../errors/app-errors.js";
import type { Attempt } from "./attempt.js";
import { recordOf } from "./recorded-errors.js";
import type { Run } from "./run.js";

/** An outcome on its way to the journal. The error itself stays in memory, for the caller. */
export interface Arrival<From extends Attempt = Attempt> {
  readonly entry: SucceededEntry | FailedEntry | CancelledEntry | KeptEntry;
  readonly open?: From;
  readonly error?: AgbossError;
}

export function failureOf<From extends Attempt>(open: From, thrown: unknown): Arrival<From> {
  const error = thrown instanceof AgbossError ? thrown : internalError(thrown);
  return {
    entry: { type: "failed", key: open.effect.key, ...describe(open.run, error), ...open.failure },
    open,
    error,
  };
}

/** For an effect that was told to stop before any process had begun it. */
export function neverBegun<From extends Attempt>(open: From): Arrival<From> {
  return failureOf(open, new WorkflowCancelledError("The step was stopped before it began."));
}

/** Unless it `drops` the run, a handler in the flow may take the error. */
export function cancellationOf(run: Run, error: AgbossError, drops: boolean): Arrival<never> {
  return { entry: { type: "cancelled", ...describe(run, error), ...(drops && { drops }) }, error };
}

export function internalError(cause: unknown): AgbossError {
  return new AgbossError("run.internal", `agboss itself failed: ${messageOf(cause)}`, { cause });
}

/** What an effect is aborted with, other than for a cancel. */
export function notNeeded(): DOMException {
  return new DOMException("The run no longer needs this step.", "AbortError");
}

function describe({ app }: Run, error: AgbossError): Pick<FailedEntry, "classes" | "error"> {
  return { classes: app.errors.classesOf(error), error: recordOf(error) };
}
