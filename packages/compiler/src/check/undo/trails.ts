import { known } from "@agboss/core";
import type { FlowContext } from "../graph.js";
import type { Hop } from "../hops.js";
import { Passage, type WayOut } from "./passage.js";
import type { Ledger, Watch } from "./watch.js";

/** A hop of a path, and the ledger after it. */
export interface Mark extends Hop {
  readonly ledger: Ledger;
}

interface Trail {
  readonly node: number;
  readonly ledger: Ledger;
  readonly arrival?: { readonly from: Trail; readonly by: WayOut };
}

export interface Trails {
  /** A shortest path for each edge into a finish that the mistake can take, shortest first. */
  readonly wrong: readonly (readonly Mark[])[];
  /** The nodes at which a side path can owe the watched step's undo more than once. */
  readonly crowded: ReadonlySet<number>;
}

/** A breadth-first fixpoint over nodes and ledgers, so its cost does not grow with the number of paths. */
export function trailsOf(context: FlowContext, mainLine: ReadonlySet<number>, watch: Watch): Trails {
  const { topology, flow, components } = context;
  const passage = new Passage(flow.graph, watch, components);
  const queue = topology.indexes
    .filter((node) => topology.node(node).kind === "start")
    .map((node): Trail => ({ node, ledger: watch.empty }));
  const seen = flow.graph.nodes.map(() => new Set<Ledger>());
  const ends = new Map<string, Trail>();
  const crowded = new Set<number>();
  for (const from of queue) {
    for (const by of passage.waysOut(from.node, from.ledger)) {
      const node = by.to;
      const carried = by.by === "handlers" ? watch.caught(by.ledger) : by.ledger;
      const [debt] = carried.debts;
      if (carried.isOwed && debt !== "undone" && debt?.length) crowded.add(node);
      if (topology.node(node).kind === "finish") {
        const edge = [by.owner, by.by, by.edge].join();
        if (watch.isWrongAtFinish(carried) && !ends.has(edge)) {
          ends.set(edge, { node, ledger: carried, arrival: { from, by } });
        }
        continue;
      }
      for (const ledger of mainLine.has(node) ? watch.rejoined(carried) : [carried]) {
        if (seen[node]?.has(ledger)) continue;
        seen[node]?.add(ledger);
        queue.push({ node, ledger, arrival: { from, by } });
      }
    }
  }
  return { wrong: [...ends.values()].map((end) => marksTo(context, end)), crowded };
}

function marksTo({ flow, topology }: FlowContext, end: Trail): Mark[] {
  const marks: Mark[] = [];
  for (let trail = end; trail.arrival; trail = trail.arrival.from) {
    const { by, owner, edge, to } = trail.arrival.by;
    marks.push({
      from: trail.arrival.from.node,
      to,
      kind: by === "handlers" ? "failure" : "exit",
      label: by === "handlers" ? known(topology.node(owner).handlers[edge], "a handler").error : "",
      span: known(flow.spans[owner]?.[by][edge], "an edge's span"),
      ledger: trail.ledger,
    });
  }
  return marks.reverse();
}
