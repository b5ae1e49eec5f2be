import {
  type ApplicationPart,
  type ComponentId,
  edgesOf,
  type FlowGraph,
  type FlowNode,
  type Gather,
  JOIN,
  known,
  type LaunchNode,
  nameIn,
  type NodePart,
  type Part,
  type PausePart,
  producersOf,
  type RagUse,
  type Read,
  type StepNode,
  type ToolPart,
  type WorkflowPart,
} from "@agboss/core";
import type { BuiltProject } from "../project/built-project.js";
import type { Checks } from "./describe-checks.js";
import type {
  EdgeDescription,
  InputDescription,
  KnowledgeDescription,
  LaunchDescription,
  NodeDescription,
  ToolDescription,
  UndoDescription,
} from "./description.js";
import { describeMemory } from "./memory.js";

export function describeNodes(
  project: BuiltProject,
  workflow: WorkflowPart,
  application: ApplicationPart | undefined,
  checksOf: Checks,
): NodeDescription[] {
  const { graph } = workflow;
  const launches = enclosingLaunches(graph);
  const nameOf = (index: number): string => known(graph.nodes[index], "a node").name;
  const shapeOf = (slot: number): string => known(graph.slots[slot], "a slot").label;

  function describeStep(node: StepNode, index: number): NodeDescription {
    const part = project.part(node.component) as NodePart;
    const tools =
      part.kind === "agent" ? part.tools.map((id) => project.part(id) as ToolPart | PausePart) : [];
    const knowledge = part.kind === "agent" ? part.rag?.map(describeKnowledge) : undefined;
    const given = node.exits.flatMap(({ writes }) => writes.map(({ shape }) => shape.label));
    return {
      name: node.name,
      kind: node.kind,
      inside: launches.get(index),
      className: part.className,
      description: part.description,
      workflow: part.kind === "workflow" ? part.name : undefined,
      decidedBy: part.kind === "router" ? part.decidedBy : part.kind === "quorumRouter" ? "code" : undefined,
      maxVisits: node.maxVisits,
      inputs: node.reads.map((read) => describeInput(read, index)),
      readsContributions: readsContributions(node, part) || undefined,
      outputs: part.kind === "finish" ? [part.output.label] : [...new Set(given)],
      knowledge,
      memory: describeMemory(project, part, workflow, application),
      tools: tools.map(describeTool),
      dependencies: dependenciesOf(part),
      ...checksOf(node),
      undo: describeUndo(node, index, tools.length > 0 || !!knowledge?.some(({ tool }) => tool)),
      edges: describeEdges(node),
    };
  }

  function describeKnowledge({ use, mode }: RagUse): KnowledgeDescription {
    const part = project.partOfKind(use, "rag");
    const tool = mode === "tool" ? part.tool.name : undefined;
    return { name: part.name, topK: part.topK, tool, dependencies: dependenciesOf(part) };
  }

  function describeUndo(
    { name, undo, exits }: StepNode,
    index: number,
    hasTools: boolean,
  ): UndoDescription | undefined {
    if (!undo) return undefined;
    const part = project.part(undo.node.component);
    // It reads the scope as the step left it, and an agent with tools may owe it without having answered.
    const inputs = undo.node.reads.map((read) => {
      const before = describeInput(read, index);
      const giving = exits.filter(({ writes }) => writes.some(({ slots }) => slots.includes(read.slot)));
      const earlier = giving.length < exits.length || hasTools ? before.producers : [];
      return { ...before, producers: [...new Set([...earlier, ...(giving.length > 0 ? [name] : [])])] };
    });
    return {
      name: undo.node.name,
      kind: undo.node.kind,
      className: part.className,
      inputs,
      dependencies: dependenciesOf(part),
      committedBy: undo.committedBy && project.partOfKind(undo.committedBy, "action").name,
    };
  }

  function describeLaunch(node: LaunchNode, index: number): NodeDescription {
    const source = node.items?.source;
    const helpers = [
      ...(source?.from === "strategy" ? [source.strategy] : []),
      ...(node.quorum?.acceptedBy.flat() ?? []),
    ];
    return {
      name: node.name,
      kind: node.kind,
      inside: launches.get(index),
      launch: launchOf(node),
      inputs: source?.from === "slot" ? [describeInput({ field: "", slot: source.slot }, index)] : [],
      outputs: [...new Set(node.gathers.map(describeGather))],
      tools: [],
      dependencies: [...new Set(helpers.flatMap((id) => dependenciesOf(project.part(id))))],
      edges: describeEdges(node),
    };
  }

  function describeGather({ mode, slot }: Gather): string {
    return mode === "optional" || mode === "ifWritten" ? `optional(${shapeOf(slot)})` : shapeOf(slot);
  }

  function launchOf({ items, maxConcurrency, quorum, branches }: LaunchNode): LaunchDescription {
    const judgeName = (id: ComponentId): string => {
      const part = project.part(id);
      return "name" in part ? part.name : part.className;
    };
    return {
      items: items && {
        ...(items.source.from === "slot"
          ? { of: shapeOf(items.source.slot), batchSize: 1 }
          : { of: project.part(items.source.strategy).className, batchSize: items.source.batchSize }),
        maxItems: items.maxItems,
        truncates: items.truncates,
      },
      maxConcurrency,
      quorum: quorum && {
        groups: quorum.groups.map(({ branches: members, ...group }) => ({
          members: members?.map((member) => nameOf(known(branches[member], "a branch").to)),
          ...group,
        })),
        acceptedBy: quorum.acceptedBy.map((anyOf) => anyOf.map(judgeName)),
        deadlineMs: quorum.deadlineMs,
      },
    };
  }

  function describeInput({ field, slot, optional, history }: Read, reader: number): InputDescription {
    const producers = producersOf(graph, reader, slot).map(nameOf);
    return { field: field || undefined, shape: shapeOf(slot), optional, history, producers };
  }

  function describeEdges(node: FlowNode): EdgeDescription[] {
    const target = (to: number): string | null => (to === JOIN ? null : nameOf(to));
    const isRouting = node.kind === "router" && !node.picksBranches;
    const choice = isRouting ? "route" : node.exits.length > 1 ? "case" : undefined;
    return [
      ...(node.kind === "launch" ? describeBranches(node) : []),
      ...node.handlers.map(({ error, to }): EdgeDescription => ({
        kind: "error",
        label: error,
        to: target(to),
      })),
      ...node.exits.map(({ label, to }): EdgeDescription =>
        choice ? { kind: choice, label, to: target(to) } : { kind: "next", to: target(to) },
      ),
    ];
  }

  function describeBranches({ branches }: LaunchNode): EdgeDescription[] {
    const edges = new Map<string, EdgeDescription>();
    for (const { to, onDemand, skipsFailure } of branches) {
      const key = [to, onDemand, skipsFailure].join();
      const alike = edges.get(key);
      const copies = alike && (alike.copies ?? 1) + 1;
      edges.set(key, { kind: "branch", to: nameOf(to), copies, onDemand, skipsFailure });
    }
    return [...edges.values()];
  }

  return graph.nodes.map((node, index) =>
    node.kind === "launch" ? describeLaunch(node, index) : describeStep(node, index),
  );
}

/** The name of the innermost launch around each node that has one. */
function enclosingLaunches({ nodes }: FlowGraph): Map<number, string> {
  const launches = new Map<number, string>();
  for (const launch of nodes.filter((node) => node.kind === "launch")) {
    const reached = new Set(launch.branches.map(({ to }) => to));
    for (const index of reached) {
      const node = known(nodes[index], "a node");
      if (node.depth === launch.depth + 1) launches.set(index, launch.name);
      if (node.depth > launch.depth) for (const to of edgesOf(node)) reached.add(to);
    }
  }
  return launches;
}

function describeTool(tool: ToolPart | PausePart): ToolDescription {
  return {
    name: tool.name,
    isPause: tool.kind === "pause" || undefined,
    channel: tool.kind === "tool" && tool.channel !== undefined ? nameIn(tool.channel) : undefined,
    server: tool.kind === "tool" && tool.server !== undefined ? nameIn(tool.server) : undefined,
    dependencies: dependenciesOf(tool),
  };
}

function readsContributions({ reads, result, passesTask }: StepNode, part: NodePart): boolean {
  if (reads.length > 0 || part.kind === "start") return false;
  if (part.kind === "finish") return result === "latestText";
  if (part.kind === "workflow") return passesTask === true;
  return part.kind === "quorumRouter" || part.input === undefined;
}

function dependenciesOf(part: Part): string[] {
  return part.kind === "dto" ? [] : part.deps.map(({ name }) => name);
}
