import { basesOf, type FlowNode, type StepNode, type Undo } from "@agboss/core";
import type { Components } from "./component.js";
import { closure } from "./digraph.js";

export type UndoableNode = StepNode & { readonly undo: Undo };

export function isUndoable(node: FlowNode): node is UndoableNode {
  return node.kind !== "launch" && !!node.undo;
}

/** An agent owes its undo from the moment that a tool starts, so it may owe it without having answered. */
export function owesEarly({ component, undo }: StepNode, components: Components): boolean {
  const agent = undo && components.ofKind(component, "agent")?.part;
  return !!agent && agent.tools.length + basesOf(agent, "tool").length > 0;
}

/** A step, and its undo if it has one. */
export function withUndo(node: FlowNode): StepNode[] {
  return node.kind === "launch" ? [] : node.undo ? [node, node.undo.node] : [node];
}

function alone(node: FlowNode): StepNode[] {
  return node.kind === "launch" ? [] : [node];
}

/** The steps among the nodes, and those of every workflow that they nest. */
export function stepsWithin(
  nodes: readonly FlowNode[],
  components: Components,
  stepsAt: (node: FlowNode) => StepNode[] = alone,
): StepNode[] {
  const inside = ({ component }: StepNode): StepNode[] =>
    components.ofKind(component, "workflow")?.part.graph.nodes.flatMap(stepsAt) ?? [];
  return [...closure(nodes.flatMap(stepsAt), inside)];
}
