import type { GraphEdge } from "@agboss/studio";
import type { EdgeDescription, NodeDescription } from "../../describe/description.js";
import { edgeText, undoText } from "../../describe/wording.js";

/** A launch is drawn as two nodes: where its branches part, and where they meet. */
export function joinOf(launch: string): string {
  return `${launch}/join`;
}

export function edgesOf(nodes: readonly NodeDescription[]): GraphEdge[] {
  return nodes.flatMap(({ name, kind, inside = "", edges, undo }): GraphEdge[] => [
    ...edges.map((edge) => ({
      from: kind === "launch" && edge.kind !== "branch" ? joinOf(name) : name,
      to: edge.to ?? joinOf(inside),
      kind: edge.kind,
      label: labelOf(edge),
      route: edge.kind === "route" ? edge.label : undefined,
    })),
    ...(undo ? [{ from: name, to: undo.name, kind: "undo", label: undoText(undo) } as const] : []),
  ]);
}

function labelOf(edge: EdgeDescription): string {
  if (edge.kind === "branch") return edgeText(edge).replace(/^branch(, |$)/, "");
  return edge.label ?? "";
}
