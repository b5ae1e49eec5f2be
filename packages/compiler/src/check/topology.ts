import {
  type FlowGraph,
  type FlowNode,
  handlerFor,
  JOIN,
  known,
  type LaunchNode,
  VISITS_LIMIT_CLASSES,
} from "@agboss/core";
import { closure } from "../model/digraph.js";

/**
 * A flow as its loops and bounds see it: a launch is one node, with the ways out of its branches as its own.
 * Nodes go by index.
 */
export class Topology {
  private readonly cache = new Map<number, readonly number[]>();
  private readonly next: (readonly number[] | undefined)[];

  constructor(readonly graph: FlowGraph) {
    this.next = graph.nodes.map(() => undefined);
  }

  node(index: number): FlowNode {
    return known(this.graph.nodes[index], "a node");
  }

  get indexes(): number[] {
    return this.graph.nodes.map((_node, index) => index);
  }

  /** Where a run can go next without leaving the launch that the node is in. */
  readonly successors = (index: number): readonly number[] => {
    const { depth } = this.node(index);
    return (this.next[index] ??= this.waysOn(index).filter((to) => this.node(to).depth === depth));
  };

  /** The nodes that a launch's branches can visit, outside their own launches. */
  region(launch: LaunchNode): Set<number> {
    return closure(
      launch.branches.map(({ to }) => to).filter((to) => this.node(to).depth > launch.depth),
      this.successors,
    );
  }

  /** How often a run can pass the node. A launch is held by any branch that it cannot go on without. */
  limit(index: number): number | undefined {
    const node = this.node(index);
    if (node.kind !== "launch") return node.maxVisits;
    if (node.items ?? node.quorum ?? node.maxConcurrency) return undefined;
    const limits = node.branches.flatMap(({ to, onDemand, skipsFailure }) => {
      const target = this.node(to);
      return onDemand || skipsFailure || target.handlers.length > 0 ? [] : (this.limit(to) ?? []);
    });
    return limits.length > 0 ? Math.min(...limits) : undefined;
  }

  /** The edges that no limit holds: all of a node without one, and those that a node takes past its limit. */
  readonly unlimited = (index: number): readonly number[] => {
    const node = this.node(index);
    const successors = this.successors(index);
    if (this.limit(index) === undefined) return successors;
    // Past a launch's limit, another branch's failure may still be the first.
    const past =
      node.kind === "launch" ? this.waysOut(node) : [handlerFor(node.handlers, VISITS_LIMIT_CLASSES)?.to];
    return successors.filter((to) => past.includes(to));
  };

  private waysOn(index: number): readonly number[] {
    let ways = this.cache.get(index);
    if (!ways) {
      const node = this.node(index);
      const failing = node.kind === "launch" ? this.waysOut(node) : node.handlers.map(({ to }) => to);
      ways = [...new Set([...node.exits.map(({ to }) => to), ...failing])].filter((to) => to !== JOIN);
      this.cache.set(index, ways);
    }
    return ways;
  }

  /** Where a failure in the launch leads: the join's handlers, and the branches' that leave it. */
  private waysOut(launch: LaunchNode): number[] {
    const leaving = [...this.region(launch)].flatMap((index) => this.waysOn(index));
    return [
      ...launch.handlers.map(({ to }) => to),
      ...leaving.filter((to) => this.node(to).depth <= launch.depth),
    ];
  }
}
