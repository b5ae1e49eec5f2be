import { isUndoable, stepsWithin } from "../model/steps.js";
import type { FlowBuilder } from "./builder.js";

/** Marks the nodes that undo or commit a step of this flow, or of a workflow nested in it. */
export function markUndos({ nodes, components }: FlowBuilder): void {
  const steps = nodes.filter((node) => node.kind !== "launch");
  const nested = steps.flatMap(
    ({ component }) => components.ofKind(component.part.id, "workflow")?.part.graph.nodes ?? [],
  );
  const debts = [
    ...steps.flatMap(({ undo }) => (undo ? [[undo.node.component.part.id, undo.committedBy]] : [])),
    ...stepsWithin(nested, components)
      .filter(isUndoable)
      .map(({ undo }) => [undo.node.component, undo.committedBy]),
  ];
  const undos = new Set(debts.map(([undo]) => undo));
  const committers = new Set(debts.map(([, committedBy]) => committedBy));
  for (const step of steps) {
    step.isUndo ||= undos.has(step.component.part.id);
    step.commits = committers.has(step.component.part.id);
  }
}
