import type { FlowContext } from "../graph.js";
import { whatMayHold } from "./candidates.js";
import { type Move, movesOf } from "./moves.js";
import { reportRead } from "./report.js";
import { has } from "./scope.js";
import { WitnessSearch } from "./witness.js";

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
        reportRead(context, { ...suspicion, read, verdict, givers: giversOf(moves, read.slot) });
        break;
      }
    }
  }
}

/** The nodes whose result fills the slot. */
function giversOf(moves: readonly (readonly Move[])[], slot: number): number[] {
  const giving = moves
    .flat()
    .filter(({ kind, puts }) => kind === "exit" && puts.some(({ slots }) => slots.includes(slot)));
  return [...new Set(giving.map(({ from }) => from))];
}
