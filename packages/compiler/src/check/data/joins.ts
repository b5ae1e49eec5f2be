import { type FlowGraph, JOIN, type LaunchNode } from "@agboss/core";
import type { Move } from "./moves.js";
import { type Contents, has, outcomesOf, type Put, type Slots, slotsOf } from "./scope.js";

/** States of one branch that are explored. A branch of one step has one or two. */
const BRANCH_LIMIT = 2_000;

/** One way for a branch to reach its join. */
interface Arrival {
  readonly contents: Contents;
  readonly written: Slots;
}

/** What a join puts into the scope, from what its branches can arrive with. */
export function joinPuts(
  graph: FlowGraph,
  launch: LaunchNode,
  item: readonly Put[],
  movesFrom: (node: number) => readonly Move[],
): Put[] {
  const slots = [...graph.slots.keys()];
  // Each value from before the launch is marked by a bit past the real slots, and passes that on to what it feeds.
  const markOf = (slot: number): number => slots.length + slot;
  const atLaunch = new Map(slots.map((slot) => [slot, slotsOf([markOf(slot)])]));
  for (const put of item) {
    for (const slot of put.slots) atLaunch.set(slot, slotsOf(put.builtFrom.map(markOf)));
  }
  const branches = launch.branches.map(({ to }) =>
    arrivalsOf(graph, launch, { node: to, contents: atLaunch, written: 0n }, movesFrom),
  );
  const gatheredFrom = (written: Slots): number[] =>
    launch.gathers.filter(({ from }) => slotsOf(from) & written).map(({ slot }) => slot);

  return launch.gathers.map(({ mode, from, slot, about = [] }) => {
    const giving = branches.flat().filter(({ written }) => written & slotsOf(from));
    const values = giving.flatMap(({ contents, written }) =>
      from.filter((one) => has(written, one)).map((one) => ({ content: contents.get(one) ?? 0n, written })),
    );
    const fresh = values.flatMap(({ content, written }) =>
      content === "stale" ? [] : [{ links: content, written }],
    );
    const otherwise = mode === "optional" ? "empties" : mode === "ifWritten" ? "keeps" : undefined;
    return {
      slots: [slot],
      builtFrom: slots.filter((outer) => fresh.some(({ links }) => has(links, markOf(outer)))),
      about: [...about, ...fresh.flatMap(({ links, written }) => gatheredFrom(links & written))],
      own: slotsOf([slot, ...giving.flatMap(({ written }) => gatheredFrom(written))]),
      isStale: fresh.length < values.length,
      ...(otherwise && { otherwise }),
    };
  });
}

function arrivalsOf(
  graph: FlowGraph,
  launch: LaunchNode,
  entry: Arrival & { node: number },
  movesFrom: (node: number) => readonly Move[],
): Arrival[] {
  const states = new Map([["", entry]]);
  for (const { node, contents, written } of states.values()) {
    if (graph.nodes[node]?.depth !== launch.depth + 1) continue;
    for (const { to, puts, kind } of movesFrom(node)) {
      if (kind === "branch") continue;
      const nowWritten = written | slotsOf(puts.flatMap((put) => put.slots));
      for (const after of outcomesOf(contents, puts, -1n, true)) {
        // Past the limit no new way is begun, but those under way may still arrive.
        if (states.size > (to === JOIN ? 2 : 1) * BRANCH_LIMIT) break;
        const key = `${to}|${nowWritten}|${[...after].join()}`;
        if (!states.has(key)) states.set(key, { node: to, contents: after, written: nowWritten });
      }
    }
  }
  return [...states.values()].filter(({ node }) => node === JOIN);
}
