import { type FailedEntry, type RecordedError, resolve, type StartedEntry, voidsFor } from "@agboss/core";
import type { Compensation } from "../app/result.js";
import type { AgbossError } from "../errors/agboss-error.js";
import type { TurnMemory } from "../memory/records.js";
import { memoryLeftBy } from "../memory/written.js";
import type { Echo } from "../pii/rule.js";
import type { Release } from "../store/records.js";
import { recordOf } from "./recorded-errors.js";
import type { RunState } from "./run-state.js";

/** What the store says of a run at rest, so that it can be shown without its code. */
export interface Summary {
  readonly finish?: string;
  readonly error?: RecordedError;
  /** The entry of the failure that ended it. */
  readonly failure?: number;
  /** Steps that a retry would build on have been undone. */
  readonly isUndone?: boolean;
  /** For a paused run: whether dropping it has something to undo. */
  readonly owesUndo?: boolean;
  /** For a paused run: what it owes after that many entries. The journal alone does not say which steps had an undo. */
  readonly owed?: { readonly entries: number; readonly steps: readonly Omit<Compensation, "status">[] };
  readonly compensations: readonly Compensation[];
}

/** A finished run, as its thread keeps it. */
export interface StoredTurn {
  readonly executionId: string;
  readonly start: string;
  readonly input: unknown;
  readonly finish: string;
  readonly output: unknown;
  readonly at: number;
  readonly memory?: TurnMemory;
  /** The values of masked fields that stand in it, which a later run could not tell from other text. */
  readonly echoes?: readonly Echo[];
}

const BLOCKS = ["guardrail.blocked", "step.guard"];

/** How a run that has ended or paused, or that agboss itself has `broken` off, gives its lease up. */
export function releaseOf(state: RunState, broken?: AgbossError): Release {
  const { run, interpreter } = state;
  const { journal, executionId } = run;
  const { end } = interpreter;
  const at = run.app.now();
  const compensations = compensationsOf(state);
  const summary = (rest: Omit<Summary, "compensations">): Summary => ({ ...rest, compensations });
  if (broken) return { status: "failed", at, summary: summary({ error: recordOf(broken) }) };
  if (!end) {
    return {
      status: "paused",
      at,
      wakeAt: state.nextDeadline,
      summary: summary({
        owesUndo: interpreter.owesUndo,
        owed: { entries: journal.length, steps: interpreter.owed },
      }),
    };
  }
  if (end.status === "finished") {
    const { start, value: input } = journal[0] as StartedEntry;
    const { finish } = end;
    const plain: StoredTurn = {
      executionId,
      start,
      input,
      finish,
      output: resolve(journal, end.output),
      at,
      ...memoryLeftBy(run),
    };
    const turn = run.app.privacy?.withEchoes(run, plain) ?? plain;
    return { status: "finished", at, summary: summary({ finish }), ...(!wasBlocked(state) && { turn }) };
  }
  const failure = journal[end.entry];
  const [firstVoid = 0] = voidsFor(journal, end.entry);
  const isUndone = interpreter.compensations.some(
    ({ status, entry }) => status !== "unknown" && entry >= firstVoid,
  );
  return {
    status: failure?.type === "cancelled" ? "cancelled" : "failed",
    at,
    summary: summary({ error: (failure as FailedEntry).error, failure: end.entry, isUndone }),
  };
}

/** Memory is not checked again, so a later run must not read what a guardrail stopped in this one. */
function wasBlocked({ run, retries }: RunState): boolean {
  return run.journal.some(
    (entry, index) =>
      entry.type === "failed" && BLOCKS.includes(entry.error.code) && !retries.passed.has(index),
  );
}

export function compensationsOf({ run, interpreter }: RunState): Compensation[] {
  return interpreter.compensations.map(({ entry, ...compensation }) => {
    if (compensation.status !== "failed") return compensation;
    const { code, message } = (run.journal[entry] as FailedEntry).error;
    return { ...compensation, error: { code, message } };
  });
}
