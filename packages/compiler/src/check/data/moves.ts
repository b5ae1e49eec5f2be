import {
  type FlowNode,
  type Handler,
  handlerFor,
  JOIN,
  known,
  type LaunchNode,
  type StepNode,
  VISITS_LIMIT_CLASSES,
} from "@agboss/core";
import type { Span } from "../../model/span.js";
import type { FlowContext } from "../graph.js";
import { joinPuts } from "./joins.js";
import { type Put, slotsOf } from "./scope.js";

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
export function movesOf({ flow }: FlowContext): Move[][] {
  const { failureSlot } = flow.graph;
  const failure: Put[] =
    failureSlot === undefined ? [] : [{ slots: [failureSlot], builtFrom: [], about: [], own: 0n }];
  const all = new Map<number, Move[]>();
  // A join's puts follow from the moves in its branches, so each node's moves are made when first asked for.
  const movesFrom = (from: number): Move[] => {
    const moves = all.get(from) ?? make(known(flow.graph.nodes[from], "a node"), from);
    all.set(from, moves);
    return moves;
  };
  const make = (node: FlowNode, from: number): Move[] => {
    const spans = known(flow.spans[from], "a node's spans");
    const move = (
      kind: Move["kind"],
      to: number,
      label: string,
      puts: readonly Put[],
      span: Span | undefined,
    ): Move => ({ from, to, puts, kind, label, span: span ?? spans.node });
    const exits = node.exits.map(({ to, label }, index) => {
      const puts =
        node.kind === "launch"
          ? joinPuts(flow.graph, node, itemPuts(node), movesFrom)
          : stepPuts(node, index);
      return move("exit", to, node.exits.length > 1 ? label : "", puts, spans.exits[index]);
    });
    const isLimited = node.kind !== "launch" && node.maxVisits !== undefined;
    const refusal = isLimited ? handlerFor(node.handlers, VISITS_LIMIT_CLASSES) : undefined;
    const handlers = node.handlers.flatMap((handler, index) => {
      const catchesOnlyRefusal = handler === refusal && catchesOnlyVisits(handler);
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
    return [...exits, ...branches, ...handlers];
  };
  return flow.graph.nodes.map((_node, from) => movesFrom(from).filter(({ to }) => to !== JOIN));
}

export function catchesOnlyVisits({ error }: Handler): boolean {
  return error === VISITS_LIMIT_CLASSES[0]?.[0];
}

export function stepPuts(node: StepNode, exit: number): Put[] {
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
