import type { Duration } from "../units/units.js";
import type { AnyClass } from "./class.js";
import type { RetryPolicy } from "./retry-policy.js";

export interface Named {
  /** Keys journals and traces. In a workflow written as paths it is kebab-case and ends with the kind. */
  readonly name: string;
  /** What a router's model reads about this node. */
  readonly description?: string;
}

export interface Revisited {
  /** A further visit fails with `VisitsLimitExceededError` before it does anything. Every loop needs one. */
  readonly maxVisits?: number;
}

export interface Undoable {
  /** The action or workflow that undoes this step, if the run ends without a finish. */
  readonly compensate?: AnyClass;
  /** The action after which the undo is no longer owed. Without it, the run's finish commits. */
  readonly committedBy?: AnyClass;
}

export interface Attempted {
  /** For each try. Then its signal aborts, and it fails with a `StepTimeoutError` as the cause. */
  readonly timeout?: Duration;
  /** Every try has the same idempotency key. */
  readonly retry?: RetryPolicy;
}

export interface UnderPolicies {
  /** `@PiiPolicy` classes, besides those of the application and the workflows around it. */
  readonly piiPolicies?: readonly AnyClass[];
  /** Those of theirs that do not hold for its model. Events and telemetry stay masked. */
  readonly excludePiiPolicies?: readonly AnyClass[];
}
