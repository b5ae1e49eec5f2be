import {
  type ComponentId,
  edgesOf,
  type Effect,
  type FlowNode,
  isUndoing,
  type LaunchNode,
  type StepNode,
} from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import type { ForkEffect, ForkNode, ForkPlan } from "../app/views/fork.js";
import { calledBy, isGated } from "../effects/calls.js";
import type { Summary } from "../engine/release.js";
import type { RunState } from "../engine/run-state.js";
import { callsModel } from "../settings/components.js";
import type { ExecutionRecord } from "../store/records.js";

/** What a replayed prefix leads to. */
export function prospectsOf(
  state: RunState,
  original: ExecutionRecord,
): Pick<ForkPlan, "runsNow" | "mayRun" | "undos"> {
  const open = state.agenda.open.values().map(({ effect }) => effect);
  const reach = new Reach(state.run.app);
  for (const { key } of open) reach.addAfter(state.plan.id, key, state.interpreter.takesCancel);
  const underWay = new Set(open.flatMap((effect) => ("visit" in effect ? [effect.visit.key] : [])));
  const { compensations = [] } = (original.summary ?? {}) as Partial<Summary>;
  const undone = new Set(compensations.flatMap(({ key, status }) => (status === "done" ? [key] : [])));
  return {
    runsNow: open.flatMap((effect) => effectOf(state, effect) ?? []),
    mayRun: [...reach.nodes.values()],
    undos: state.interpreter.owed.map((debt) => ({
      ...debt,
      isShared: underWay.has(debt.key),
      wasUndone: undone.has(debt.key),
    })),
  };
}

/** A timer or a refusal runs nothing. */
function effectOf({ run }: RunState, effect: Effect): ForkEffect | undefined {
  if (!("visit" in effect)) return undefined;
  const { key, kind, visit } = effect;
  const node = nodeOf(run.app, visit.execution.workflow, visit.node, isUndoing(visit));
  const call = "call" in effect ? effect.call : undefined;
  return {
    key,
    effect: kind === "notify" || kind === "pause" ? "ask" : kind,
    tool: call && calledBy(run, visit, call).tool?.part.name,
    node,
  };
}

function nodeOf(app: Assembly, workflow: ComponentId, node: StepNode, isUndo: boolean): ForkNode {
  const { links } = app;
  const { part } = links.get(node.component);
  const stages = app.planOf(workflow).stages?.[node.component];
  const tools = part.kind === "agent" ? part.tools.map((id) => links.get(id).part) : [];
  const searched = part.kind === "agent" ? (part.rag?.filter(({ mode }) => mode === "tool") ?? []) : [];
  return {
    ...componentOf(app, workflow, node.component),
    name: node.name,
    kind: node.kind,
    tools: [...tools, ...searched.map(({ use }) => links.ofKind(use, "rag").part.tool)].flatMap((tool) =>
      tool.kind === "tool" || tool.kind === "pause" ? { name: tool.name, mayPause: isGated(tool) } : [],
    ),
    stages: [...(stages?.before ?? []), ...(stages?.judges ?? []), ...(stages?.after ?? [])].map(
      ({ kind, name }) => `${kind}.${name}`,
    ),
    isUndo,
  };
}

function componentOf(
  app: Assembly,
  id: ComponentId,
  component: ComponentId,
): Pick<ForkNode, "workflow" | "model"> {
  const workflow = app.links.ofKind(id, "workflow");
  const hasModel = callsModel(app.links.get(component), workflow);
  return {
    workflow: workflow.part.name,
    model: hasModel ? app.settings.ofModel(id, component).model : undefined,
  };
}

/** The nodes that the graph allows after some effects. It errs towards too many. */
class Reach {
  readonly nodes = new Map<string, ForkNode>();
  private readonly followed = new Set<FlowNode>();

  constructor(private readonly app: Assembly) {}

  /** A key names the node that it is in, in each workflow on its way. Once the flow has ended, only undos go on. */
  addAfter(workflow: ComponentId, key: string, goesOn: boolean, isUndo = false): void {
    const [own = "", ...inner] = key.split("/");
    const { nodes } = this.app.planOf(workflow).graph;
    const node = nodes.find(
      ({ name }) => own.startsWith(name) && /^($|[#~:@+!?])/.test(own.slice(name.length)),
    );
    if (!node) return;
    if (goesOn) {
      if (node.kind === "launch") this.add(workflow, node, isUndo);
      this.addNext(workflow, edgesOf(node), isUndo);
      this.addUndo(workflow, node);
      for (const launch of launchesAround(nodes, node)) this.addRest(workflow, launch, isUndo);
    }
    if (node.kind === "launch" || inner.length === 0) return;
    const undo = own.endsWith(":compensation") ? node.undo?.node : undefined;
    const { component, isUndo: isInFlow = false } = undo ?? node;
    const isInUndo = !!undo || isInFlow;
    this.addAfter(component, inner.join("/"), goesOn || isInUndo, isUndo || isInUndo);
  }

  /** What a launch under way has yet to do. Without a list, a limit or a quorum, all of its branches have begun. */
  private addRest(workflow: ComponentId, launch: LaunchNode, isUndo: boolean): void {
    const mayStartMore = launch.items ?? launch.maxConcurrency ?? launch.quorum;
    if (mayStartMore) this.add(workflow, launch, isUndo);
    else this.addNext(workflow, edgesOf({ ...launch, branches: [] }), isUndo);
  }

  private addNext(workflow: ComponentId, targets: readonly number[], isUndo: boolean): void {
    const { nodes } = this.app.planOf(workflow).graph;
    for (const node of targets.flatMap((to) => nodes[to] ?? [])) this.add(workflow, node, isUndo);
  }

  private add(workflow: ComponentId, node: FlowNode, isInUndo: boolean): void {
    if (this.followed.has(node)) return;
    this.followed.add(node);
    const isUndo = isInUndo || (node.kind !== "launch" && !!node.isUndo);
    if (node.kind === "launch") {
      for (const id of node.quorum?.acceptedBy.flat() ?? []) this.addArbiter(workflow, id, isUndo);
    } else if (node.kind !== "start") {
      this.nodes.set(`${workflow}/${node.name}`, nodeOf(this.app, workflow, node, isUndo));
    }
    if (node.kind === "workflow") {
      const start = this.app.planOf(node.component).graph.nodes.find(({ kind }) => kind === "start");
      if (start) this.add(node.component, start, isUndo);
    }
    this.addNext(workflow, edgesOf(node), isInUndo);
    this.addUndo(workflow, node);
  }

  private addUndo(workflow: ComponentId, node: FlowNode): void {
    if (node.kind !== "launch" && node.undo) this.add(workflow, node.undo.node, true);
  }

  private addArbiter(workflow: ComponentId, id: ComponentId, isUndo: boolean): void {
    const { part } = this.app.links.get(id);
    if (part.kind !== "arbiter") return;
    const { name, kind } = part;
    const facts = componentOf(this.app, workflow, id);
    this.nodes.set(`${workflow}/${name}`, { ...facts, name, kind, tools: [], stages: [], isUndo });
  }
}

function launchesAround(nodes: readonly FlowNode[], node: FlowNode): LaunchNode[] {
  return nodes
    .filter((one): one is LaunchNode => one.kind === "launch" && one.depth < node.depth)
    .filter((launch) => {
      const inside = new Set(launch.branches.flatMap(({ to }) => nodes[to] ?? []));
      for (const member of inside) {
        const next = edgesOf(member).flatMap((to) => nodes[to] ?? []);
        for (const one of next) if (one.depth > launch.depth) inside.add(one);
      }
      return inside.has(node);
    });
}
