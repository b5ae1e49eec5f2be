import { type ComponentId, JOIN } from "@agboss/core";
import type { Findings } from "../../diagnostics/finding.js";
import { type Components, spanOf } from "../../model/component.js";
import { closure } from "../../model/digraph.js";
import { isUndoable } from "../../model/steps.js";
import { type FlowContext, mentionOf } from "../graph.js";

/** Nothing undoes an undo. */
export function checkUndoActions(components: Components, findings: Findings): void {
  for (const step of [...components.own("agent"), ...components.own("action")]) {
    const { id, className, undo: undoId } = step.part;
    const undo = undoId === undefined ? undefined : components.ofKind(undoId, "action");
    if (undo?.part.undo === undefined) continue;
    const own = undo.spans.get("undo");
    findings.reporterFor(id)(
      "undo.invalid",
      spanOf(step, "undo"),
      `${undo.part.className} has an undo of its own, so it cannot undo ${className}.`,
      {
        fix: `Remove \`compensate\` from ${undo.part.className}, or declare a second action without it.`,
        related: own ? [{ span: own, message: "Its own undo is named here." }] : [],
      },
    );
  }
}

/** Each `committedBy` names an action that can follow its step. Returns the steps for which it does not. */
export function checkCommits(context: FlowContext): Set<ComponentId> {
  const { flow, topology, components, report } = context;
  const { nodes } = flow.graph;
  const placesOf = (id: ComponentId): number[] =>
    nodes.flatMap((node, index) => (node.kind !== "launch" && node.component === id ? [index] : []));
  const launches = nodes.flatMap((node, index) =>
    node.kind === "launch" ? [{ index, inside: topology.region(node) }] : [],
  );
  /** Where the edges lead. The end of a branch leads past its join, and not into its siblings. */
  const along = (from: number, edges: readonly { readonly to: number }[]): number[] =>
    edges.flatMap(({ to }) =>
      to === JOIN
        ? launches.flatMap(({ index, inside }) =>
            inside.has(from) ? along(index, topology.node(index).exits) : [],
          )
        : [to],
    );
  const next = (index: number): number[] => {
    const node = topology.node(index);
    return along(index, [...node.exits, ...node.handlers, ...(node.kind === "launch" ? node.branches : [])]);
  };

  const wrong = new Set<ComponentId>();
  for (const { component: id, undo } of nodes.filter(isUndoable)) {
    const step = components.get(id);
    if (!step || undo.committedBy === undefined || wrong.has(id)) continue;
    const places = placesOf(id);
    const committers = placesOf(undo.committedBy);
    const later = closure(places.flatMap(next), next);
    if (committers.some((index) => later.has(index))) continue;
    wrong.add(id);
    const [committer, workflow] = [undo.committedBy, flow.workflow].map(
      (one) => components.get(one)?.part.className ?? one,
    );
    const mention = mentionOf(context, places[0] ?? 0);
    const why =
      committers.length > 0 ? `never follows it in ${workflow ?? ""}` : `is not a step of ${workflow ?? ""}`;
    report(
      "undo.never-committed",
      step.spans.get("committedBy") ?? mention,
      `${step.part.className} is committed by ${committer ?? ""}, which ${why}.`,
      { related: step.published ? [] : [{ span: mention, message: "The flow names the step here." }] },
    );
  }
  return wrong;
}
