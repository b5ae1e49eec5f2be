import { type FlowContext, mentionOf, titleOf } from "../graph.js";
import { whatMayHold } from "./candidates.js";
import { type Move, movesOf } from "./moves.js";
import { reportRead } from "./report.js";
import { has, type Slots, slotsOf } from "./scope.js";
import { WitnessSearch } from "./witness.js";

/** Proves that on every path, each node's inputs are there and up to date. */
export function checkInputs(context: FlowContext): void {
  const { flow, topology } = context;
  const moves = movesOf(context);
  let search: WitnessSearch | undefined;
  const { states, replaced } = whatMayHold(flow.graph, moves);
  for (const [index, maybe] of states) {
    const node = topology.node(index);
    checkAbout(context, index, maybe.present);
    if (node.kind === "launch") continue;
    for (const read of node.reads) {
      const suspected = [
        ...(!read.optional && has(maybe.absent, read.slot) ? (["absent"] as const) : []),
        ...(has(maybe.stale, read.slot) ? (["stale"] as const) : []),
      ];
      for (const of of suspected) {
        const suspicion = { node: index, slot: read.slot, of };
        const verdict = (search ??= new WitnessSearch(topology, moves, replaced)).judge(suspicion);
        if (verdict.kind === "impossible") continue;
        reportRead(context, { ...suspicion, read, verdict, givers: giversOf(moves, read.slot) });
        break;
      }
    }
  }
}

/** An `about` that names nothing in scope ties the value to nothing, and would leave its author feeling safe. */
function checkAbout(context: FlowContext, index: number, present: Slots): void {
  const node = context.topology.node(index);
  node.exits.forEach(({ writes }, exit) => {
    const values =
      node.kind === "launch" ? node.gathers.map(({ slot, about }) => ({ slots: [slot], about })) : writes;
    if (!values.some(({ about }) => about)) return;
    const inScope = present | slotsOf(values.flatMap(({ slots }) => slots));
    for (const slot of values.flatMap(({ about = [] }) => about).filter((one) => !has(inScope, one))) {
      const span = context.flow.spans[index]?.exits[exit] ?? mentionOf(context, index);
      const message = `The result of ${titleOf(context, index)} is said to be about ${context.flow.graph.slots[slot]?.label ?? ""}, which no path to it gives.`;
      context.report("option.no-effect", span, message, {
        severity: "warning",
        fix: "Name the shape as it is in scope, with `listOf(…)` if it is a list, or remove `about`.",
      });
    }
  });
}

/** The nodes whose result fills the slot. */
function giversOf(moves: readonly (readonly Move[])[], slot: number): number[] {
  const giving = moves
    .flat()
    .filter(({ kind, puts }) => kind === "exit" && puts.some(({ slots }) => slots.includes(slot)));
  return [...new Set(giving.map(({ from }) => from))];
}
