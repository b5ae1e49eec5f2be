import {
  type Gather,
  handlerFor,
  JOIN,
  known,
  type LaunchNode,
  type StepNode,
  VISITS_LIMIT_CLASSES,
} from "@agboss/core";
import { closure } from "../../model/digraph.js";
import type { Span } from "../../model/span.js";
import type { FlowContext } from "../graph.js";
import type { Topology } from "../topology.js";

/** A set of slots, one bit each. */
export type Slots = bigint;

export function slotsOf(indexes: Iterable<number>): Slots {
  let slots = 0n;
  for (const index of indexes) slots |= 1n << BigInt(index);
  return slots;
}

export function has(slots: Slots, index: number): boolean {
  return ((slots >> BigInt(index)) & 1n) === 1n;
}

/** One value that an edge puts into the scope. */
export interface Put {
  readonly slots: readonly number[];
  /** What its step read. */
  readonly builtFrom: readonly number[];
  readonly about: readonly number[];
  /** The slots that the same step fills on this edge. Their change does not outdate this value. */
  readonly own: Slots;
  /** What happens when the value may not come: its slot is emptied, or keeps what it had. */
  readonly otherwise?: "empties" | "keeps";
  /** A branch's item hides an outer value of its shape, without being a new version of it. */
  readonly isLent?: boolean;
}

/** An edge, as the data proofs see it. A launch has one to each branch, and one past its join. */
export interface Move {
  readonly from: number;
  readonly to: number;
  readonly puts: readonly Put[];
  /** A `refusal` is taken only past the node's visit limit, and so without reading its inputs. */
  readonly kind: "exit" | "branch" | "failure" | "refusal";
  /** What the hop is called in a message: a route's or a case's label, an error class. */
  readonly label: string;
  readonly span: Span;
}

/** The moves out of each node. */
export function movesOf({ flow, topology }: FlowContext): Move[][] {
  const { failureSlot } = flow.graph;
  const failure: Put[] =
    failureSlot === undefined ? [] : [{ slots: [failureSlot], builtFrom: [], about: [], own: 0n }];
  return flow.graph.nodes.map((node, from) => {
    const spans = known(flow.spans[from], "a node's spans");
    const move = (
      kind: Move["kind"],
      to: number,
      label: string,
      puts: readonly Put[],
      span: Span | undefined,
    ): Move => ({
      from,
      to,
      puts,
      kind,
      label,
      span: span ?? spans.node,
    });
    const exits = node.exits.map(({ to, label }, index) => {
      const puts = node.kind === "launch" ? joinPuts(topology, node) : stepPuts(node, index);
      return move("exit", to, node.exits.length > 1 ? label : "", puts, spans.exits[index]);
    });
    const isLimited = node.kind !== "launch" && node.maxVisits !== undefined;
    const refusal = isLimited ? handlerFor(node.handlers, VISITS_LIMIT_CLASSES) : undefined;
    const handlers = node.handlers.flatMap((handler, index) => {
      const catchesOnlyRefusal = handler === refusal && handler.error === VISITS_LIMIT_CLASSES[0]?.[0];
      const kinds: Move["kind"][] = catchesOnlyRefusal
        ? ["refusal"]
        : handler === refusal
          ? ["failure", "refusal"]
          : ["failure"];
      return kinds.map((kind) => move(kind, handler.to, handler.error, failure, spans.handlers[index]));
    });
    const branches =
      node.kind === "launch"
        ? node.branches.map(({ to }, index) => move("branch", to, "", itemPuts(node), spans.branches[index]))
        : [];
    return [...exits, ...branches, ...handlers].filter(({ to }) => to !== JOIN);
  });
}

function stepPuts(node: StepNode, exit: number): Put[] {
  const builtFrom = node.reads.map(({ slot }) => slot);
  return known(node.exits[exit], "an exit").writes.map(({ slots, about = [] }) => ({
    slots,
    builtFrom,
    about,
    own: slotsOf(slots),
  }));
}

function itemPuts({ items }: LaunchNode): Put[] {
  if (items?.source.from !== "slot") return [];
  return [
    { slots: items.source.item.slots, builtFrom: [items.source.slot], about: [], own: 0n, isLent: true },
  ];
}

function joinPuts(topology: Topology, launch: LaunchNode): Put[] {
  const regions = launch.branches.map((branch) => [...topology.region({ ...launch, branches: [branch] })]);
  const putsOf = (index: number): Put[] => {
    const node = topology.node(index);
    return node.kind === "launch"
      ? joinPuts(topology, node)
      : node.exits.flatMap((_exit, at) => stepPuts(node, at));
  };
  const putsByNode = new Map(regions.flat().map((index) => [index, putsOf(index)]));
  const writers = (nodes: readonly number[], slots: readonly number[]): number[] =>
    nodes.filter((index) =>
      putsByNode.get(index)?.some((put) => put.slots.some((slot) => slots.includes(slot))),
    );
  const readBy = (index: number): number[] =>
    putsByNode.get(index)?.flatMap(({ builtFrom }) => builtFrom) ?? [];
  const givers = (gather: Gather): number[][] => regions.map((nodes) => writers(nodes, gather.from));
  const [item] = itemPuts(launch);

  return launch.gathers.map((gather) => {
    const giving = givers(gather);
    // In a branch of several steps, a value is also built from what the steps that fed it read.
    const read = giving.flatMap((nodes, branch) =>
      [...closure(nodes, (index) => writers(regions[branch] ?? [], readBy(index)))].flatMap(readBy),
    );
    const builtFrom = read.flatMap((slot) => (item?.slots.includes(slot) ? item.builtFrom : [slot]));
    const sameBranch = launch.gathers.filter((other) =>
      givers(other).some((nodes, branch) => nodes[0] !== undefined && giving[branch]?.[0] !== undefined),
    );
    const otherwise =
      gather.mode === "optional" ? "empties" : gather.mode === "ifWritten" ? "keeps" : undefined;
    return {
      slots: [gather.slot],
      builtFrom: [...new Set(builtFrom)],
      about: gather.about ?? [],
      own: slotsOf([gather.slot, ...sameBranch.map(({ slot }) => slot)]),
      ...(otherwise && { otherwise }),
    };
  });
}
