import {
  type Branch,
  edgesOf,
  type FlowGraph,
  type FlowNode,
  JOIN,
  known,
  type LaunchNode,
  type StepNode,
} from "@agboss/core";
import type { Components } from "../../model/component.js";
import { closure } from "../../model/digraph.js";
import { isUndoable, owesEarly } from "../../model/steps.js";
import { catchesOnlyVisits } from "../data/moves.js";
import type { Ledger, Watch } from "./watch.js";

/** One way out of a node, and a ledger that a run can take along it. */
export interface WayOut {
  readonly to: number;
  readonly ledger: Ledger;
  readonly by: "exits" | "handlers";
  /** The node that has the edge: for a launch, it may be one in a branch. */
  readonly owner: number;
  readonly edge: number;
}

/** The nodes in a launch's branches, at any depth. */
export function nodesInside({ nodes }: FlowGraph, launch: LaunchNode): number[] {
  const deeper = (node: FlowNode | undefined): number[] =>
    (node ? edgesOf(node) : []).filter((to) => (nodes[to]?.depth ?? 0) > launch.depth);
  return [...closure(deeper(launch), (index) => deeper(nodes[index]))];
}

/** What passing a node does to a ledger. It mirrors the runner, and takes a launch or a nested workflow as one node. */
export class Passage {
  private readonly nested = new Map<FlowGraph, Passage>();
  private readonly arrivals = new Map<number, Map<Ledger, Ledger[]>>();

  constructor(
    private readonly graph: FlowGraph,
    private readonly watch: Watch,
    private readonly components: Components,
  ) {}

  waysOut(index: number, before: Ledger): WayOut[] {
    const node = this.node(index);
    if (node.kind === "launch") {
      const handled = [index, ...nodesInside(this.graph, node)].flatMap((owner) =>
        this.along(owner, "handlers", ({ to }) => {
          const leaves = to === JOIN ? owner === index : this.node(to).depth <= node.depth;
          return leaves ? this.abandoned(node, before, owner) : [];
        }),
      );
      return [...this.along(index, "exits", () => this.joined(node, before)), ...handled];
    }
    const begun = this.begun(node, before);
    const succeeded = begun.flatMap((ledger) => this.succeeded(node, ledger));
    const midway =
      isUndoable(node) && owesEarly(node, this.components)
        ? begun.flatMap((ledger) => this.watch.opened(ledger, node))
        : [];
    return [
      ...this.along(index, "exits", () => succeeded),
      ...this.along(index, "handlers", (handler) =>
        catchesOnlyVisits(handler) ? begun : [...begun, ...midway],
      ),
    ];
  }

  private along<By extends WayOut["by"]>(
    owner: number,
    by: By,
    ledgersOn: (edge: FlowNode[By][number]) => readonly Ledger[],
  ): WayOut[] {
    const edges: readonly FlowNode[By][number][] = this.node(owner)[by];
    return edges.flatMap((one, edge) =>
      ledgersOn(one).map((ledger) => ({ to: one.to, ledger, by, owner, edge })),
    );
  }

  /** An undo that the flow has begun is not run again, whether or not it succeeds. */
  private begun(node: FlowNode, before: Ledger): Ledger[] {
    return node.kind !== "launch" && node.isUndo ? this.watch.undone(before, node.component) : [before];
  }

  private succeeded(node: StepNode, before: Ledger): Ledger[] {
    const graph = this.components.ofKind(node.component, "workflow")?.part.graph;
    if (graph && !node.isUndo) {
      const passage = this.nested.get(graph) ?? new Passage(graph, this.watch, this.components);
      this.nested.set(graph, passage);
      return passage.through(
        graph.nodes.findIndex(({ kind }) => kind === "start"),
        before,
      );
    }
    const rest = node.commits ? this.watch.committed(before, node.component) : [before];
    return isUndoable(node) ? rest.flatMap((ledger) => this.watch.opened(ledger, node)) : rest;
  }

  /** The ledgers with which a run from the node can reach its join, or a finish. */
  private through(entry: number, before: Ledger): Ledger[] {
    const memo = this.arrivals.get(entry) ?? new Map<Ledger, Ledger[]>();
    this.arrivals.set(entry, memo);
    const earlier = memo.get(before);
    if (earlier) return earlier;

    const arrived = new Set<Ledger>();
    const seen = new Map([[entry, new Set([before])]]);
    const queue = [{ to: entry, ledger: before }];
    for (const way of queue) {
      for (const { to, ledger } of this.waysOut(way.to, way.ledger)) {
        if (to !== JOIN && this.node(to).depth < this.node(entry).depth) continue;
        if (to === JOIN || this.node(to).kind === "finish") {
          arrived.add(ledger);
        } else if (!seen.get(to)?.has(ledger)) {
          seen.set(to, (seen.get(to) ?? new Set<Ledger>()).add(ledger));
          queue.push({ to, ledger });
        }
      }
    }
    memo.set(before, [...arrived]);
    return [...arrived];
  }

  /** The runner undoes the branches that a join does not take, so of those only an undo's visit remains. */
  private joined(launch: LaunchNode, atLaunch: Ledger): Ledger[] {
    const { quorum, items } = launch;
    const most = Math.min(
      items?.maxItems ?? Infinity,
      quorum ? Math.max(...quorum.groups.map(({ max }) => max)) : Infinity,
    );
    // Each ledger goes with the fewest branches that the join has taken to give it.
    const after = (ledgers: ReadonlyMap<Ledger, number>, branch: Branch): Map<Ledger, number> => {
      const next = new Map<Ledger, number>();
      for (const [before, taken] of ledgers) {
        // Steps of two branches have no order, so only one branch may add to the watched debts.
        const mayOpen = before.debts.length === atLaunch.debts.length;
        const kept =
          taken < most
            ? this.through(branch.to, before).filter(
                ({ debts }) => mayOpen || debts.length === before.debts.length,
              )
            : [];
        const dropped = [
          ...(quorum || branch.skipsFailure ? this.begun(this.node(branch.to), before) : []),
          ...(branch.onDemand || items || (quorum && isWindowed(launch)) ? [before] : []),
        ];
        for (const [all, count] of [
          [kept, taken + 1],
          [dropped, taken],
        ] as const) {
          for (const ledger of all) next.set(ledger, Math.min(count, next.get(ledger) ?? count));
        }
      }
      return next;
    };
    return distinct(
      ordersOf(launch).flatMap((branches) => {
        let ledgers = branches.reduce(after, new Map([[atLaunch, 0]]));
        for (let size = 0; items && size < ledgers.size;) {
          [size, ledgers] = [ledgers.size, branches.reduce(after, ledgers)];
        }
        return [...ledgers.keys()];
      }),
    );
  }

  /** The runner undoes what a failed launch did, and nothing aborts a branch that is an undo. */
  private abandoned(launch: LaunchNode, atLaunch: Ledger, failed: number): Ledger[] {
    const after = (ledgers: readonly Ledger[], { to, onDemand }: Branch): Ledger[] => {
      const mayNotStart = to !== failed && (!!onDemand || !!launch.items || isWindowed(launch));
      return distinct([
        ...ledgers.flatMap((ledger) => this.begun(this.node(to), ledger)),
        ...(mayNotStart ? ledgers : []),
      ]);
    };
    return distinct(ordersOf(launch).flatMap((branches) => branches.reduce(after, [atLaunch])));
  }

  private node(index: number): FlowNode {
    return known(this.graph.nodes[index], "a node");
  }
}

/** Of any two branches either may be first, unless they run one at a time. */
function ordersOf({ branches, maxConcurrency }: LaunchNode): (readonly Branch[])[] {
  return maxConcurrency === 1 || branches.length === 1 ? [branches] : [branches, branches.toReversed()];
}

function isWindowed({ branches, maxConcurrency = Infinity }: LaunchNode): boolean {
  return maxConcurrency < branches.length;
}

function distinct(ledgers: readonly Ledger[]): Ledger[] {
  return [...new Set(ledgers)];
}
