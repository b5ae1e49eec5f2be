import type { Beginning, Cancellation, Failure, Outcome, Success } from "../effects/outcome.js";
import type { WorkflowPlan } from "../interpreter/frame.js";
import { known } from "../manifest/common.js";
import type { JournalEntry, StartedEntry } from "./entry.js";
import type { Retries } from "./retry.js";

// An interpreter in another process follows a journal by these. They hold no value, message or name of a person.

/** What one entry means to the interpreter. One without an outcome means nothing to it. */
export interface Fact {
  readonly index: number;
  readonly outcome?: Outcome;
  /** The entry that holds the outcome, if that is an earlier one. */
  readonly entry?: number;
}

/** How far such an interpreter has come. */
export interface Position {
  /** Changes with the flow, and with each retry. Facts of two versions do not mix. */
  readonly version: string;
  readonly length: number;
}

/** What it begins from. The first plan is the run's own. */
export interface Basis {
  readonly plans: readonly WorkflowPlan[];
  readonly beginning: Beginning;
}

/** How a run stands after a worker has seen to it. `length` is the journal's, and `facts` may be only some of it. */
export interface Report extends Position {
  readonly facts: readonly Fact[];
  readonly basis?: Basis | undefined;
  /** Its earliest deadline, and how far off that is by the app's clock. */
  readonly deadline?: { readonly at: number; readonly inMs: number } | undefined;
  /** Present once the store says that it has ended. */
  readonly end?: { readonly status: "finished" | "failed" | "cancelled"; readonly code?: string } | undefined;
}

/** Listed one by one, so that a new field of an entry stays behind until it is named here. */
const FIELDS = Object.keys({
  type: true,
  key: true,
  gave: true,
  length: true,
  routes: true,
  accepted: true,
  calls: true,
  invalid: true,
  opens: true,
  skipped: true,
  classes: true,
  late: true,
  drops: true,
} satisfies Record<keyof Success | keyof Failure | keyof Cancellation, true>);

export function factAt(journal: readonly JournalEntry[], { passed }: Retries, index: number): Fact {
  const written = known(journal[index], "an entry");
  const entry = written.type === "kept" ? known(journal[written.entry], "a kept entry") : written;
  const isOutcome = entry.type === "succeeded" || entry.type === "failed" || entry.type === "cancelled";
  if (!isOutcome || passed.has(index)) return { index };
  const outcome = Object.fromEntries(Object.entries(entry).filter(([field]) => FIELDS.includes(field)));
  return {
    index,
    outcome: outcome as unknown as Outcome,
    ...(written.type === "kept" && { entry: written.entry }),
  };
}

export function beginningOf({ start, lengths, maxSteps, undoWaitMs, forkedAt }: StartedEntry): Beginning {
  return { start, lengths, maxSteps, undoWaitMs, ...(forkedAt && { forkedAt }) };
}
