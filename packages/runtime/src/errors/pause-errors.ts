import type { PausedResult, RunResult } from "../app/result.js";
import { AgbossError } from "./agboss-error.js";
import { type StepErrorOptions, StepFailedError } from "./step-errors.js";

/** There is nothing to answer. With the code `pause.already-answered`, another answer came first. */
export class NotPausedError extends AgbossError {
  override name = "NotPausedError";

  constructor(message: string, code = "run.not-paused") {
    super(code, message);
  }
}

/** The tenant has no such thread. */
export class UnknownThreadError extends NotPausedError {
  override name = "UnknownThreadError";

  constructor(thread: string) {
    super(`There is no thread "${thread}" in this store and tenant.`, "run.unknown-thread");
  }
}

export class UnknownPauseError extends AgbossError {
  override name = "UnknownPauseError";

  constructor(message: string) {
    super("pause.unknown", message);
  }
}

/** A pause's step fails with it when `expiresAfter` has passed, and `app.resume` rejects with it for a late answer. */
export class PauseExpiredError extends StepFailedError {
  override name = "PauseExpiredError";
  /** Where the run went instead, if the late answer woke it and it did not fail. */
  declare readonly result?: RunResult | PausedResult;

  constructor(message: string, options?: StepErrorOptions) {
    super(message, options, "pause.expired");
  }
}

/** The pause stays open. */
export class UninterpretableReplyError extends AgbossError {
  override name = "UninterpretableReplyError";

  constructor(
    readonly reason: string,
    options?: { readonly cause?: unknown },
  ) {
    super(
      "pause.uninterpretable-reply",
      `The reply was not understood, so the pause stays open: ${reason}`,
      options,
    );
  }
}

/** The pause stays open. */
export class ReplyInterpreterMissingError extends AgbossError {
  override name = "ReplyInterpreterMissingError";

  constructor(message: string) {
    super("pause.no-reply-interpreter", message);
  }
}
