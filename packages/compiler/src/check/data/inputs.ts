import { known, type Read, type StepNode } from "@agboss/core";
import type { Related } from "../../diagnostics/finding.js";
import { listed } from "../../diagnostics/wording.js";
import { type FlowContext, mentionOf, titleOf } from "../graph.js";
import { whatMayHold } from "./candidates.js";
import { has, type Move, movesOf } from "./moves.js";
import { type Suspicion, WitnessSearch } from "./witness.js";

/** A longer path is shown by its two ends. */
const HOPS_AT_EACH_END = 6;

/** Proves that on every path, each node's inputs are there and up to date. */
export function checkInputs(context: FlowContext): void {
  const { flow, topology } = context;
  const moves = movesOf(context);
  let search: WitnessSearch | undefined;
  for (const [index, maybe] of whatMayHold(flow.graph, moves)) {
    const node = topology.node(index);
    if (node.kind === "launch") continue;
    for (const read of node.reads) {
      const suspected = [
        ...(!read.optional && has(maybe.absent, read.slot) ? (["absent"] as const) : []),
        ...(has(maybe.stale, read.slot) ? (["stale"] as const) : []),
      ];
      for (const of of suspected) {
        const suspicion = { node: index, slot: read.slot, of };
        const verdict = (search ??= new WitnessSearch(topology, moves)).judge(suspicion);
        if (verdict.kind === "impossible") continue;
        reportRead(context, moves, suspicion, {
          node,
          read,
          path: verdict.path,
          isProved: verdict.kind === "real",
        });
        break;
      }
    }
  }
}

interface BadRead {
  readonly node: StepNode;
  readonly read: Read;
  readonly path: readonly Move[] | undefined;
  readonly isProved: boolean;
}

function reportRead(
  context: FlowContext,
  moves: readonly (readonly Move[])[],
  suspicion: Suspicion,
  bad: BadRead,
): void {
  const { node, read, path, isProved } = bad;
  const label = known(context.flow.graph.slots[read.slot], "a slot").label;
  const reader = titleOf(context, suspicion.node);
  const what = read.field === "" ? label : `\`${read.field}\` (${label})`;
  const span = path?.at(-1)?.span ?? mentionOf(context, suspicion.node);
  const declared = context.components
    .get(node.component)
    ?.spans.get(read.field === "" ? "output" : `input.${read.field}`);
  const related = [
    ...(path ? hopsOf(context, path) : []),
    ...(declared ? [{ span: declared, message: `${reader} asks for ${label} here.` }] : []),
  ];
  const gives = (move: Move): boolean => move.puts.some(({ slots }) => slots.includes(read.slot));
  const givers = [
    ...new Set(
      moves
        .flat()
        .filter((move) => move.kind !== "failure" && gives(move))
        .map(({ from }) => titleOf(context, from)),
    ),
  ];
  const shown = path ? `: ${describePath(context, path)}` : "";

  if (suspicion.of === "absent") {
    const orOptional =
      read.field === "" || node.kind === "workflow" ? "" : `, or declare the field optional(${label})`;
    const fix =
      givers.length > 0
        ? `Lead this path through ${listed(givers.slice(0, 5), "or")}${orOptional}.`
        : `Add a step before it that gives ${label}${orOptional}.`;
    context.report(
      "input.missing-on-path",
      span,
      `${reader} needs ${what}, which is missing on this path${shown}.`,
      { fix, related },
    );
  } else if (isProved) {
    const message = `${reader} reads ${what} after what it was built from has been replaced, on this path${shown}.`;
    const fix = `Lead the path through ${listed(givers.slice(0, 5), "or")} again before ${reader}.`;
    context.report("input.outdated-on-path", span, message, { fix, related });
  } else {
    const message = `${reader} may read ${what} out of date. The flow has too many paths to confirm or rule that out.`;
    context.report("input.outdated-on-path", span, message, {
      severity: "warning",
      related: related.slice(-1),
    });
  }
}

function shortened<Item>(items: readonly Item[], gap: (count: number) => Item[]): readonly Item[] {
  const hidden = items.length - 2 * HOPS_AT_EACH_END;
  return hidden <= 1
    ? items
    : [...items.slice(0, HOPS_AT_EACH_END), ...gap(hidden), ...items.slice(-HOPS_AT_EACH_END)];
}

function describePath(context: FlowContext, path: readonly Move[]): string {
  const hops = path.map(({ to, kind, label }) => {
    const title = titleOf(context, to);
    return kind === "failure" || kind === "refusal" ? `(on ${label}) ${title}` : title;
  });
  const first = titleOf(context, known(path[0], "a path's first move").from);
  return [first, ...shortened(hops, (count) => [`… ${count} more …`])].join(" → ");
}

function hopsOf(context: FlowContext, path: readonly Move[]): readonly Related[] {
  const hops = path.map(({ from, to, kind, label, span }) => {
    const source = titleOf(context, from);
    const isCase = label !== "" && context.topology.node(from).kind !== "router";
    const how = {
      exit: isCase ? `gives ${label} and leads to` : "leads to",
      branch: "starts",
      failure: `fails with ${label} and leads to`,
      refusal: "is past its visit limit and leads to",
    }[kind];
    return {
      span,
      message: `${source.charAt(0).toUpperCase()}${source.slice(1)} ${how} ${titleOf(context, to)}.`,
    };
  });
  return shortened(hops, () => []);
}
