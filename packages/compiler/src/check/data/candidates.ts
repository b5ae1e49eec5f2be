import type { FlowGraph } from "@agboss/core";
import { components as stronglyConnected } from "../../model/digraph.js";
import type { Move } from "./moves.js";
import { type Slots, slotsOf } from "./scope.js";

/** What may hold, on some path, when a run arrives at a node. It errs on the side of more. */
export interface Maybe {
  absent: Slots;
  present: Slots;
  stale: Slots;
  /** For each slot, what its value may be built from. */
  readonly links: Map<number, Slots>;
}

export interface Solution {
  readonly states: ReadonlyMap<number, Maybe>;
  /** The slots that some path writes more than once. */
  readonly replaced: Slots;
}

/**
 * A fixpoint over the graph, so its cost does not grow with the number of paths. A node that no start reaches
 * has no entry.
 */
export function whatMayHold(graph: FlowGraph, moves: readonly (readonly Move[])[]): Solution {
  const starts = graph.nodes.flatMap(({ kind }, index) => (kind === "start" ? [index] : []));
  const order = stronglyConnected(starts, (index) => moves[index]?.map(({ to }) => to) ?? [])
    .reverse()
    .flat();
  const everything = (1n << BigInt(graph.slots.length)) - 1n;
  const solve = (replaceable: Slots): Solution => {
    const nothing = (): Maybe => ({ absent: everything, present: 0n, stale: 0n, links: new Map() });
    const states = new Map(starts.map((index) => [index, nothing()]));
    const pending = new Set(starts);
    let replaced = 0n;
    while (pending.size > 0) {
      for (const index of order) {
        const state = states.get(index);
        if (!state || !pending.delete(index)) continue;
        for (const move of moves[index] ?? []) {
          for (const { slots } of move.puts) replaced |= state.present & slotsOf(slots);
          if (merge(states, move.to, after(state, move, graph, replaceable))) pending.add(move.to);
        }
      }
    }
    return { states, replaced };
  };
  // Only a link to a slot that is ever written twice can outdate anything, and most flows have none.
  const withoutLinks = solve(0n);
  return withoutLinks.replaced === 0n ? withoutLinks : solve(withoutLinks.replaced);
}

function after(before: Maybe, move: Move, graph: FlowGraph, replaceable: Slots): Maybe {
  const state: Maybe = { ...before, links: new Map(before.links) };
  const node = graph.nodes[move.from];
  // A node's own bad read is reported there; taking it as mended keeps later readers from echoing it.
  if (node && node.kind !== "launch" && move.kind !== "refusal") {
    state.absent &= ~slotsOf(node.reads.filter(({ optional }) => !optional).map(({ slot }) => slot));
    state.stale &= ~slotsOf(node.reads.map(({ slot }) => slot));
  }

  const written = move.puts.reduce((all, { slots, isLent }) => (isLent ? all : all | slotsOf(slots)), 0n);
  for (const [slot, links] of before.links) if (links & written) state.stale |= slotsOf([slot]);
  const linksTo = (sources: readonly number[], from: Maybe): Slots =>
    sources.reduce((all, slot) => all | (from.links.get(slot) ?? 0n), slotsOf(sources)) & replaceable;

  for (const { slots, builtFrom, own, otherwise, isStale } of move.puts) {
    const mask = slotsOf(slots);
    const links = linksTo(builtFrom, before) & ~mask;
    state.present |= mask;
    if (otherwise !== "keeps") {
      state.absent = otherwise ? state.absent | mask : state.absent & ~mask;
      state.stale &= ~mask;
    }
    if (isStale || links & written & ~own) state.stale |= mask;
    for (const slot of slots) {
      setLinks(state, slot, links | (otherwise === "keeps" ? (before.links.get(slot) ?? 0n) : 0n));
    }
  }
  for (const { slots, about } of move.puts) {
    if (about.length === 0) continue;
    const links = linksTo(about, state) & ~slotsOf(slots);
    for (const slot of slots) setLinks(state, slot, links | (state.links.get(slot) ?? 0n));
  }
  return state;
}

function setLinks({ links }: Maybe, slot: number, to: Slots): void {
  if (to === 0n) links.delete(slot);
  else links.set(slot, to);
}

/** Returns whether the node's state grew. */
function merge(states: Map<number, Maybe>, index: number, arriving: Maybe): boolean {
  const state = states.get(index);
  if (!state) return !!states.set(index, arriving);
  let hasGrown = false;
  for (const key of ["absent", "present", "stale"] as const) {
    hasGrown ||= (arriving[key] & ~state[key]) !== 0n;
    state[key] |= arriving[key];
  }
  for (const [slot, links] of arriving.links) {
    const known = state.links.get(slot) ?? 0n;
    if ((links & ~known) === 0n) continue;
    state.links.set(slot, known | links);
    hasGrown = true;
  }
  return hasGrown;
}

/** For each node, the slots whose present value some later node may read. */
export function stillNeeded(graph: FlowGraph, moves: readonly (readonly Move[])[]): Slots[] {
  const needed = graph.nodes.map((node) =>
    node.kind === "launch" ? 0n : slotsOf(node.reads.map(({ slot }) => slot)),
  );
  const order = stronglyConnected(
    graph.nodes.keys(),
    (index) => moves[index]?.map(({ to }) => to) ?? [],
  ).flat();
  for (let hasGrown = true; hasGrown;) {
    hasGrown = false;
    for (const { from, to, puts } of order.flatMap((index) => moves[index] ?? [])) {
      const replaced = slotsOf(puts.flatMap(({ slots, otherwise }) => (otherwise === "keeps" ? [] : slots)));
      const used = slotsOf(puts.flatMap(({ builtFrom, about }) => [...builtFrom, ...about]));
      const more = (((needed[to] ?? 0n) & ~replaced) | used) & ~(needed[from] ?? 0n);
      if (more !== 0n) [needed[from], hasGrown] = [(needed[from] ?? 0n) | more, true];
    }
  }
  return needed;
}
