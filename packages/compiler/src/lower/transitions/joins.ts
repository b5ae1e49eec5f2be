import type { ComponentId } from "@agboss/core";
import { closure } from "../../model/digraph.js";
import { FINISH_TEXT, itemShapeOf, listShapeOf, sameShape, STEP_FAILURE } from "../../model/shapes.js";
import type { Span } from "../../model/span.js";
import type { Value } from "../../model/value.js";
import type { FlowBuilder } from "../builder.js";
import { classNameOf, type DraftExit, type DraftLaunch, type DraftNode, targetsOf } from "../draft.js";
import { readThresholds } from "../thresholds.js";
import { shapesOf, skipsFailures, yieldOf } from "../yields.js";

/** `from(A, B).join(…)` or `.joinQuorum(…)`. */
export interface Join {
  readonly sources: ReadonlySet<DraftNode>;
  readonly next: DraftExit;
  readonly span: Span;
  readonly quorum?: {
    readonly judge: ComponentId;
    readonly min: Value | undefined;
    readonly max: Value | undefined;
    readonly seconds: number | undefined;
  };
}

/**
 * Transitions state launches and joins apart. This pairs them up: it finds the join that each launch's branches
 * reach, and how deep inside launches each node stands.
 */
export function connectJoins(flow: FlowBuilder, joins: readonly Join[]): void {
  const pairing = new Pairing(flow, joins);
  const launches = (): DraftLaunch[] => flow.nodes.filter((node) => node.kind === "launch");
  for (const launch of launches()) pairing.implyJoin(launch);
  pairing.placeNodes();
  for (const launch of launches().sort((a, b) => b.depth - a.depth)) addGathers(launch);
}

class Pairing {
  /** For each node whose continuation is a join: that join. */
  private readonly joinAfter = new Map<DraftNode, Join>();
  private readonly placed = new Set<DraftNode>();
  /** The nodes inside some launch. */
  private readonly inside = new Set<DraftNode>();
  private readonly paired = new Map<DraftLaunch, Join | undefined>();
  /** For each node that is launched alone: the first launch made for it. */
  private readonly alone = new Map<DraftNode, DraftLaunch>();

  constructor(
    private readonly flow: FlowBuilder,
    joins: readonly Join[],
  ) {
    for (const join of joins) this.add(join);
  }

  /** Branches that all lead straight on to one node, as a batch's target does, are joined there. */
  implyJoin(launch: DraftLaunch): void {
    const sources = new Set<DraftNode>(launch.branches.map(({ to }) => to));
    const exits = [...sources].flatMap((node) => (node.kind === "router" ? [undefined] : node.exits));
    const [next] = exits;
    if (typeof next?.to !== "object" || !exits.every((exit) => exit?.to === next.to)) return;
    // With a join further on that has no other launch, the branches are longer than one step.
    if (!launch.items && this.joinAhead(next.to)) return;
    this.add({ sources, next: { ...next }, span: launch.span });
  }

  /** Walks the flow from its starts, at depth 0, stepping over each launch to what follows its join. */
  placeNodes(): void {
    const queue = new Set<DraftNode>(this.flow.nodes.filter(({ kind }) => kind === "start"));
    const launches = this.flow.nodes.filter((node) => node.kind === "launch");
    for (const launch of launches) this.pair(launch);
    // A launch that no other one contains closes its join, whichever of the join's sources it starts.
    for (const node of queue) {
      this.placed.add(node);
      if (node.kind === "launch") this.close(node);
      for (const edge of [...node.exits, ...node.handlers]) {
        if (typeof edge.to !== "object") continue;
        if (edge.to.kind !== "launch" && (this.inside.has(edge.to) || this.joinAfter.has(edge.to)))
          this.wrap(node, edge);
        queue.add(edge.to);
      }
      if (node.kind === "launch")
        for (const outside of this.placeBranches(node, 1, queue)) queue.add(outside);
    }
  }

  private add(join: Join): void {
    for (const source of join.sources) this.endIn(join, source);
  }

  private endIn(join: Join, node: DraftNode): void {
    this.joinAfter.set(node, join);
    for (const exit of node.exits) exit.to = "join";
  }

  private joinAhead(from: DraftNode): boolean {
    const ahead = closure([from], (node) =>
      node.kind === "launch" || node.kind === "router" ? [] : targetsOf(node),
    );
    return [...ahead].some((node) => this.joinAfter.has(node));
  }

  /** The nodes that follow `from` short of a join, with each inner launch paired and stepped over. */
  private run(from: DraftNode, stopsAt: ReadonlySet<DraftNode> = new Set()): Set<DraftNode> {
    return closure([from], (node) => {
      if (stopsAt.has(node)) return [];
      if (node.kind === "launch") this.pair(node);
      return targetsOf(node);
    });
  }

  /** The one join that the nodes end in. */
  private joinEnding(nodes: Iterable<DraftNode>): Join | undefined {
    const ends = [...nodes].filter((node) => this.joinAfter.has(node) || targetsOf(node).length === 0);
    const joins = new Set(ends.map((node) => this.joinAfter.get(node)));
    return joins.size === 1 ? [...joins][0] : undefined;
  }

  private pair(launch: DraftLaunch): void {
    if (this.paired.has(launch)) return;
    this.paired.set(launch, undefined);
    const nodes = launch.branches.flatMap(({ to }) => [...this.run(to)]);
    const join = nodes.includes(launch) ? undefined : this.joinEnding(nodes);
    if (!join) {
      if (!this.flow.edges.failed)
        this.flow.edges.report(
          "launch.join-required",
          launch.span,
          "These branches do not all meet in one join.",
        );
      return;
    }
    this.paired.set(launch, join);
    for (const node of nodes) this.inside.add(node);
    const reached = closure<DraftNode>([launch], (node) => [
      ...(node === launch ? [] : [...targetsOf(node), ...node.handlers.map(({ to }) => to)]),
      ...(node.kind === "launch" ? node.branches.map(({ to }) => to) : []),
    ]);
    // A join that also waits for nodes outside this launch belongs to a launch around it, which this one ends in.
    if ([...join.sources].every((source) => reached.has(source))) this.close(launch);
    else this.endIn(join, launch);
  }

  private close(launch: DraftLaunch): void {
    const join = this.paired.get(launch);
    const [exit] = launch.exits;
    if (!join || !exit || typeof exit.to === "object") return;
    this.joinAfter.delete(launch);
    Object.assign(exit, { to: join.next.to, span: join.next.span });
    if (!join.quorum) return;
    const { judge, min, max, seconds } = join.quorum;
    const group = readThresholds(this.flow, min, max, launch.items ? Infinity : join.sources.size);
    launch.quorum = group && {
      groups: [group],
      acceptedBy: [[judge]],
      ...(seconds !== undefined && { deadlineMs: seconds * 1000 }),
      reportsMiss: true,
    };
  }

  /** An edge from outside to a node that ends in a join, such as a route to one branch, launches just that one. */
  private wrap(from: DraftNode, edge: { to: DraftExit["to"]; readonly span: Span }): void {
    const { to, span } = edge;
    if (typeof to !== "object" || to.kind === "launch") return;
    const name = `${from.name}.${to.name}.launch`;
    // Joins that lead to their own sources make a loop, which comes back to the launch made in its first round.
    const made =
      (from.kind === "launch" ? this.alone.get(to) : undefined) ??
      this.flow.nodes.find((node): node is DraftLaunch => node.kind === "launch" && node.name === name);
    const launch = made ?? this.flow.newLaunch(name, span);
    if (!made) launch.branches.push({ to, span });
    if (!this.alone.has(to)) this.alone.set(to, launch);
    this.pair(launch);
    edge.to = launch;
  }

  /** Gives the branches their depth. Returns the handlers' targets that lie outside the launch. */
  private placeBranches(launch: DraftLaunch, depth: number, outer: ReadonlySet<DraftNode>): DraftNode[] {
    const join = this.paired.get(launch);
    if (!join) return [];
    const outside: DraftNode[] = [];
    const queue = new Set<DraftNode>(launch.branches.map(({ to }) => to));
    for (const node of queue) {
      if (this.placed.has(node) && node.depth !== depth) {
        const name = node.kind === "launch" ? "This launch" : classNameOf(node);
        this.flow.edges.report(
          "launch.shared-node",
          node.span,
          `${name} runs both inside and outside a launch.`,
        );
        continue;
      }
      this.placed.add(node);
      node.depth = depth;
      for (const next of targetsOf(node)) queue.add(next);
      const sides = [
        ...node.handlers.map(({ to }) => to),
        ...(node.kind === "launch" ? this.placeBranches(node, depth + 1, outer) : []),
      ];
      for (const side of sides) {
        if (this.joinEnding(this.run(side, outer)) === join && !outer.has(side)) queue.add(side);
        else outside.push(side);
      }
    }
    return outside;
  }
}

/** Transitions state no data, so a join gives whatever its branches do: one value, or a list if several can. */
function addGathers(launch: DraftLaunch): void {
  const given = launch.branches.flatMap((branch) => shapesOf(branch, launch));
  for (const item of new Map(given.map((shape) => [shape.dto, itemShapeOf(shape)])).values()) {
    const list = listShapeOf(item);
    if (sameShape(item, STEP_FAILURE)) continue;
    const { isCertain, most } = yieldOf(launch, [item]);
    if (most === 1 || sameShape(item, FINISH_TEXT)) {
      launch.gathers.push({ mode: isCertain ? "one" : "ifWritten", from: [item], into: item });
    }
    const givesList = given.some((shape) => sameShape(shape, list));
    if (most > 1 || givesList)
      launch.gathers.push({ mode: "list", from: most > 1 ? [item, list] : [list], into: list });
  }
  if (skipsFailures(launch))
    launch.gathers.push({ mode: "failures", from: [], into: listShapeOf(STEP_FAILURE) });
}
