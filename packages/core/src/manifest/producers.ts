import { known } from "./common.js";
import { edgesOf, type FlowGraph, type FlowNode, JOIN, type LaunchNode } from "./graph.js";

/** An edge, seen from its end. */
type Arrival =
  | { readonly by: "exit"; readonly from: number; readonly fills: readonly number[] }
  | { readonly by: "handler" | "branch"; readonly from: number };

/** A question of the search: what can be in this slot after this edge? */
interface Question {
  readonly arrival: Arrival;
  readonly slot: number;
  /** A join takes only what its branches wrote, so a search that came through it ends at its launch. */
  readonly within: number | undefined;
}

/**
 * The nodes whose value a slot can hold when a run arrives at a node, in the graph's order. A gathered value comes
 * from the nodes in the branches, an item from whatever gave its list, and a failure from the node that failed.
 */
export function producersOf(graph: FlowGraph, nodeIndex: number, slot: number): number[] {
  const arrivals = arrivalsIn(graph);
  const producers = new Set<number>();
  const asked = new Set<string>();
  const questions: Question[] = [];
  const askBefore = (node: number, about: number, within: number | undefined): void => {
    const key = [node, about, within].join();
    if (asked.has(key)) return;
    asked.add(key);
    for (const arrival of arrivals[node] ?? []) questions.push({ arrival, slot: about, within });
  };

  askBefore(nodeIndex, slot, undefined);
  for (const { arrival, slot: about, within } of questions) {
    const { from } = arrival;
    const node = known(graph.nodes[from], "a node");
    if (arrival.by === "handler") {
      if (about === graph.failureSlot) producers.add(from);
      else askBefore(from, about, within);
    } else if (node.kind !== "launch") {
      if (arrival.by === "exit" && arrival.fills.includes(about)) producers.add(from);
      else askBefore(from, about, within);
    } else if (arrival.by === "branch") {
      const source = node.items?.source;
      const isItem = source?.from === "slot" && source.item.slots.includes(about);
      if (from !== within) askBefore(from, isItem ? source.slot : about, isItem ? undefined : within);
    } else {
      const gathers = node.gathers.filter((gather) => gather.slot === about);
      if (gathers.every(({ mode }) => mode === "ifWritten")) askBefore(from, about, within);
      for (const gather of gathers) {
        if (gather.mode === "failures") {
          for (const { to } of node.branches.filter(({ skipsFailure }) => skipsFailure ?? node.quorum)) {
            producers.add(to);
          }
        }
        for (const end of arrivalsAtJoin(graph, node)) {
          for (const written of gather.from) questions.push({ arrival: end, slot: written, within: from });
        }
      }
    }
  }
  return [...producers].sort((a, b) => a - b);
}

function departuresOf(node: FlowNode, from: number): (readonly [to: number, Arrival])[] {
  return [
    ...node.exits.map(
      ({ to, writes }) => [to, { by: "exit", from, fills: writes.flatMap(({ slots }) => slots) }] as const,
    ),
    ...node.handlers.map(({ to }) => [to, { by: "handler", from }] as const),
    ...(node.kind === "launch" ? node.branches.map(({ to }) => [to, { by: "branch", from }] as const) : []),
  ];
}

function arrivalsIn({ nodes }: FlowGraph): Arrival[][] {
  const arrivals = nodes.map((): Arrival[] => []);
  for (const [to, arrival] of nodes.flatMap(departuresOf)) arrivals[to]?.push(arrival);
  return arrivals;
}

function arrivalsAtJoin({ nodes }: FlowGraph, launch: LaunchNode): Arrival[] {
  const reached = new Set(launch.branches.map(({ to }) => to));
  const arrivals: Arrival[] = [];
  for (const index of reached) {
    const node = known(nodes[index], "a node");
    if (node.depth <= launch.depth) continue;
    for (const to of edgesOf(node)) reached.add(to);
    if (node.depth > launch.depth + 1) continue;
    for (const [to, arrival] of departuresOf(node, index)) if (to === JOIN) arrivals.push(arrival);
  }
  return arrivals;
}
