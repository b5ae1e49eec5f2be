/** The control facts of an effect that worked. The interpreter decides on these alone. */
export interface Success {
  readonly type: "succeeded";
  readonly key: string;
  /** The label of the shape returned. Absent when the effect gave no value. */
  readonly gave?: string;
  /** The length of a list returned. */
  readonly length?: number;
  /** The names of the routes chosen. */
  readonly routes?: readonly string[];
  /** Whether a vote counts. */
  readonly accepted?: boolean;
  /** For a model's reply that is no answer yet. */
  readonly calls?: {
    readonly indexes: readonly number[];
    /** Those of them that may have to be approved or answered. */
    readonly gated?: readonly number[];
    /** The limit in force for the visit. */
    readonly limit: number;
  };
  /** For a model's reply that tried to answer and did not fit. */
  readonly invalid?: true;
  /** For an ask: the pause that it opens. */
  readonly opens?: "approval" | "question";
  /** For a call whose tool was never entered. */
  readonly skipped?: true;
}

/**
 * For each error in the chain of causes, outermost first: the handler classes that it is an instance of,
 * nearest first, leaving out `Error`.
 */
export type ErrorClasses = readonly (readonly string[])[];

export interface Failure {
  readonly type: "failed";
  readonly key: string;
  readonly classes: ErrorClasses;
  /** For an action with an undo that timed out, or gave a misfit: what it returned after all, if that is known. */
  readonly late?: Pick<Success, "gave" | "length"> | "unknown";
}

/** The run was cancelled: whatever it waits for is aborted, and fails with this. */
export interface Cancellation {
  readonly type: "cancelled";
  /** It was paused, so no handler takes the cancel. */
  readonly drops?: true;
  readonly classes: ErrorClasses;
}

export type Outcome = Success | Failure | Cancellation;

/** What a run begins with. Its value is always the journal's first entry. */
export interface Beginning {
  /** The name of the start node. */
  readonly start: string;
  /** The length of each list in the input, by field; the key is empty if the input itself is one. */
  readonly lengths: Readonly<Record<string, number>>;
  /** The step limits in force, by workflow name. */
  readonly maxSteps: Readonly<Record<string, number>>;
  /** How long an undo waits for the steps that were aborted in flight. */
  readonly undoWaitMs: number;
  /** For a fork: the place of its first own entry, after those of any forks that it was copied from. */
  readonly forkedAt?: readonly number[] | undefined;
}

/** What `Success.gave` holds for a value that has no DTO: a `@WorkflowAction`'s, or a strategy's. */
export const UNTYPED = "value";
