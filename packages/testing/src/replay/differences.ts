import { type StageEffect, type ToolEffect } from "@agboss/core";
import { messageOf } from "@agboss/runtime";
import {
  calledBy,
  calledIn,
  checkedAs,
  type Clearance,
  hasFields,
  type OpenEffect,
  type RecordedEnd,
  type RecordedStep,
  type RecordedSuccess,
} from "@agboss/runtime/recordings";
import { type Comparer, shown } from "./comparer.js";

// Each function gives a headline and the lines under it, or nothing if there is no difference.

type Run = OpenEffect["run"];

/** Of a step that today's code has performed. */
export function outcomeDifference(
  comparer: Comparer,
  { effect }: OpenEffect,
  recorded: RecordedStep,
  today: RecordedStep,
): string[] {
  const under = (headline: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [headline, ...lines] : [];
  const both = [`recorded: ${summaryOf(recorded)}`, `today:    ${summaryOf(today)}`];
  if (recorded.type !== "succeeded" && today.type !== "succeeded") {
    if (recorded.error.code !== today.error.code) return ["it fails with another error", ...both];
    // agboss words a refusal, and may word it otherwise tomorrow.
    if (effect.kind === "refuse") return [];
    return under(
      "it fails with another error",
      comparer.differences("message", recorded.error.message, today.error.message),
    );
  }
  if (today.type !== "succeeded") return ["it fails today", ...both];
  if (recorded.type !== "succeeded") return ["it no longer fails", ...both];

  if (effect.kind === "ask") {
    if (summaryOf(recorded) !== summaryOf(today)) {
      return ["it is decided otherwise whether to pause", ...both];
    }
    return under("it asks about something else", comparer.differences("asked", recorded.asked, today.asked));
  }
  if (String(recorded.routes?.toSorted()) !== String(today.routes?.toSorted())) {
    return ["it takes another route", ...both];
  }
  if (recorded.accepted !== today.accepted) return ["it gives another verdict", ...both];
  const lines = comparer.differences("output", recorded.value, today.value);
  // A DTO that is a step's only output may have been renamed.
  const isOneOf = effect.kind === "step" && effect.visit.node.exits.length > 1;
  if (isOneOf && recorded.gave !== today.gave) return ["it gives another output", ...both, ...lines];
  return under("it gives another output", lines);
}

/** Of a step that is taken from the recording, and that today's code would not have come by. */
export function misfitOf(comparer: Comparer, { run, effect }: OpenEffect, step: RecordedStep): string[] {
  if (effect.kind === "stage") return guardrailMisfit(run, effect, step);
  if (step.type !== "succeeded") return [];
  if (effect.kind === "tool") return callMisfit(comparer, run, effect, step);
  if (effect.kind !== "pause" || !effect.call) return [];
  const { part } = calledBy(run, effect.visit, effect.call).tool ?? {};
  const { answer } = (step.value ?? {}) as Clearance;
  return part?.kind === "pause" && answer !== undefined
    ? dtoMisfit(run, part.output.dto, "answer", answer)
    : [];
}

function callMisfit(
  comparer: Comparer,
  run: Run,
  effect: ToolEffect,
  { called, result }: RecordedSuccess,
): string[] {
  const today = calledIn(run, effect);
  if (typeof today === "string") {
    if (!called) return [];
    return [
      `the recorded call of ${called.tool} can no longer run`,
      `recorded: ${shown(called.input)}`,
      `today:    ${today}`,
    ];
  }
  if (!called) {
    return [`${today.tool} is called today, and was not in the recording`, `recorded: ${shown(result)}`];
  }
  const lines = comparer.differences("arguments", called.input, today.input);
  if (lines.length > 0) return [`${called.tool} is called with other arguments`, ...lines];
  const { part } = calledBy(run, effect.visit, effect.call).tool ?? {};
  return part?.kind === "tool" && hasFields(result) ? dtoMisfit(run, part.output, "result", result) : [];
}

function dtoMisfit({ app }: Run, dto: string, what: string, value: unknown): string[] {
  try {
    checkedAs(app, dto, "output", () => value);
    return [];
  } catch (error) {
    const { className } = app.links.get(dto).part;
    return [
      `the recorded ${what} no longer fits ${className}`,
      messageOf(error).replace(/^invalid output: /, ""),
    ];
  }
}

/** Its model's probability is recorded, and its threshold is today's. */
function guardrailMisfit({ app }: Run, { stage }: StageEffect, step: RecordedStep): string[] {
  const { part, options } = app.links.get(stage.component);
  const facts = step.type === "succeeded" ? step.value : step.error.details;
  const probability = hasFields(facts) ? facts.probability : undefined;
  if (part.kind !== "guardrail" || typeof probability !== "number") return [];
  const threshold = options.threshold as number;
  const blocks = probability >= threshold;
  if (blocks === (step.type !== "succeeded")) return [];
  return [
    blocks ? "the guardrail blocks today" : "the guardrail no longer blocks",
    `the recorded probability is ${probability}, and today's threshold is ${threshold}`,
  ];
}

export function endDifference(comparer: Comparer, recorded: RecordedEnd, today: RecordedEnd): string[] {
  if (endText(recorded) !== endText(today) || String(waitsOf(recorded)) !== String(waitsOf(today))) {
    return ["it ends otherwise", `recorded: ${endText(recorded)}`, `today:    ${endText(today)}`];
  }
  if (recorded.status !== "finished" || today.status !== "finished") return [];
  const lines = comparer.differences("output", recorded.output, today.output);
  return lines.length > 0 ? ["it finishes with another output", ...lines] : [];
}

function waitsOf(end: RecordedEnd): readonly string[] {
  return end.status === "unfinished" ? end.waitsFor : [];
}

export function endText(end: RecordedEnd): string {
  if (end.status === "finished") return `finishes at "${end.finish}"`;
  if (end.status !== "unfinished") {
    return `${end.status === "failed" ? "fails" : "is cancelled"} with [${end.code}]`;
  }
  const more = end.waitsFor.length - 5;
  const keys = end.waitsFor.slice(0, 5).map((key) => `"${key}"`);
  return `goes on with ${keys.join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}

function summaryOf(step: RecordedStep): string {
  if (step.type !== "succeeded") return `[${step.error.code}] ${step.error.message}`;
  const { key, routes, accepted, asked, gave, value } = step;
  if (routes) return routes.join(", ") || "no route";
  if (accepted !== undefined) return accepted ? "accepted" : "not accepted";
  if (asked) return `pauses for ${asked.kind === "approval" ? "an approval" : "an answer"}`;
  if (key.endsWith("!ask")) {
    return (value as Clearance | undefined)?.refusal === undefined ? "needs no approval" : "refuses the call";
  }
  return gave === undefined ? "gives nothing" : `gives ${gave} ${shown(value)}`;
}
