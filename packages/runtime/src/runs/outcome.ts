import { type FailedEntry, known, resolve } from "@agboss/core";
import type { Pause, PausedResult, RunResult } from "../app/result.js";
import { spendOf } from "../app/spend.js";
import { copy } from "../dto/copy.js";
import { type Ask, askAt } from "../effects/pauses/ask.js";
import { summaryOf } from "../effects/pauses/summary.js";
import { revive } from "../engine/recorded-errors.js";
import { compensationsOf, type Summary } from "../engine/release.js";
import type { RunState } from "../engine/run-state.js";
import type { AgbossError } from "../errors/agboss-error.js";
import { compactedBy } from "../memory/written.js";
import type { ExecutionRecord } from "../store/records.js";

export type Rested = RunResult | PausedResult;

/** What a caller gets of a run at rest. A failure, or the error that `stopped` it short, is thrown. */
export function resultOf(
  state: RunState,
  errors?: ReadonlyMap<number, AgbossError>,
  stopped?: AgbossError,
): Rested {
  const { run, interpreter } = state;
  const { executionId, threadId: thread, journal } = run;
  const { end } = interpreter;
  const path = interpreter.path();
  const spend = spendOf(journal);
  const compensations = compensationsOf(state);
  const error =
    stopped ??
    (end?.status === "failed"
      ? (errors?.get(end.entry) ?? revive((journal[end.entry] as FailedEntry).error))
      : undefined);
  // A store's error may be one object for many runs.
  if (error) {
    throw Object.assign(stopped ? cloned(stopped) : error, {
      executionId,
      thread,
      path,
      spend,
      compensations,
    });
  }

  if (end?.status === "finished") {
    const output = copy(resolve(journal, end.output));
    return {
      executionId,
      thread,
      status: "finished",
      finish: end.finish,
      output,
      path,
      spend,
      pauses: [],
      compensations,
      ...compactedBy(run),
    };
  }
  const pauses = state.pauses.map(({ ask }) => ownersView(askAt(journal, ask)));
  const pause = known(pauses[0], "a paused run's pause");
  return {
    executionId,
    thread,
    status: "paused",
    path,
    spend,
    pause,
    pauses,
    compensations,
    ...compactedBy(run),
  };
}

/** A run may also have been ended past its journal: by force, or by a fault in agboss. */
export function endOf(
  state: RunState,
  { summary }: ExecutionRecord,
  errors?: ReadonlyMap<number, AgbossError>,
): Rested {
  const { error } = known(summary, "an ended run's summary") as Summary;
  return resultOf(state, errors, !state.interpreter.end && error ? revive(error) : undefined);
}

function cloned(error: AgbossError): AgbossError {
  const clone = Object.setPrototypeOf(
    new Error(error.message),
    Object.getPrototypeOf(error) as object,
  ) as AgbossError;
  const { stack: _stack, ...properties } = Object.getOwnPropertyDescriptors(error);
  return Object.assign(Object.defineProperties(clone, properties as PropertyDescriptorMap), {
    stack: error.stack,
  });
}

export function viewOf(ask: Ask): Pause & { readonly pauseId: string } {
  const { pauseId, kind, node, name, callId, args, role, expiresAt } = ask;
  const isCall = callId !== undefined;
  return {
    pauseId,
    kind,
    node,
    agent: isCall ? node : undefined,
    tool: isCall ? name : undefined,
    args: copy(args),
    summary: summaryOf(ask),
    role,
    expiresAt: expiresAt === undefined ? undefined : new Date(expiresAt).toISOString(),
  };
}

export function ownersView(ask: Ask): Pause {
  return { ...viewOf(ask), ...(ask.role !== undefined && { pauseId: undefined }) };
}
