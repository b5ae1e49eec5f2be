import {
  builtInId,
  type Call,
  callKey,
  type Effect,
  type FailedEntry,
  type JournalEntry,
  type Part,
  type PauseEffect,
  type Shape,
  shapeLabelled,
  type SucceededEntry,
  UNTYPED,
  type Visit,
} from "@agboss/core";
import { argumentsOf, calledBy, reasonOf } from "../effects/calls.js";
import { askAt } from "../effects/pauses/ask.js";
import type { Run } from "./run.js";

// Whether today's components can go on from what an earlier version recorded. Each check throws its reason.

const TEXT: Shape = { dto: builtInId("WorkflowFinishTextDto"), label: "WorkflowFinishTextDto", list: false };

/** The outcome as today's code would hold it: a field added since has its default, and one removed is gone. */
export function fitted<Entry extends SucceededEntry | FailedEntry>(
  run: Run,
  effect: Effect,
  entry: Entry,
): Entry {
  if (entry.type !== "succeeded") {
    if (entry.late === "unknown" || entry.late?.gave === undefined) return entry;
    const returned: SucceededEntry = { type: "succeeded", key: entry.key, ...entry.late, value: entry.value };
    const { gave, length, value } = fitted(run, effect, returned);
    return { ...entry, late: { gave, length }, value };
  }
  const gives =
    effect.kind === "step" || effect.kind === "model" || (effect.kind === "pause" && !effect.call);
  if (!gives || (effect.kind === "model" && entry.gave === undefined)) return entry;
  const { node } = effect.visit;
  const { gave, routes, value } = entry;

  if (node.kind === "router" || routes) {
    const isKnown = (route: string): boolean =>
      !!node.picksBranches || node.exits.some(({ label }) => label === route);
    if (node.kind === "router" && routes?.every(isKnown)) return entry;
    throw new Error(`"${node.name}" no longer has the route that it took`);
  }
  const shapes = outputsOf(run.app.links.get(node.component).part);
  if (shapes ? gave === undefined && shapes.length === 0 : gave === undefined || gave === UNTYPED) {
    return entry;
  }
  const shape = shapes && shapeLabelled(shapes, gave);
  if (!shape || gave === undefined) throw new Error(`"${node.name}" no longer gives ${gave ?? "nothing"}`);
  try {
    return { ...entry, gave: shape.label, value: run.app.validators.of(shape, "lenient")(value) };
  } catch (cause) {
    throw new Error(`what "${node.name}" gave does not fit ${shape.label} (${reasonOf(cause)})`, { cause });
  }
}

/** An answer has to be about a call that can still run as it was shown. So do those that its turn has had already. */
export function checkPause(run: Run, { visit, call }: PauseEffect): void {
  if (!call) return;
  const { journal } = run;
  for (const index of (journal[call.reply] as SucceededEntry).calls?.gated ?? []) {
    const key = `${callKey(visit, call.turn, index)}!ask`;
    let ask = call.reply;
    while (ask < journal.length && !isOpening(journal[ask], key)) ask++;
    if (ask < journal.length) checkCall(run, visit, { ...call, index }, ask);
  }
}

function isOpening(entry: JournalEntry | undefined, key: string): boolean {
  return entry?.type === "succeeded" && entry.key === key && entry.opens !== undefined;
}

function checkCall(run: Run, visit: Visit, call: Call, ask: number): void {
  const { name, kind } = askAt(run.journal, ask);
  const { tool, text } = calledBy(run, visit, call);
  if (!tool || (tool.part.kind === "pause") !== (kind === "question")) {
    throw new Error(`"${visit.node.name}" no longer has the tool ${name}`);
  }
  try {
    argumentsOf(run.app, tool.part, text);
  } catch (cause) {
    throw new Error(`the waiting call of ${name} has ${reasonOf(cause)}`, { cause });
  }
}

/** `undefined` for an action that may return anything. */
export function outputsOf(part: Part): readonly Shape[] | undefined {
  switch (part.kind) {
    case "action":
      return part.input && part.output;
    case "agent":
      return part.answers.length > 0 ? part.answers.map(({ shape }) => shape) : [TEXT];
    case "finish":
    case "pause":
      return [part.output];
    default:
      return [];
  }
}
