import { edgesOf, JOIN, known } from "@agboss/core";
import type { FlowPath } from "../diagnostics/diagnostic.js";
import type { Report } from "../diagnostics/finding.js";
import { listed } from "../diagnostics/wording.js";
import type { Components } from "../model/component.js";
import { closure, components as stronglyConnected, shortestCycle } from "../model/digraph.js";
import type { LoweredFlow } from "../model/flow.js";
import type { Span } from "../model/span.js";
import type { Topology } from "./topology.js";

/** What a rule about one flow works with. */
export interface FlowContext {
  readonly flow: LoweredFlow;
  readonly topology: Topology;
  readonly components: Components;
  readonly report: Report;
}

/** A node as the flow's author knows it: by its class, or by the name of its second place. */
export function titleOf(context: FlowContext, index: number): string {
  const { topology, components } = context;
  const node = topology.node(index);
  if (node.kind === "launch") {
    const [first = "nothing", ...others] = new Set(node.branches.map(({ to }) => titleOf(context, to)));
    return `the launch of ${others.length > 2 ? `${first} and others` : listed([first, ...others])}`;
  }
  const part = components.get(node.component)?.part;
  return part && "name" in part && part.name === node.name ? part.className : `"${node.name}"`;
}

export function mentionOf({ flow }: FlowContext, index: number): Span {
  return known(flow.spans[index], "a node's spans").node;
}

export function pathThrough({ flow, topology, components }: FlowContext, nodes: readonly number[]): FlowPath {
  const { name } = known(components.ofKind(flow.workflow, "workflow"), "a flow's workflow").part;
  return { workflow: name, nodes: nodes.map((index) => topology.node(index).name) };
}

/** Every node lies on a way from a start to a finish. */
export function checkConnected(context: FlowContext): void {
  const { flow, topology, report } = context;
  const next = (index: number): number[] => edgesOf(topology.node(index));
  const starts = topology.indexes.filter((index) => topology.node(index).kind === "start");
  if (starts.length === 0) {
    const fix = flow.notation === "paths" ? undefined : "Begin a transition with `from(YourStart)`.";
    report("graph.no-start", flow.span, "This flow has no start.", fix ? { fix } : {});
    return;
  }

  // Of a part that is cut off, only its beginning is reported.
  const reachable = closure(starts, next);
  const accounted = new Set(reachable);
  for (const [first, ...rest] of stronglyConnected(topology.indexes, next).reverse()) {
    if (first === undefined || accounted.has(first)) continue;
    const index = [first, ...rest].find((one) => topology.node(one).kind !== "launch") ?? first;
    report(
      "graph.unreachable",
      mentionOf(context, index),
      `No path from a start reaches ${titleOf(context, index)}.`,
    );
    for (const after of closure([first], next)) accounted.add(after);
  }

  // A part with no way out is a dead end: one node without an exit, or a loop that never leaves.
  const exits = (index: number): number[] => topology.node(index).exits.map(({ to }) => to);
  for (const members of stronglyConnected(reachable, (index) => exits(index).filter((to) => to !== JOIN))) {
    const index = known(members.at(-1), "a component's first node");
    const isLoop = exits(index).length > 0;
    const waysOn = members.flatMap((one) => [...exits(one), ...(isLoop ? topology.successors(one) : [])]);
    if (topology.node(index).kind === "finish" || waysOn.some((to) => !members.includes(to))) continue;
    const title = titleOf(context, index);
    const message = isLoop
      ? `The loop through ${title} has no way out to a finish.`
      : `Nothing follows ${title}.`;
    const fix = flow.notation === "paths" ? undefined : "Add a transition from it that leads to a finish.";
    report("graph.dead-end", mentionOf(context, index), message, fix ? { fix } : {});
  }
}

/** Every loop passes a node that limits it. */
export function checkLoops(context: FlowContext): void {
  const { flow, topology, report } = context;
  const starts = topology.indexes.filter((index) => topology.node(index).kind === "start");
  const nearestFirst = closure(starts, (index) => edgesOf(topology.node(index)));
  for (const members of stronglyConnected([...nearestFirst, ...topology.indexes], topology.unlimited)) {
    const first = known(members[0], "a component's first node");
    const cycle = shortestCycle(first, (index) =>
      topology.unlimited(index).filter((to) => members.includes(to)),
    );
    if (!cycle) continue;

    const titles = cycle.map((index) => titleOf(context, index)).join(" → ");
    const limited = cycle.find((index) => topology.limit(index) !== undefined);
    const router = cycle.find((index) => topology.node(index).kind === "router");
    const step =
      router ?? cycle.find((index) => ["agent", "action", "pause"].includes(topology.node(index).kind));
    const fix =
      limited !== undefined
        ? `The handler on ${titleOf(context, limited)} catches that node's own visit limit. Catch a narrower class, or add a handler for VisitsLimitExceededError that leaves the loop.`
        : step === undefined
          ? "Add a router or an action with `maxVisits` to the loop."
          : `Set \`maxVisits\` on ${titleOf(context, step)}.`;
    const code = flow.notation === "paths" ? "graph.cycle-without-max-visits" : "router.unbounded-cycle";
    report(
      code,
      edgeSpan(context, known(cycle.at(-2), "a loop's last node"), first),
      `Nothing bounds the loop ${titles}.`,
      { fix, path: pathThrough(context, cycle) },
    );
  }
}

/** Where the flow leads from one node to another. */
function edgeSpan(context: FlowContext, from: number, to: number): Span {
  const node = context.topology.node(from);
  const spans = known(context.flow.spans[from], "a node's spans");
  const indexIn = (edges: readonly { readonly to: number }[]): number =>
    edges.findIndex((edge) => edge.to === to);
  return spans.exits[indexIn(node.exits)] ?? spans.handlers[indexIn(node.handlers)] ?? mentionOf(context, to);
}
