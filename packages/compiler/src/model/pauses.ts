import { builtInId, type ComponentId, type FlowNode } from "@agboss/core";
import type { Components } from "./component.js";
import { stepsWithin, withUndo } from "./steps.js";

const ANSWER_AT_ONCE = ["AutoApproveChannel", "AutoRejectChannel"].map(builtInId);

/** Whether a run of the nodes can come to wait for a person, in a nested workflow or an undo too. */
export function canPause(nodes: readonly FlowNode[], components: Components): boolean {
  const waits = (id: ComponentId): boolean => {
    const part = components.get(id)?.part;
    if (part?.kind === "agent") return part.tools.some(waits);
    if (part?.kind === "tool") return part.channel !== undefined && !ANSWER_AT_ONCE.includes(part.channel);
    return part?.kind === "pause";
  };
  return stepsWithin(nodes, components, withUndo).some(({ component }) => waits(component));
}
