import { builtInId, known, type PauseEffect, type SpendRecord, type SucceededEntry } from "@agboss/core";
import { unmasked } from "../../dto/sensitive.js";
import { DtoValidationError } from "../../dto/validation-error.js";
import type { Attempt } from "../../engine/attempt.js";
import type { Run } from "../../engine/run.js";
import { PauseExpiredError } from "../../errors/pause-errors.js";
import { gave } from "../action.js";
import { argumentsOf, type Callable, calledBy, shapeOf } from "../calls.js";
import { askAt } from "./ask.js";

/** How a pause was closed, as the store holds it until the journal does. All of it has been validated. */
export interface Decision {
  /** Tells whoever sent it whether it was theirs that stood. */
  readonly id?: string;
  readonly by?: string | undefined;
  readonly approved?: boolean;
  readonly reason?: string | undefined;
  readonly arguments?: unknown;
  readonly answer?: unknown;
  readonly isExpired?: true;
  /** What it cost to interpret a reply. */
  readonly spend?: readonly SpendRecord[] | undefined;
}

/** What a call's ask or pause leaves for its tool effect. */
export interface Clearance {
  /** Why the tool does not run, in the words that the model is given. */
  readonly refusal?: string;
  readonly approved?: boolean;
  readonly reason?: string | undefined;
  readonly arguments?: unknown;
  readonly answer?: unknown;
}

/** The tool, or the pause, that is asked about. */
export function subjectOf(run: Run, { visit, call }: PauseEffect): Callable {
  if (!call) return run.app.links.ofKind(visit.node.component, "pause").part;
  return known(calledBy(run, visit, call).tool, "a paused call's tool").part;
}

/** Throws `DtoValidationError` unless the approval or rejection, and any arguments that it brings, fit. */
export function approvalOf(run: Run, effect: PauseEffect, given: unknown): Decision {
  const { app } = run;
  const { links, validators } = app;
  const shape = shapeOf(links, builtInId("ToolCallApprovalDecisionDto"));
  const { approved, reason, overrideArguments } = validators.of(shape, "strict")(given) as {
    approved: boolean;
    reason?: string;
    overrideArguments?: object;
  };
  const part = subjectOf(run, effect);
  if (!overrideArguments || part.kind !== "tool") return { approved, reason };
  if (!approved) {
    throw new DtoValidationError(shape.label, [
      { path: "overrideArguments", reason: "goes only with an approval" },
    ]);
  }
  const original = argumentsOf(
    app,
    part,
    calledBy(run, effect.visit, known(effect.call, "a paused call")).text,
  );
  const edited = unmasked(links, part.input, overrideArguments, original);
  return { approved, reason, arguments: validators.of(shapeOf(links, part.input), "strict")(edited) };
}

/** The outcome of a pause. Only a step fails by expiring; an agent is told, and goes on. */
export function outcomeOf(attempt: Attempt, effect: PauseEffect, decision: Decision): SucceededEntry {
  const { by, approved, reason, answer, isExpired, spend } = decision;
  const { key, call } = effect;
  const { node, kind } = askAt(attempt.run.journal, effect.ask);
  const signed = by === undefined ? {} : { by };
  attempt.spend = spend;
  for (const record of spend ?? []) attempt.run.budget.add(key, record);
  if (!call) {
    const part = attempt.run.app.links.ofKind(effect.visit.node.component, "pause").part;
    if (!isExpired) return { ...gave(key, part.output, answer), ...signed };
    attempt.failure = { causes: [effect.ask] };
    throw new PauseExpiredError(`The pause "${node}" expired without an answer.`, { node });
  }
  const value: Clearance = isExpired
    ? { refusal: kind === "approval" ? "the call was not approved in time" : "no answer came in time" }
    : kind === "question"
      ? { answer }
      : approved
        ? { approved, reason, arguments: decision.arguments }
        : { approved, refusal: `the call was rejected by ${by ?? "the user"}${reason ? `: ${reason}` : ""}` };
  return { type: "succeeded", key, value, ...signed };
}
