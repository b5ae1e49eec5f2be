import type { Flow, GraphEdge } from "../api/index.js";

export type NodeState = "running" | "paused" | "finished" | "failed" | "cancelled" | "on-path" | "problem";

export interface NodeMark {
  readonly state: NodeState;
  readonly visits?: number;
}

/** What is drawn over a graph. Whatever it leaves out is dimmed. */
export interface Marks {
  readonly tone: "run" | "problem" | "reach";
  readonly nodes: ReadonlyMap<string, NodeMark | undefined>;
  readonly edges: ReadonlySet<GraphEdge>;
}

/** A build error's path. The compiler steps from a launch straight past its join. */
export function marksOfPath({ nodes, edges }: Flow, path: readonly string[]): Marks {
  const marked = new Map<string, NodeMark>(path.map((name) => [name, { state: "on-path" }]));
  const taken = new Set<GraphEdge>();
  path.forEach((name, index) => {
    const join = nodes.find(({ launch }) => launch === name)?.name;
    for (const edge of edges) {
      if (edge.to !== path[index + 1] || edge.kind === "undo" || (edge.from !== name && edge.from !== join)) {
        continue;
      }
      taken.add(edge);
      marked.set(edge.from, { state: "on-path" });
    }
  });
  for (const last of path.slice(-1)) marked.set(last, { state: "problem" });
  return { tone: "problem", nodes: marked, edges: taken };
}

/** All that a run from this start can come to. */
export function marksOfReach({ edges }: Flow, start: string): Marks {
  const nodes = new Map([[start, undefined]]);
  for (const [name] of nodes) for (const { from, to } of edges) if (from === name) nodes.set(to, undefined);
  return { tone: "reach", nodes, edges: new Set(edges.filter(({ from }) => nodes.has(from))) };
}
