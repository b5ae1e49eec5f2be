import { type StepErrorOptions, StepFailedError } from "./step-errors.js";

export interface GuardrailBlock {
  /** The guardrail's name. */
  readonly guard: string;
  readonly refusal: string;
  /** The visit that was blocked, as events name it in `step`. */
  readonly key: string;
  readonly probability: number;
  readonly threshold: number;
}

/** A guardrail stopped a node's input or an agent's answer. The message is its refusal, which a side path can pass on. */
export class GuardrailBlockedError extends StepFailedError implements GuardrailBlock {
  override name = "GuardrailBlockedError";
  readonly guard: string;
  readonly refusal: string;
  readonly key: string;
  readonly probability: number;
  readonly threshold: number;

  constructor(block: GuardrailBlock, options?: StepErrorOptions) {
    super(block.refusal, options, "guardrail.blocked");
    this.guard = block.guard;
    this.refusal = block.refusal;
    this.key = block.key;
    this.probability = block.probability;
    this.threshold = block.threshold;
  }
}

/** A guardrail could not check a text, which therefore did not pass. */
export class GuardFailedError extends StepFailedError {
  override name = "GuardFailedError";

  constructor(message: string, options?: StepErrorOptions) {
    super(message, options, "step.guard");
  }
}
