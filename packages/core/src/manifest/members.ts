import type { ComponentId } from "./common.js";
import type { WorkflowPart } from "./parts.js";

/** The components that a workflow's flow names: its nodes and their undos, strategies and arbiters. */
export function membersOf({ graph }: WorkflowPart): ComponentId[] {
  return graph.nodes.flatMap((node) => {
    if (node.kind !== "launch") {
      return node.undo ? [node.component, node.undo.node.component] : [node.component];
    }
    const source = node.items?.source;
    return [
      ...(source?.from === "strategy" ? [source.strategy] : []),
      ...(node.quorum?.acceptedBy.flat() ?? []),
    ];
  });
}
