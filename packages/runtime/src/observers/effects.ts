import type { Effect, FailedEntry, SucceededEntry, ToolEffect, Visit } from "@agboss/core";
import { subjectOf } from "../effects/pauses/decision.js";
import type { Run } from "../engine/run.js";
import type { RunEventBody } from "../events/run-event.js";
import { shownOutput, toolFinished, toolStarted } from "../events/shown.js";
import { RETRIEVE } from "../knowledge/messages.js";
import type { Closing } from "./activity.js";
import type { Fields } from "./outbox.js";
import type { WorkKind } from "./tracer.js";

// What observers are told of each kind of effect.

export interface Described {
  readonly kind: WorkKind;
  readonly facts: Fields;
  readonly content?: () => Fields;
}

type EventOf<Type> = Extract<RunEventBody, { type: Type }>;

export const STEP_KINDS: Partial<Record<Visit["node"]["kind"], WorkKind>> = {
  agent: "Agent",
  router: "Router",
  action: "Action",
};

/** Gives nothing for an effect that is its step's own work. Model calls and searches report themselves. */
export function workOf(run: Run, effect: Effect): Described | undefined {
  const nameOf = (id: string): string => {
    const { part } = run.app.links.get(id);
    return "name" in part ? part.name : part.className;
  };
  const other = (operation: string, name: string): Described => ({
    kind: "Other",
    facts: { operation, name },
  });
  switch (effect.kind) {
    case "step":
      return STEP_KINDS[effect.visit.node.kind] ? undefined : other("finish", effect.visit.node.name);
    case "tool": {
      const { tool, callId, args } = toolStarted(run, effect) as EventOf<"tool-started">;
      return { kind: "Tool", facts: { tool, callId }, content: () => ({ args }) };
    }
    case "notify": {
      const part = subjectOf(run, effect);
      if (part.kind !== "tool" || part.channel === undefined) return undefined;
      return { kind: "Channel", facts: { channel: nameOf(part.channel), tool: part.name } };
    }
    case "stage": {
      const { kind, name } = effect.stage;
      if (kind === "judge") return { kind: "Judge", facts: { judge: name, attempt: effect.answer?.retries } };
      const checks = /^(input|output)-guardrail$/.exec(kind)?.[1];
      if (checks) return { kind: "Guardrail", facts: { guardrail: name, checks } };
      return kind === RETRIEVE ? undefined : other(kind, name);
    }
    case "vote":
      return other("vote", nameOf(effect.judge));
    case "extract":
      return other("extract", nameOf(effect.strategy));
    default:
      return undefined;
  }
}

/** How the work that `workOf` described has ended. */
export function closingOf(
  run: Run,
  effect: Effect,
  kind: WorkKind,
  entry: SucceededEntry | FailedEntry,
): Closing {
  if (entry.type === "failed") {
    const probability = kind === "Guardrail" ? entry.error.details?.probability : undefined;
    return { status: "failed", error: entry.error, facts: probability === undefined ? {} : { probability } };
  }
  if (effect.kind === "tool") return toolClosing(run, effect, entry.value as string);
  const { probability, reason, metrics } = (entry.value ?? {}) as Fields;
  if (kind === "Guardrail") return { status: "finished", facts: { probability } };
  if (kind !== "Judge") return { status: "finished" };
  return { status: "finished", facts: { passed: entry.accepted, metrics }, content: () => ({ reason }) };
}

export function stepClosing(run: Run, visit: Visit, entry: SucceededEntry): Closing {
  return visit.node.kind === "router"
    ? { status: "finished", facts: { routes: entry.routes } }
    : { status: "finished", content: () => ({ output: shownOutput(run, visit, entry) }) };
}

/** A tool's failure is a result for its model, and still a failure for an observer. */
function toolClosing(run: Run, effect: ToolEffect, text: string): Closing {
  const { result, error } = toolFinished(run, effect, text) as EventOf<"tool-finished">;
  return error === undefined
    ? { status: "finished", content: () => ({ result }) }
    : { status: "failed", error: { code: "tool-error", message: error } };
}
