import { type ComponentId, known } from "@agboss/core";
import { closure } from "../../model/digraph.js";
import type { Span } from "../../model/span.js";
import { isUndoable, stepsWithin, type UndoableNode } from "../../model/steps.js";
import type { FlowContext } from "../graph.js";
import { nodesInside } from "./passage.js";
import { type LeftOpen, reportLeftOpen, reportOutOfOrder } from "./report.js";
import { trailsOf } from "./trails.js";
import { Watch } from "./watch.js";

/** A side path that reaches a finish undoes every open step, newest first. `excused` steps have an error already. */
export function checkSidePaths(context: FlowContext, excused: ReadonlySet<ComponentId>): void {
  const { flow, topology, components } = context;
  const { nodes } = flow.graph;
  if (nodes.every(({ handlers }) => handlers.length === 0)) return;
  const all = stepsWithin(nodes, components);
  const steps = [...new Map(all.filter(isUndoable).map((step) => [step.component, step])).values()].filter(
    ({ component }) => !excused.has(component),
  );
  const mainLine = closure(
    topology.indexes.filter((index) => topology.node(index).kind === "start"),
    (index) => topology.node(index).exits.map(({ to }) => to),
  );
  // A class that launches list several times is one node, which a side path visits that often.
  const launched = nodes.flatMap((node) =>
    node.kind === "launch" ? node.branches.map(({ to }) => topology.node(to)) : [],
  );
  const mostNewer = 2 + launched.filter((node) => node.kind !== "launch" && node.isUndo).length;

  const leftOpen = new Map<Span, LeftOpen[]>();
  const closed = steps.filter((step) => {
    const { wrong, crowded } = trailsOf(context, mainLine, new Watch([step], mostNewer));
    const cases = wrong.map((path) => {
      const side = path.slice(path.findLastIndex(({ ledger }) => !ledger.isOwed) + 1);
      return { path, handlers: side.filter(({ kind }) => kind === "failure") };
    });
    // Mending a side path also mends those that branch off it, so each step is reported at its first handler.
    const blamed = new Set<Span>();
    for (const { path, handlers } of cases.sort((a, b) => a.handlers.length - b.handlers.length)) {
      if (handlers.some(({ span }) => blamed.has(span))) continue;
      const { span, to } = known(handlers.at(-1), "a side path's handler");
      blamed.add(span);
      leftOpen.set(span, [...(leftOpen.get(span) ?? []), { step, path, isCrowded: crowded.has(to) }]);
    }
    return wrong.length === 0;
  });
  for (const [span, cases] of leftOpen) reportLeftOpen(context, span, cases);

  // An undo in the wrong place is out of order with many others, and is reported once.
  const misplaced = new Set<ComponentId>();
  for (const pair of suspectPairs(context, closed, mainLine)) {
    const undos = pair.map(({ undo }) => undo.node.component);
    if (undos.some((undo) => misplaced.has(undo))) continue;
    const [path] = trailsOf(context, mainLine, new Watch(pair, mostNewer)).wrong;
    if (!path) continue;
    for (const undo of undos) misplaced.add(undo);
    reportOutOfOrder(context, pair, path);
  }
}

/** The steps, older and newer, that can run in that order and have their undos in that order too. */
function suspectPairs(
  { flow, topology, components }: FlowContext,
  steps: readonly UndoableNode[],
  mainLine: ReadonlySet<number>,
): [UndoableNode, UndoableNode][] {
  const outermost = topology.indexes.filter((index) => topology.node(index).depth === 0);
  const contents = flow.graph.nodes.map((node) => {
    const inside =
      node.kind === "launch" ? nodesInside(flow.graph, node).map((one) => topology.node(one)) : [node];
    return stepsWithin(inside, components).map(({ component }) => component);
  });
  const fromOn = (id: ComponentId, admits: (index: number) => boolean): Set<ComponentId> => {
    const places = outermost.filter((index) => admits(index) && contents[index]?.includes(id));
    const reached = closure(places, (index) => topology.successors(index).filter(admits));
    return new Set([...reached].flatMap((index) => contents[index] ?? []));
  };
  return steps.flatMap((older) => {
    const undo = older.undo.node.component;
    const laterUndos = fromOn(undo, (index) => !mainLine.has(index));
    const laterSteps = fromOn(older.component, () => true);
    laterUndos.delete(undo);
    return steps
      .filter((newer) => laterSteps.has(newer.component) && laterUndos.has(newer.undo.node.component))
      .map((newer): [UndoableNode, UndoableNode] => [older, newer]);
  });
}
