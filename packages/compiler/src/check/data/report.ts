import { known, type Read } from "@agboss/core";
import { listed } from "../../diagnostics/wording.js";
import { type FlowContext, mentionOf, titleOf } from "../graph.js";
import { capitalised, describePath, hopsOf, pathOf } from "../hops.js";
import type { Move } from "./moves.js";
import type { Suspicion, Verdict } from "./witness.js";

const MOST_GIVERS_NAMED = 5;

export interface BadRead extends Suspicion {
  readonly read: Read;
  readonly verdict: Exclude<Verdict, { kind: "impossible" }>;
  readonly givers: readonly number[];
}

export function reportRead(context: FlowContext, bad: BadRead): void {
  const { read, verdict } = bad;
  const { path } = verdict;
  const node = context.topology.node(bad.node);
  const label = labelOf(context, read.slot);
  const reader = titleOf(context, bad.node);
  const what = read.field === "" ? label : `\`${read.field}\` (${label})`;
  const span = path?.at(-1)?.span ?? mentionOf(context, bad.node);
  const component = node.kind === "launch" ? undefined : context.components.get(node.component);
  const declared = component?.spans.get(
    read.field !== "" ? `input.${read.field}` : node.kind === "pause" ? "input" : "output",
  );
  const asks = declared ? [{ span: declared, message: `${reader} asks for ${label} here.` }] : [];
  const related = [...(path ? hopsOf(context, path) : []), ...asks];
  const shown = path ? `: ${describePath(context, path)}` : "";

  if (bad.of === "absent") {
    const orOptional =
      read.field === "" || node.kind === "workflow" ? "" : `, or declare the field optional(${label})`;
    const fix = `${howToGive(context, bad, label)}${orOptional}.`;
    context.report(
      "input.missing-on-path",
      span,
      `${reader} needs ${what}, which is missing on this path${shown}.`,
      { fix, related, path: pathOf(context, path) },
    );
  } else if (verdict.kind === "real") {
    const message = `${reader} reads ${what}, which is out of date ${whyOutdated(context, verdict.outdatedBy)}, on this path${shown}.`;
    const builders = bad.givers.filter((giver) => giver !== bad.node);
    const fix =
      builders.length > 0
        ? `Have ${label} built again after that, by ${namesOf(context, builders)}, or stop reading it in ${reader}.`
        : `Stop reading it in ${reader}, and carry what is still needed of it in the value that replaces its source.`;
    context.report("input.outdated-on-path", span, message, { fix, related, path: pathOf(context, path) });
  } else {
    const message = `${reader} may read ${what} out of date. The flow has too many paths to confirm or rule that out.`;
    context.report("input.outdated-on-path", span, message, { severity: "warning", related: asks });
  }
}

function labelOf({ flow }: FlowContext, slot: number): string {
  return known(flow.graph.slots[slot], "a slot").label;
}

function namesOf(context: FlowContext, nodes: readonly number[]): string {
  return listed([...new Set(nodes.map((node) => titleOf(context, node)))].slice(0, MOST_GIVERS_NAMED), "or");
}

function howToGive(context: FlowContext, { givers, verdict, node }: BadRead, label: string): string {
  const passed = verdict.path?.findLast(({ from }) => givers.includes(from));
  if (passed?.kind === "branch") {
    return `A branch sees the scope as it was at its launch. Give ${label} before that`;
  }
  if (passed) {
    const when = { exit: "on every way out", failure: "when it fails", refusal: "past its visit limit" }[
      passed.kind
    ];
    return `${capitalised(titleOf(context, passed.from))} does not give ${label} ${when}. Add a step to this path that does`;
  }
  const others = givers.filter((giver) => giver !== node && context.topology.node(giver).kind !== "start");
  return others.length > 0
    ? `Lead this path through ${namesOf(context, others)}`
    : `Add a step before it that gives ${label}`;
}

function whyOutdated(context: FlowContext, move: Move | undefined): string {
  if (!move || context.topology.node(move.from).kind === "launch") {
    return "since a branch replaced what it was built from";
  }
  const labels = move.puts.flatMap(({ slots }) => slots.slice(0, 1)).map((slot) => labelOf(context, slot));
  return `since ${titleOf(context, move.from)} gave a new ${listed(labels)}`;
}
