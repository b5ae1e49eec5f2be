import type { GraphEdge, GraphNode } from "@agboss/studio";
import type { EdgeDescription, NodeDescription } from "../../describe/description.js";
import { edgeText, undoText } from "../../describe/wording.js";

/** A launch is drawn as two nodes: where its branches part, and where they meet. */
export function joinOf(launch: string): string {
  return `${launch}/join`;
}

export function edgesOf(nodes: readonly NodeDescription[], drawn: readonly GraphNode[]): GraphEdge[] {
  return nodes.flatMap(({ name, kind, inside = "", edges, undo }): GraphEdge[] => [
    ...edges.map((edge) => ({
      from: kind === "launch" && edge.kind !== "branch" ? joinOf(name) : name,
      to: edge.to ?? joinOf(inside),
      kind: edge.kind,
      label: labelOf(
        edge,
        drawn.find((node) => node.name === name),
      ),
      route: edge.kind === "route" ? edge.label : undefined,
    })),
    ...(undo ? [{ from: name, to: undo.name, kind: "undo", label: undoText(undo) } as const] : []),
  ]);
}

function labelOf(edge: EdgeDescription, from: GraphNode | undefined): string {
  // Most routes have their target's name, so the condition says more.
  if (edge.kind === "route" && edge.label === edge.to) {
    const prompt = from?.routes?.find(({ name }) => name === edge.label)?.prompt ?? "";
    return prompt.replace(/\s+/g, " ").trim() || "route";
  }
  if (edge.kind === "branch") return edgeText(edge).replace(/^branch(, |$)/, "");
  return edge.label ?? "";
}
