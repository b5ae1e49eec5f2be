import type { ComponentId } from "@agboss/core";
import { listed } from "../../diagnostics/wording.js";
import { closure } from "../../model/digraph.js";
import type { Value } from "../../model/value.js";
import type { FlowBuilder } from "../builder.js";
import {
  classNameOf,
  type DraftExit,
  type DraftHandler,
  type DraftLaunch,
  type DraftNode,
  type DraftStep,
  targetsOf,
} from "../draft.js";
import { readThresholds } from "../thresholds.js";
import { addGathers } from "./gathers.js";

/** `from(A, B).join(…)` or `.joinQuorum(…)`. */
export interface Join {
  readonly sources: ReadonlySet<DraftNode>;
  readonly next: DraftExit;
  readonly quorum?: {
    readonly judge: ComponentId;
    readonly min: Value | undefined;
    readonly max: Value | undefined;
    readonly seconds: number | undefined;
  };
}

/** A node, or a join: the points that a run passes. */
type Point = DraftNode | Join;

/**
 * Transitions state launches and joins apart. This pairs them up: a launch's join is the nearest one that none of
 * its branches can avoid.
 */
export function connectJoins(flow: FlowBuilder, stated: readonly Join[]): void {
  const launches = (): DraftLaunch[] => flow.nodes.filter((node) => node.kind === "launch");
  for (const launch of launches()) shareHandlers(flow, launch);
  const pairing = new Pairing(flow, [...stated, ...impliedJoins(launches(), stated)]);
  for (const launch of launches()) pairing.pair(launch);
  pairing.launchLoneEntries();
  pairing.connect();
  pairing.setDepths();
  for (const launch of launches().sort((a, b) => b.depth - a.depth)) addGathers(launch);
}

/** No transition can name a batch's launch, so the node before it takes the launch's own failures. */
function shareHandlers(flow: FlowBuilder, launch: DraftLaunch): void {
  const source = launch.items && flow.nodes.find((node) => targetsOf(node).includes(launch));
  launch.handlers.push(
    ...(source?.handlers ?? []).map((handler) => ({ ...handler, ownOnly: true as const })),
  );
}

/** Branches that all lead straight on to one node, as a batch's target does, are joined there. */
function impliedJoins(launches: readonly DraftLaunch[], stated: readonly Join[]): Join[] {
  const isJoinedLater = (from: DraftNode): boolean =>
    [
      ...closure([from], (node) => (node.kind === "launch" || node.kind === "router" ? [] : targetsOf(node))),
    ].some((node) => stated.some(({ sources }) => sources.has(node)));
  const implied = new Map<DraftNode, Join & { sources: Set<DraftNode> }>();
  for (const { branches, items } of launches) {
    const next = branches[0]?.to.exits[0];
    const target = next?.to;
    const leadsThere = (node: DraftNode): boolean =>
      node.kind !== "router" && node.exits.length > 0 && node.exits.every(({ to }) => to === target);
    if (!next || typeof target !== "object" || !branches.every(({ to }) => leadsThere(to))) continue;
    // A lone `optional(…)` route may be a branch of several steps.
    if (!items && branches.length === 1 && isJoinedLater(target)) continue;

    const join = implied.get(target) ?? { sources: new Set(), next: { ...next } };
    for (const { to } of branches) join.sources.add(to);
    implied.set(target, join);
  }
  return [...implied.values()];
}

class Pairing {
  private readonly joinAfter = new Map<DraftNode, Join>();
  /** The exits of side paths that lead to the node after a join, and so arrive at that join. */
  private readonly arrivals = new Map<DraftExit | DraftHandler, Join>();
  private readonly joinOf = new Map<DraftLaunch, Join>();
  /** For each join, the points in the branches that it waits for. */
  private readonly inside = new Map<Join, Set<Point>>();

  constructor(
    private readonly flow: FlowBuilder,
    joins: readonly Join[],
  ) {
    for (const join of joins) {
      for (const source of join.sources) this.joinAfter.set(source, join);
      this.inside.set(join, new Set(join.sources));
    }
  }

  pair(launch: DraftLaunch): void {
    const entries = launch.branches.map(({ to }) => to);
    for (const join of [...closure<Point>(entries, this.after)].filter((point) => "sources" in point)) {
      const region = this.regionBefore(join, entries, launch);
      if (!region) continue;
      for (const point of region) {
        for (const { to } of "handlers" in point ? point.handlers : []) {
          for (const side of this.sidePath(to, join, launch)) region.add(side);
        }
        this.inside.get(join)?.add(point);
      }
      this.joinOf.set(launch, join);
      const early = entries.filter((entry) => (this.joinAfter.get(entry) ?? join) !== join);
      if (early.length > 0) {
        this.reportUnjoined(
          launch,
          `${listed(early.map(classNameOf))} would be joined before the launch's other branches.`,
          "Launch them from a node of their own, which is one branch of this launch.",
        );
      }
      return;
    }
    this.reportUnjoined(
      launch,
      `The branches from ${listed(entries.map(classNameOf))} do not all meet in one join.`,
      "Name the last node of each branch in one `from(…).join(Next)`.",
    );
  }

  /** An edge from outside into a join's branches, such as a route to just one of them, launches that one alone. */
  launchLoneEntries(): void {
    const lone = new Map<DraftStep, DraftLaunch>();
    const edges = [
      ...this.flow.nodes.flatMap((node) =>
        [...(this.joinAfter.has(node) ? [] : node.exits), ...node.handlers].map((edge) => ({
          from: node,
          edge,
        })),
      ),
      ...[...this.inside.keys()].map((join) => ({ from: join, edge: join.next })),
    ];
    for (const { from, edge } of edges) {
      const { to, span } = edge;
      if (typeof to !== "object" || to.kind === "launch" || this.arrivals.has(edge)) continue;
      const around = [...this.inside].filter(([, points]) => points.has(to));
      const [join] =
        around.filter(([, points]) => !points.has(from)).sort(([, a], [, b]) => b.size - a.size)[0] ?? [];
      if (!join) continue;
      const launch = lone.get(to) ?? this.flow.newLaunch(`${to.name}.alone`, span);
      if (!lone.has(to)) {
        lone.set(to, launch);
        launch.branches.push({ to, span });
        this.joinOf.set(launch, join);
        for (const [, points] of around) if (points.has(join)) points.add(launch);
      }
      edge.to = launch;
    }
  }

  /** Ends the branches at their joins, and leads each launch on to what follows its join. */
  connect(): void {
    for (const source of this.joinAfter.keys()) for (const exit of source.exits) exit.to = "join";
    for (const exit of this.arrivals.keys()) exit.to = "join";
    for (const [launch, join] of this.joinOf) {
      // A launch inside a branch may share that branch's join. Then it is the branch's last node.
      const isInner = this.inside.get(join)?.has(launch);
      for (const exit of launch.exits) {
        Object.assign(exit, { to: isInner ? "join" : join.next.to, span: join.next.span });
      }
      if (isInner || !join.quorum) continue;
      const { judge, min, max, seconds } = join.quorum;
      const group = readThresholds(this.flow, min, max, launch.items ? Infinity : join.sources.size);
      const deadline = seconds !== undefined && { deadlineMs: seconds * 1000 };
      launch.quorum = group && { groups: [group], acceptedBy: [[judge]], ...deadline, reportsMiss: true };
    }
  }

  setDepths(): void {
    const starts = this.flow.nodes.filter(({ kind }) => kind === "start");
    const contexts = new Map<DraftNode, readonly Join[]>(starts.map((start) => [start, []]));
    const place = (node: DraftNode, context: readonly Join[]): void => {
      const earlier = contexts.get(node);
      if (!earlier) contexts.set(node, context);
      if (!earlier || earlier.length === context.length || this.flow.edges.failed) return;
      const name = node.kind === "launch" ? "This launch" : classNameOf(node);
      this.flow.edges.report(
        "launch.shared-node",
        node.span,
        `${name} runs both inside and outside a launch.`,
      );
    };
    for (const [node, context] of contexts) {
      node.depth = context.length;
      for (const to of targetsOf(node)) place(to, context);
      for (const handler of node.handlers) {
        const { to } = handler;
        if (to === context.at(-1)?.next.to) handler.to = "join";
        else if (to !== "join") {
          place(to, context.slice(0, context.findLastIndex((join) => this.inside.get(join)?.has(to)) + 1));
        }
      }
      const join = node.kind === "launch" ? this.joinOf.get(node) : undefined;
      if (join && node.kind === "launch") for (const { to } of node.branches) place(to, [...context, join]);
    }
  }

  private reportUnjoined(launch: DraftLaunch, message: string, fix: string): void {
    if (!this.flow.edges.failed) {
      this.flow.edges.report("launch.join-required", launch.span, message, { fix });
    }
  }

  /** A handler's side path belongs to its branch if it cannot avoid the join, or the node that follows the join. */
  private sidePath(first: DraftHandler["to"], join: Join, launch: DraftLaunch): Point[] {
    const beyond = join.next.to;
    if (first === "join" || first === beyond) return [];
    const after = (point: Point): Point[] => this.after(point).map((next) => (next === beyond ? join : next));
    const points = [...(this.regionBefore(join, [first], launch, after) ?? [])];
    for (const exit of points.flatMap((point) => ("sources" in point ? [point.next] : point.exits))) {
      if (exit.to === beyond) this.arrivals.set(exit, join);
    }
    return points;
  }

  private readonly after = (point: Point): Point[] => {
    if ("sources" in point) return typeof point.next.to === "object" ? [point.next.to] : [];
    if (point.kind === "launch") return point.branches.map(({ to }) => to);
    const join = this.joinAfter.get(point);
    return join ? [join] : targetsOf(point);
  };

  /** The points on the ways from `entries` to the join, unless a run can end, or launch again, without it. */
  private regionBefore(
    join: Join,
    entries: readonly DraftNode[],
    launch: DraftLaunch,
    after = this.after,
  ): Set<Point> | undefined {
    const region = closure<Point>(entries, (point) => (point === join ? [] : after(point)));
    const avoidsIt =
      !region.delete(join) || [...region].some((point) => point === launch || after(point).length === 0);
    return avoidsIt ? undefined : region;
  }
}
