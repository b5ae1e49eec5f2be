import type { StepKind } from "@agboss/core";
import { closest } from "../../diagnostics/wording.js";
import { readPlace } from "../../model/places.js";
import type { Value } from "../../model/value.js";
import { type FlowBuilder, KIND_NAMES } from "../builder.js";
import type { Call } from "../calls.js";
import { classNameOf, type DraftStep } from "../draft.js";

export const PATH_SOURCES = ["start", "agent", "router", "action", "pause", "workflow"];

export const STEP_CALLS = new Map<string, StepKind>([
  ["toAgent", "agent"],
  ["toRouter", "router"],
  ["toAction", "action"],
  ["toPause", "pause"],
  ["toWorkflow", "workflow"],
  ["toFinish", "finish"],
]);

export const LAUNCH_CALLS = new Map<string, StepKind>([
  ["toParallelAgents", "agent"],
  ["toParallelActions", "action"],
  ["toParallelWorkflows", "workflow"],
]);

const WHERE_CALLS_GO: Readonly<Record<string, string>> = {
  onError: "comes right after its step, before that step's `.returns`",
  onJoinError: "comes right after a join, before its `.returns`",
  returns: "comes right after a start, a step or a join",
  chooseOne: "comes right after a router",
  switch: "comes right after a step's `.returns(oneOf(…))`",
  join: "comes right after a launch",
  joinQuorum: "comes right after a launch",
  joinQuorumGroups: "comes right after a launch",
  acceptedBy: "comes right after a launch",
};

/** The node that a call names, held against the kind that the call takes. */
export function nodeIn(
  flow: FlowBuilder,
  call: Call,
  value: Value | undefined,
  kind?: StepKind,
): DraftStep | undefined {
  if (!value) return flow.edges.report("flow.invalid", call.span, `\`${call.name}\` needs a class.`);
  const place = readPlace(value, `The argument of \`${call.name}\``, flow.edges);
  if (place?.name !== undefined) {
    flow.edges.report(
      "flow.mixed-notation",
      place.span,
      "`node(…)` belongs to transitions; in paths one class is one node.",
      { fix: "Declare a second class that shares an options constant." },
    );
    return undefined;
  }
  const node = place && flow.step(place);
  if (node?.component.part.kind === "quorumRouter") {
    flow.edges.report(
      "flow.wrong-kind",
      value.span,
      `${classNameOf(node)} is a @QuorumRouter, which only transitions use.`,
    );
  } else if (
    node &&
    kind &&
    node.kind !== kind &&
    (node.kind !== "start" || PATH_SOURCES.includes(call.name))
  ) {
    const right = STEP_CALLS.has(call.name)
      ? [...STEP_CALLS].find(([, one]) => one === node.kind)?.[0]
      : undefined;
    const message = `\`${call.name}\` takes ${KIND_NAMES[kind]}, but ${classNameOf(node)} is ${KIND_NAMES[node.kind]}.`;
    const edit = right && { title: `Use \`${right}\``, span: call.span, text: right };
    // A path that was meant to begin or end here lacks that end, which is no further mistake.
    (kind === "start" || kind === "finish" ? flow.edges : flow).report(
      "flow.wrong-kind",
      value.span,
      message,
      edit ? { fix: `${edit.title}.`, edit } : {},
    );
  }
  return node;
}

export function reportMisplaced(flow: FlowBuilder, { name, span }: Call): undefined {
  if (Object.hasOwn(WHERE_CALLS_GO, name)) {
    flow.edges.report("flow.invalid", span, `\`.${name}\` ${WHERE_CALLS_GO[name] ?? ""}.`, {
      fix: "Move the call there, or remove it.",
    });
  } else {
    const meant = closest(name, [
      ...STEP_CALLS.keys(),
      ...LAUNCH_CALLS.keys(),
      ...Object.keys(WHERE_CALLS_GO),
    ]);
    const edit = meant && { title: `Change to \`${meant}\``, span, text: meant };
    flow.edges.report(
      "flow.invalid",
      span,
      `\`.${name}\` is not part of a path.`,
      edit ? { fix: `Did you mean \`.${meant}\`?`, edit } : {},
    );
  }
  return undefined;
}
