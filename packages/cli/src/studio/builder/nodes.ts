import type { Outline } from "@agboss/compiler";
import { counted } from "@agboss/compiler/light";
import {
  builtInId,
  type ComponentId,
  known,
  nameIn,
  type PausePart,
  type Shape,
  standardDto,
  type StepNode,
  type ToolPart,
  type WorkflowPart,
} from "@agboss/core";
import type { GraphNode, Input, Tool, Value } from "@agboss/studio";
import type { InputDescription, NodeDescription } from "../../describe/description.js";
import { factsOf, undoFactsOf, visitsText } from "../../describe/wording.js";
import type { BuiltProject } from "../../project/built-project.js";
import { joinOf } from "./edges.js";

interface Context {
  readonly project: BuiltProject;
  readonly outline: Outline;
  readonly workflow: WorkflowPart;
  readonly profile: string | undefined;
}

const NOTHING = { inputs: [], outputs: [], tools: [], facts: [] };

/** `described` runs beside the graph's nodes. Joins, and undos that are not in the flow, are added. */
export function nodesOf(context: Context, described: readonly NodeDescription[]): GraphNode[] {
  const { workflow, outline } = context;
  const { nodes } = workflow.graph;
  const drawn = new Map<string, GraphNode>();
  const valueOf = valuesIn(workflow);
  const inputOf = ({ field, shape, optional, history, producers }: InputDescription): Input => ({
    ...valueOf(shape),
    ...(history !== undefined && { label: `${shape} and up to ${history} earlier` }),
    field,
    optional,
    producers,
  });

  described.forEach((description, index) => {
    const node = known(nodes[index], "a node");
    const { name } = node;
    const mention = outline.mentions.get(workflow.id)?.[index];
    const inputs = description.inputs.map(inputOf);
    const outputs = description.outputs.map(valueOf);
    // Inputs, outputs and tools have sections of their own.
    const facts = factsOf({ ...description, inputs: [], outputs: [], tools: [] });
    if (node.kind !== "launch") {
      if (node.maxVisits !== undefined) facts.push(["limit", visitsText(node.maxVisits)]);
      drawn.set(name, { outputs, ...stepOf(context, node), mention, inputs, facts });
      return;
    }
    const title = node.items ? "for each item" : `${node.branches.length} in parallel`;
    const shared = { ...NOTHING, mention, facts };
    drawn.set(name, { ...shared, name, kind: "launch", title, caption: "launch", inputs });
    const join = {
      name: joinOf(name),
      title: node.quorum ? "quorum" : "join",
      caption: "join",
      launch: name,
    };
    drawn.set(join.name, { ...shared, ...join, kind: "join", outputs });
  });

  nodes.forEach((node, index) => {
    const undo = described[index]?.undo;
    if (node.kind === "launch" || !node.undo || !undo || drawn.has(undo.name)) return;
    drawn.set(undo.name, {
      ...NOTHING,
      ...stepOf(context, node.undo.node),
      caption: `undo · ${undo.kind}`,
      isUndo: true,
      inputs: undo.inputs.map(inputOf),
      facts: undoFactsOf({ ...undo, inputs: [] }),
    });
  });
  return [...drawn.values()];
}

function stepOf(
  context: Context,
  { name, kind, component }: StepNode,
): Omit<GraphNode, "inputs" | "outputs" | "facts"> & { outputs?: readonly Value[] } {
  const { project, outline, workflow, profile } = context;
  const part = project.part(component);
  const tools = part.kind === "agent" ? part.tools.map((id) => toolOf(context, id)) : [];
  const profiled = workflow.profiles?.find((one) => one.name === profile)?.prompts[component];
  const detail =
    part.kind === "router" ? `by ${part.decidedBy}` : tools.length > 0 && counted(tools.length, "tool");
  return {
    name,
    kind,
    title: name,
    caption: detail ? `${kind} · ${detail}` : kind,
    className: part.className,
    description: "description" in part ? part.description : undefined,
    place: outline.classes.get(component)?.name,
    workflow: part.kind === "workflow" ? part.name : undefined,
    prompt: profiled?.prompt ?? ("prompt" in part ? part.prompt : undefined),
    routes: part.kind === "router" ? part.routes.map(({ name, prompt }) => ({ name, prompt })) : undefined,
    tools,
    ...(part.kind === "finish" && { outputs: [valueOfShape(part.output)] }),
  };
}

function toolOf({ project, outline }: Context, id: ComponentId): Tool {
  const part = project.part(id) as ToolPart | PausePart;
  const shared = { name: part.name, description: part.description, place: outline.classes.get(id)?.name };
  if (part.kind === "pause") {
    return {
      ...shared,
      note: "asks a person",
      input: valueOfShape(part.input),
      output: valueOfShape(part.output),
    };
  }
  const valueOf = (dto: ComponentId): Value => ({ label: nameIn(dto), dtos: [dto] });
  const notes = [
    part.server && `on ${nameIn(part.server)}`,
    part.channel && `approved through ${nameIn(part.channel)}`,
  ];
  const note = notes.filter(Boolean).join(", ") || undefined;
  return { ...shared, note, input: valueOf(part.input), output: valueOf(part.output) };
}

function valueOfShape({ label, dto }: Shape): Value {
  return { label, dtos: [dto] };
}

/** A label, such as `optional(listOf(QuoteDto))`, names its DTOs as the flow's writes do. */
function valuesIn({ graph }: WorkflowPart): (label: string) => Value {
  const namesIn = (label: string): string[] =>
    label.split(/[(), ]+/).filter((name) => !/^(listOf)?$/.test(name));
  const shapes = graph.nodes.flatMap((node) => [
    ...node.exits.flatMap(({ writes }) => writes.map(({ shape }) => shape)),
    ...(node.kind === "launch" && node.items?.source.from === "slot" ? [node.items.source.item.shape] : []),
  ]);
  const ids = new Map(shapes.map(({ label, dto }) => [namesIn(label)[0], dto]));
  return (label) => ({
    label,
    dtos: namesIn(label).flatMap((name) => ids.get(name) ?? standardDto(builtInId(name))?.id ?? []),
  });
}
