import { closure } from "../../model/digraph.js";
import type { Topology } from "../topology.js";
import { stillNeeded } from "./candidates.js";
import type { Move } from "./moves.js";
import { type Contents, has, outcomesOf, type Slots, slotsOf } from "./scope.js";

/** States that one search may visit, and that all the searches of one flow may. */
const SEARCH_LIMIT = 20_000;
const FLOW_LIMIT = 200_000;

/** A read that the fixpoint could not clear. */
export interface Suspicion {
  readonly node: number;
  readonly slot: number;
  readonly of: "absent" | "stale";
}

export type Verdict =
  | { readonly kind: "real"; readonly path: readonly Move[]; readonly outdatedBy: Move | undefined }
  | { readonly kind: "impossible" }
  /** The search reached its limit. `path` is the best so far: real, but for how often it passes a limited node. */
  | { readonly kind: "undecided"; readonly path: readonly Move[] | undefined };

interface State {
  readonly node: number;
  readonly contents: Contents;
  readonly visits: ReadonlyMap<number, number>;
  readonly arrival?: Hop;
}

interface Hop {
  readonly from: State;
  readonly by: Move;
}

/** Looks for a shortest real path on which a suspected read goes wrong. */
export class WitnessSearch {
  private budget = FLOW_LIMIT;
  private readonly needed: readonly Slots[];
  private readonly sources = new Map<number, number[]>();
  /** The slots that can be replaced or go out of date. No other has a part in outdating anything. */
  private readonly volatile: Slots;

  constructor(
    private readonly topology: Topology,
    private readonly moves: readonly (readonly Move[])[],
    replaced: Slots,
  ) {
    this.needed = stillNeeded(topology.graph, moves);
    for (const { slots, builtFrom, about } of moves.flat().flatMap(({ puts }) => puts)) {
      for (const slot of slots) {
        this.sources.set(slot, [...(this.sources.get(slot) ?? []), ...slots, ...builtFrom, ...about]);
      }
    }
    const slots = [...topology.graph.slots.keys()];
    this.volatile = slotsOf(slots.filter((slot) => this.builtFrom(slot) & replaced));
  }

  /**
   * Counting every node's visits would multiply the states. So the search first counts none, and counts a node
   * only once a path that it found has broken that node's limit.
   */
  judge(suspicion: Suspicion): Verdict {
    const { slot, of } = suspicion;
    const relevant = slotsOf([slot]) | (of === "stale" ? this.builtFrom(slot) & this.volatile : 0n);
    const counted = new Set<number>();
    for (let best: readonly Move[] | undefined; ;) {
      const end = this.search(suspicion, relevant, counted);
      if (end === "none") return { kind: "impossible" };
      if (end === "limit") return { kind: "undecided", path: best };
      const hops = hopsTo(end);
      best = hops.map(({ by }) => by);
      const broken = this.brokenLimit(best, suspicion.node);
      if (broken === undefined) {
        return {
          kind: "real",
          path: best,
          outdatedBy: hops.findLast(({ from }) => from.contents.get(slot) !== "stale")?.by,
        };
      }
      counted.add(broken);
    }
  }

  /** The slot, and every slot that its value can be built from. */
  private builtFrom(slot: number): Slots {
    return slotsOf(closure([slot], (one) => this.sources.get(one) ?? []));
  }

  private search(
    suspicion: Suspicion,
    relevant: Slots,
    counted: ReadonlySet<number>,
  ): State | "none" | "limit" {
    const { topology } = this;
    const starts = topology.indexes.filter((index) => topology.node(index).kind === "start");
    const queue: State[] = starts.map((node) => ({ node, contents: new Map(), visits: new Map() }));
    const seen = new Set<string>();
    let tried = 0;
    // A search that counts nothing and follows one slot's presence is always small enough to finish.
    const limit = Math.max(4 * this.moves.flat().length, Math.min(SEARCH_LIMIT, this.budget));

    for (const state of queue) {
      const { node } = state;
      const isCounted = counted.has(node);
      const count = state.visits.get(node) ?? 0;
      const isRefused = isCounted && count >= (topology.limit(node) ?? Infinity);
      const goesWrong = !isRefused && this.goesWrong(state, suspicion);
      if (goesWrong && node === suspicion.node) return state;
      const visits = isCounted && !isRefused ? new Map(state.visits).set(node, count + 1) : state.visits;

      for (const move of this.moves[node] ?? []) {
        // A path that already went wrong at another reader of the slot is that reader's to report.
        if ((goesWrong && move.kind !== "refusal") || (isCounted && !this.allows(move, isRefused))) continue;
        for (const contents of outcomesOf(state.contents, move.puts, relevant, suspicion.of === "stale")) {
          const kept = [...contents]
            .filter(([one]) => has(this.needed[move.to] ?? 0n, one))
            .sort(([a], [b]) => a - b);
          const key = `${move.to}|${kept.join()}|${[...counted].map((one) => visits.get(one) ?? 0).join()}`;
          // Outcomes count even when they repeat: a join of many optional values has a great many.
          if (++tried > limit) return "limit";
          this.budget--;
          if (seen.has(key)) continue;
          seen.add(key);
          queue.push({ node: move.to, contents: new Map(kept), visits, arrival: { from: state, by: move } });
        }
      }
    }
    return "none";
  }

  private goesWrong({ node, contents }: State, { slot, of }: Suspicion): boolean {
    const reader = this.topology.node(node);
    const reads = reader.kind === "launch" ? [] : reader.reads.filter((read) => read.slot === slot);
    return of === "stale"
      ? reads.length > 0 && contents.get(slot) === "stale"
      : !contents.has(slot) && reads.some(({ optional }) => !optional);
  }

  private allows({ from, kind }: Move, isRefused: boolean): boolean {
    if (this.topology.node(from).kind === "launch") return !isRefused || kind !== "exit";
    return isRefused === (kind === "refusal");
  }

  /** A node that the path passes more often than it can, or is refused by too early. */
  private brokenLimit(path: readonly Move[], end: number): number | undefined {
    const visits = new Map<number, number>();
    // A path steps over the branches of the launches that it passes, so their visits cannot be counted.
    const isRefused = (node: number): boolean | undefined => {
      const limit = this.topology.node(node).depth === 0 ? this.topology.limit(node) : undefined;
      return limit === undefined ? undefined : (visits.get(node) ?? 0) >= limit;
    };
    for (const move of path) {
      const refused = isRefused(move.from);
      if (refused !== undefined && !this.allows(move, refused)) return move.from;
      visits.set(move.from, (visits.get(move.from) ?? 0) + 1);
    }
    return isRefused(end) ? end : undefined;
  }
}

function hopsTo(end: State): Hop[] {
  const hops: Hop[] = [];
  for (let { arrival } = end; arrival; { arrival } = arrival.from) hops.push(arrival);
  return hops.reverse();
}
