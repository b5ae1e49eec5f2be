// What clients, workers and the workflow agree on. Runs in flight outlive a release, so none of it may change.

export interface RunInput {
  readonly executionId: string;
  /** How long a worker may be silent before its steps go to another. */
  readonly heartbeatMs: number;
  /** No effect that is open can have been begun. */
  readonly isClean: boolean;
  /** It was cancelled through Temporal, and no worker has stored that yet. */
  readonly cancels?: boolean;
}

/** The update that says an answer is in the store, and the signal for any other news. Neither carries anything. */
export const ANSWERED = "agboss.answered";
export const WAKE = "agboss.wake";
/** The activity that performs nothing, and takes the store's news. Every other has the name of its node. */
export const CATCH_UP = "agboss.catch-up";
