import { known } from "@agboss/core";
import type { EdgeDescription, NodeDescription } from "./description.js";

/**
 * Gives each node one place in a tree. A node with one way in follows that edge. A node where paths meet comes after
 * the last node that all of them pass, its dominator, so that choices in a row do not nest ever deeper.
 */
export class Layout {
  /** The starts, then the nodes where the paths of several starts meet. */
  readonly roots: readonly NodeDescription[];
  private readonly byName: ReadonlyMap<string, NodeDescription>;
  private readonly loops = new Set<EdgeDescription>();
  private readonly waysIn = new Map<NodeDescription, NodeDescription[]>();
  private readonly meetings = new Map<NodeDescription | undefined, NodeDescription[]>();

  constructor(nodes: readonly NodeDescription[]) {
    this.byName = new Map(nodes.map((node) => [node.name, node]));
    const starts = nodes.filter(({ kind }) => kind === "start");
    this.placeMeetings(this.inFlowOrder(starts));
    this.roots = [...starts, ...this.meetingsAfter(undefined)];
  }

  node(name: string): NodeDescription {
    return known(this.byName.get(name), `the node ${name}`);
  }

  isLoop(edge: EdgeDescription): boolean {
    return this.loops.has(edge);
  }

  /** The edge's target, if this is its only way in. */
  follower(edge: EdgeDescription): NodeDescription | undefined {
    if (edge.to === null || this.isLoop(edge)) return undefined;
    const node = this.node(edge.to);
    return this.waysIn.get(node)?.length === 1 ? node : undefined;
  }

  meetingsAfter(dominator: NodeDescription | undefined): readonly NodeDescription[] {
    return this.meetings.get(dominator) ?? [];
  }

  /** Every node before those that it leads to, but for the edges that it marks as loops. */
  private inFlowOrder(starts: readonly NodeDescription[]): NodeDescription[] {
    const finished = new Set<NodeDescription>();
    const open = new Set<NodeDescription>();
    const stack = starts.map((node) => ({ node, edges: [...node.edges] }));
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const edge = top.edges.pop();
      if (!edge) {
        open.delete(top.node);
        finished.add(top.node);
        stack.pop();
      } else if (edge.to !== null) {
        const node = this.node(edge.to);
        if (open.has(node)) this.loops.add(edge);
        else add(this.waysIn, node, top.node);
        if (open.has(node) || finished.has(node)) continue;
        open.add(node);
        stack.push({ node, edges: [...node.edges] });
      }
    }
    return [...finished].reverse();
  }

  private placeMeetings(order: readonly NodeDescription[]): void {
    const ranks = new Map(order.map((node, rank) => [node, rank]));
    // By rank; -1 stands above all the starts.
    const dominators: number[] = [];
    const common = (a: number, b: number): number => {
      while (a !== b) [a, b] = [Math.min(a, b), dominators[Math.max(a, b)] ?? -1];
      return a;
    };
    for (const node of order) {
      const sources = (this.waysIn.get(node) ?? []).map((source) => ranks.get(source) ?? -1);
      const dominator = sources.reduce(common, sources[0] ?? -1);
      dominators.push(dominator);
      if (sources.length > 1) add(this.meetings, order[dominator], node);
    }
  }
}

function add<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
