/** It stands for the turns `from` to `through`, by their numbers. */
export interface TurnSummary {
  readonly compaction: string;
  readonly from: number;
  readonly through: number;
  readonly text: string;
}

/** A call and its result are one record, so nothing can part them. */
export interface RememberedCall {
  readonly agent: string;
  /** Neighbours with the same number were asked for in one reply. */
  readonly round: number;
  readonly name: string;
  readonly arguments: string;
  readonly result: string;
}

/** A strategy's `updateMemory` has taken every turn up to `through`. */
export interface Handover {
  readonly strategy: string;
  readonly through: number;
}

/** What a run adds to its thread's memory. It is stored once, in that run's turn. */
export interface TurnMemory {
  readonly summaries?: readonly TurnSummary[];
  readonly calls?: readonly RememberedCall[];
  readonly handovers?: readonly Handover[];
}
