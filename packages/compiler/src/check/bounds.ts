import {
  asksModel,
  type Bounds,
  type ComponentId,
  type FlowGraph,
  type GuardrailScopes,
  JOIN,
  known,
  type LaunchNode,
  type StepNode,
} from "@agboss/core";
import type { Components } from "../model/component.js";
import { components as stronglyConnected } from "../model/digraph.js";
import { withUndo } from "../model/steps.js";
import { Topology } from "./topology.js";

type Measure = "steps" | "modelCalls";

/** Works out how much a workflow can do. Its loops must be bounded, and it must not contain itself. */
export class BoundsCalculator {
  private readonly bounds = new Map<ComponentId, Bounds>();
  private readonly fewest = new Map<ComponentId, number>();

  constructor(
    private readonly components: Components,
    private readonly scopes?: GuardrailScopes,
  ) {}

  boundsOf(workflow: ComponentId): Bounds {
    let bounds = this.bounds.get(workflow);
    if (!bounds) {
      // Stands in while this one is worked out, in case a workflow contains itself, which is reported elsewhere.
      this.bounds.set(workflow, { steps: null, modelCalls: null, unbounded: [] });
      const graph = this.graphOf(workflow);
      const topology = new Topology(graph);
      const deepestFirst = topology.indexes.sort((a, b) => topology.node(b).depth - topology.node(a).depth);
      const groups = stronglyConnected(deepestFirst, topology.successors);
      const [steps, modelCalls] = (["steps", "modelCalls"] as const).map((measure) => {
        const most = this.mostFromEach(workflow, topology, groups, measure);
        const worst = Math.max(
          0,
          ...graph.nodes.map(({ kind }, index) => (kind === "start" ? (most.get(index) ?? 0) : 0)),
        );
        return Number.isFinite(worst) ? worst : null;
      });
      const unbounded = graph.nodes.flatMap((node) => {
        if (node.kind !== "launch") {
          return withUndo(node).flatMap(({ kind, component }) =>
            kind === "workflow" ? this.boundsOf(component).unbounded : [],
          );
        }
        const items = node.items?.maxItems === undefined ? node.items?.source : undefined;
        return items?.from === "strategy"
          ? [this.components.get(items.strategy)?.part.className ?? node.name]
          : [];
      });
      bounds = { steps: steps ?? null, modelCalls: modelCalls ?? null, unbounded: [...new Set(unbounded)] };
      this.bounds.set(workflow, bounds);
    }
    return bounds;
  }

  /** The steps on the shortest way from a start to a finish on which nothing fails. */
  fewestSteps(workflow: ComponentId): number {
    let fewest = this.fewest.get(workflow);
    if (fewest === undefined) {
      this.fewest.set(workflow, 0);
      const { nodes } = this.graphOf(workflow);
      const rest = nodes.map(() => Infinity);
      const restAt = (index: number): number => (index === JOIN ? 0 : (rest[index] ?? Infinity));
      const order = stronglyConnected(nodes.keys(), (index) => {
        const node = known(nodes[index], "a node");
        return [...node.exits, ...(node.kind === "launch" ? node.branches : [])]
          .map(({ to }) => to)
          .filter((to) => to !== JOIN);
      }).flat();
      for (let hasChanged = true; hasChanged;) {
        hasChanged = false;
        for (const index of order) {
          const node = known(nodes[index], "a node");
          const own = node.kind === "launch" ? fewestInLaunch(node, restAt) : this.fewestInStep(node);
          const total =
            node.kind === "finish" ? 0 : own + Math.min(...node.exits.map(({ to }) => restAt(to)));
          if (total < restAt(index)) [rest[index], hasChanged] = [total, true];
        }
      }
      fewest = Math.min(...nodes.map(({ kind }, index) => (kind === "start" ? restAt(index) : Infinity)));
      this.fewest.set(workflow, fewest);
    }
    return fewest;
  }

  private fewestInStep(node: StepNode): number {
    return node.kind === "workflow" ? this.fewestSteps(node.component) : isFree(node) ? 0 : 1;
  }

  /**
   * The most that a run can do from each node on, up to its finish or join. Without the edges that a limit
   * holds, a loop is acyclic: so a run crosses it once freely, and once more after each visit of a limited node.
   */
  private mostFromEach(
    workflow: ComponentId,
    topology: Topology,
    groups: readonly (readonly number[])[],
    measure: Measure,
  ): Map<number, number> {
    const most = new Map<number, number>();
    const greatest = (values: ReadonlyMap<number, number>, indexes: readonly number[]): number =>
      Math.max(0, ...indexes.map((index) => values.get(index) ?? 0));
    const costOf = (index: number): number => {
      const node = topology.node(index);
      return node.kind === "launch"
        ? this.mostInLaunch(node, most, measure)
        : withUndo(node).reduce((sum, step) => sum + this.mostInStep(workflow, step, measure), 0);
    };

    for (const members of groups) {
      const first = known(members[0], "a component's first node");
      const isLoop = members.length > 1 || topology.successors(first).includes(first);
      if (!isLoop) {
        most.set(first, costOf(first) + greatest(most, topology.successors(first)));
        continue;
      }
      const inside = new Set(members);
      const within = (indexes: readonly number[]): number[] => indexes.filter((index) => inside.has(index));

      const free = new Map<number, number>();
      for (const index of stronglyConnected(members, (one) => within(topology.unlimited(one))).flat()) {
        // Past its limit a step does nothing, but a launch's other branches still start.
        const isRefused = topology.limit(index) !== undefined && topology.node(index).kind !== "launch";
        free.set(index, (isRefused ? 0 : costOf(index)) + greatest(free, within(topology.unlimited(index))));
      }
      const rounds = members.reduce((sum, index) => {
        const limit = topology.limit(index);
        return limit === undefined
          ? sum
          : sum + limit * (costOf(index) + greatest(free, within(topology.successors(index))));
      }, 0);
      const after = greatest(most, members.flatMap(topology.successors));
      for (const index of members) most.set(index, (free.get(index) ?? 0) + rounds + after);
    }
    return most;
  }

  private mostInStep(workflow: ComponentId, node: StepNode, measure: Measure): number {
    if (node.kind === "workflow") return this.boundsOf(node.component)[measure] ?? Infinity;
    if (isFree(node)) return 0;
    if (measure === "steps") return 1;
    const router = this.components.ofKind(node.component, "router")?.part;
    const own = router ? Number(asksModel(router, !!node.picksBranches)) : (node.maxModelCalls ?? 0);
    return own === 0 ? 0 : own + this.callsOfChecks(workflow, node);
  }

  /** One for each guardrail, and one for each verdict of a judge that has a model. */
  private callsOfChecks(id: ComponentId, { component }: StepNode): number {
    const { components, scopes } = this;
    const workflow = components.ofKind(id, "workflow")?.part;
    const part = components.get(component)?.part;
    const guardrails = scopes && workflow && part ? scopes.at(workflow, part).length : 0;
    if (part?.kind !== "agent") return guardrails;
    const { judges = [], maxRetries = 0, maxModelCalls } = part;
    const asking = judges.filter((judge) => components.ofKind(judge, "judge")?.part.decidedBy === "model");
    return guardrails + asking.length * Math.min(maxRetries + 1, maxModelCalls);
  }

  private mostInLaunch(
    { branches, items, quorum }: LaunchNode,
    most: ReadonlyMap<number, number>,
    measure: Measure,
  ): number {
    const judges = measure === "modelCalls" ? (quorum?.acceptedBy.flat() ?? []) : [];
    const votes = judges.filter(
      (id) => this.components.ofKind(id, "arbiter")?.part.decidedBy === "model",
    ).length;
    const once = branches.reduce((sum, { to }) => sum + (most.get(to) ?? 0) + votes, 0);
    if (!items || once === 0) return once;
    const batchSize = items.source.from === "strategy" ? items.source.batchSize : 1;
    return once * Math.ceil((items.maxItems ?? Infinity) / batchSize);
  }

  private graphOf(workflow: ComponentId): FlowGraph {
    return this.components.ofKind(workflow, "workflow")?.part.graph ?? { nodes: [], slots: [] };
  }
}

function isFree({ kind }: StepNode): boolean {
  return kind === "start" || kind === "pause" || kind === "finish";
}

function fewestInLaunch({ branches, items, quorum }: LaunchNode, restAt: (index: number) => number): number {
  if (quorum) {
    const needed = quorum.reportsMiss ? 0 : Math.min(...quorum.groups.map(({ min }) => min));
    return needed === 0 ? 0 : needed * Math.min(...branches.map(({ to }) => restAt(to)));
  }
  return items ? 0 : branches.reduce((sum, { to, onDemand }) => sum + (onDemand ? 0 : restAt(to)), 0);
}
