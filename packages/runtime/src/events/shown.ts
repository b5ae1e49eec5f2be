import {
  type ComponentId,
  known,
  shapeLabelled,
  type SucceededEntry,
  type ToolEffect,
  valueAt,
  type Visit,
} from "@agboss/core";
import { copy } from "../dto/copy.js";
import { masked } from "../dto/sensitive.js";
import type { OpenReply } from "../effects/agent-turn.js";
import { argumentsOf, calledBy, inputDtoOf } from "../effects/calls.js";
import type { Clearance } from "../effects/pauses/decision.js";
import { outputsOf } from "../engine/compatibility.js";
import type { Run } from "../engine/run.js";
import type { RunEventBody, StepRef } from "./run-event.js";

// Values as events show them: copies, with their sensitive fields masked.

const TOOL_ERROR = "Tool error: ";

export function shownOutput(
  { app: { links } }: Run,
  { node }: Visit,
  { gave, value }: SucceededEntry,
): unknown {
  const shapes = outputsOf(links.get(node.component).part);
  if (!shapes) return copy(value);
  const shape = shapeLabelled(shapes, gave);
  const mask = (item: unknown): unknown => shape && masked(links, shape.dto, item);
  return Array.isArray(value) ? value.map(mask) : mask(value);
}

export function toolStarted(run: Run, effect: ToolEffect): RunEventBody {
  const { app, journal } = run;
  const { tool, text } = calledBy(run, effect.visit, effect.call);
  const changed =
    effect.clearance === undefined ? undefined : (valueAt(journal, effect.clearance) as Clearance).arguments;
  const args =
    tool && maskedIfValid(run, inputDtoOf(tool.part), () => changed ?? argumentsOf(app, tool.part, text));
  return { type: "tool-started", ...callOf(run, effect), args };
}

/** `text` is what the model reads. */
export function toolFinished(run: Run, effect: ToolEffect, text: string): RunEventBody {
  const part = calledBy(run, effect.visit, effect.call).tool?.part;
  const error = text.startsWith(TOOL_ERROR) ? text.slice(TOOL_ERROR.length) : undefined;
  const dto = part?.kind === "pause" ? part.output.dto : part?.output;
  // JSON has no line breaks of its own, so any further line is a note for the model.
  const parse = (): unknown => JSON.parse(text.split("\n", 1)[0] ?? "");
  const result = dto === undefined || error !== undefined ? undefined : maskedIfValid(run, dto, parse);
  return { type: "tool-finished", ...callOf(run, effect), result, error };
}

function callOf(
  { journal, executionId }: Run,
  { visit, call }: ToolEffect,
): StepRef & { callId: string; tool: string } {
  const { name } = known(
    (valueAt(journal, call.reply) as OpenReply).message.calls[call.index],
    "a tool call",
  );
  return { node: visit.node.name, step: visit.key, callId: `${executionId}:${call.key}`, tool: name };
}

function maskedIfValid({ app }: Run, dto: ComponentId, value: () => unknown): unknown {
  try {
    return masked(app.links, dto, value());
  } catch {
    return undefined;
  }
}
