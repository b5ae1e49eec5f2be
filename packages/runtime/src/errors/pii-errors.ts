import { type StepErrorOptions, StepFailedError } from "./step-errors.js";

export interface PiiRefusedOptions extends StepErrorOptions {
  readonly kind?: string;
}

/** A node's input or answer holds a value that is blocked. Its message is the refusal, and never has the value. */
export class PiiRefusedError extends StepFailedError {
  override name = "PiiRefusedError";
  /** A `PiiKind`, a detector's label or a field's name. An error that another process recorded has none. */
  readonly kind: string | undefined;

  constructor(
    readonly refusal: string,
    options: PiiRefusedOptions = {},
  ) {
    super(refusal, options, "pii.refused");
    this.kind = options.kind;
  }
}

/** A policy's code or model failed, so the text went no further. */
export class PiiDetectionFailedError extends StepFailedError {
  override name = "PiiDetectionFailedError";

  constructor(message: string, options?: StepErrorOptions) {
    super(message, options, "pii.detection-failed");
  }
}
