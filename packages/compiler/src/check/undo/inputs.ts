import { known, type Read } from "@agboss/core";
import { isUndoable, owesEarly, type UndoableNode } from "../../model/steps.js";
import { whatMayHold } from "../data/candidates.js";
import { type Move, movesOf, stepPuts } from "../data/moves.js";
import { has } from "../data/scope.js";
import { WitnessSearch } from "../data/witness.js";
import { type FlowContext, mentionOf, titleOf } from "../graph.js";
import { describePath, hopsOf, pathOf } from "../hops.js";
import { Topology } from "../topology.js";

interface Step {
  readonly node: UndoableNode;
  readonly index: number;
}

/**
 * Proves that an undo's inputs are in the scope that its step leaves. For the proof, each undo becomes a node that
 * every way out of its step also leads to.
 */
export function checkUndoInputs(context: FlowContext): void {
  const { graph } = context.flow;
  const steps = graph.nodes.flatMap((node, index) =>
    isUndoable(node) && node.undo.node.reads.length > 0 ? [{ node, index }] : [],
  );
  if (steps.length === 0) return;
  const extended = { ...graph, nodes: [...graph.nodes, ...steps.map(({ node }) => node.undo.node)] };
  const moves = movesOf(context);
  for (const step of steps) {
    moves[step.index]?.push(...movesToUndo(context, step, moves.length));
    moves.push([]);
  }

  const { states, replaced } = whatMayHold(extended, moves);
  let search: WitnessSearch | undefined;
  // A class may have several places, but has one `compensate`.
  const reported = new Set<string>();
  for (const [node, { absent }] of states) {
    const step = steps[node - graph.nodes.length];
    if (!step) continue;
    for (const read of step.node.undo.node.reads) {
      const key = `${step.node.component} ${read.field}`;
      if (read.optional || reported.has(key) || !has(absent, read.slot)) continue;
      search ??= new WitnessSearch(new Topology(extended), moves, replaced);
      const verdict = search.judge({ node, slot: read.slot, of: "absent" });
      if (verdict.kind === "impossible") continue;
      reported.add(key);
      reportMissing(context, step, read, verdict.path ?? []);
    }
  }
}

function movesToUndo(context: FlowContext, { node, index }: Step, to: number): Move[] {
  const edge = { from: index, to, span: mentionOf(context, index) };
  const answered = node.exits.map(({ label }, exit): Move => ({
    ...edge,
    kind: "exit",
    label,
    puts: stepPuts(node, exit),
  }));
  const unanswered: Move = { ...edge, kind: "failure", label: "", puts: [] };
  return owesEarly(node, context.components) ? [...answered, unanswered] : answered;
}

function reportMissing(
  context: FlowContext,
  { node, index }: Step,
  read: Read,
  moves: readonly Move[],
): void {
  const { components, flow, report } = context;
  const undo = known(components.get(node.undo.node.component), "an undo");
  const [step, reader] = [titleOf(context, index), undo.part.className];
  const { label } = known(flow.graph.slots[read.slot], "a slot");
  const what = read.field === "" ? label : `\`${read.field}\` (${label})`;
  const [path, last] = [moves.slice(0, -1), moves.at(-1)];
  const isUnanswered = last?.kind === "failure";
  const when = isUnanswered
    ? `until ${step} answers. An agent owes its undo as soon as one of its tools starts, as it can`
    : last && node.exits.length > 1
      ? `after ${step} gives ${last.label}`
      : `after ${step}`;
  const shown = path.length > 0 ? ` on this path: ${describePath(context, path)}` : "";
  const fix =
    undo.part.kind === "workflow"
      ? `Give ${label} before ${step}, or have the start of ${reader} take something that is always there.`
      : isUnanswered
        ? `Declare the field optional(${label}), or have ${reader} read what ${step} reads.`
        : `Give ${label} before ${step} on this path, or declare the field optional(${label}).`;
  const declared = undo.spans.get(`input.${read.field}`);
  report(
    "input.missing-on-path",
    components.get(node.component)?.spans.get("undo") ?? mentionOf(context, index),
    `The undo ${reader} needs ${what}, which is missing ${when}${shown}.`,
    {
      fix,
      path: pathOf(context, path),
      related: [
        ...hopsOf(context, path),
        ...(declared ? [{ span: declared, message: `${reader} asks for ${label} here.` }] : []),
      ],
    },
  );
}
