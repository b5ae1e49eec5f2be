import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";
import type { Flow, GraphEdge, GraphNode } from "../api/index.js";
import { MAX_TEXT_WIDTH, SMALL_FONT, textMeasure, TITLE_FONT } from "./text.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** `x` and `y` are its centre. */
export type Box = Point & Size;

export interface PlacedNode extends Box {
  readonly node: GraphNode;
  /** As much of it as fits. */
  readonly title: string;
}

export interface PlacedEdge {
  readonly edge: GraphEdge;
  readonly path: string;
  readonly label: (Box & { readonly lines: readonly string[] }) | undefined;
}

export interface Layout extends Size {
  /** In reading order. */
  readonly nodes: readonly PlacedNode[];
  readonly edges: readonly PlacedEdge[];
}

export const LINE_HEIGHT = 14;
const RANK_GAP = 40;
const ROUTE_WIDTH = 170;
/** No node has this name. */
const ABOVE_STARTS = "/";

export function isJunction({ kind }: GraphNode): boolean {
  return kind === "launch" || kind === "join";
}

export function isRound(node: GraphNode): boolean {
  return isJunction(node) || node.kind === "start" || node.kind === "finish";
}

export function layOut({ nodes, edges }: Flow): Layout {
  const { fit, wrap } = textMeasure();
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ nodesep: 28, edgesep: 20, ranksep: RANK_GAP, marginx: 8, marginy: 8 - RANK_GAP });
  const titles = new Map<GraphNode, string>();
  // An unseen node keeps the starts in the top row. Coming first, it also makes dagre turn round the right edge of a loop.
  graph.setNode(ABOVE_STARTS, { width: 0, height: 0 });
  for (const node of nodes) {
    if (node.kind === "start") graph.setEdge(ABOVE_STARTS, node.name, { weight: 100 });
    const title = fit(node.title, TITLE_FONT);
    const textWidth = Math.max(title.width, fit(node.caption, SMALL_FONT).width, 84);
    titles.set(node, title.text);
    graph.setNode(
      node.name,
      isJunction(node)
        ? { width: title.width + 48, height: 30 }
        : { width: textWidth + (node.workflow ? 82 : isRound(node) ? 74 : 66), height: 50 },
    );
  }
  const drawn = edges
    .filter(({ from, to }) => graph.hasNode(from) && graph.hasNode(to))
    .map((edge, index) => {
      const lines = wrap(edge.label, edge.kind === "route" ? ROUTE_WIDTH : MAX_TEXT_WIDTH);
      const width = Math.max(...lines.map((line) => fit(line, SMALL_FONT).width)) + 18;
      const size = edge.label ? { width, height: 6 + LINE_HEIGHT * lines.length } : { width: 0, height: 0 };
      const weight = edge.kind === "error" || edge.kind === "undo" ? 1 : 3;
      const placed: EdgeLabel = { ...size, labelpos: "c", weight };
      graph.setEdge(edge.from, edge.to, placed, String(index));
      return { edge, lines, size, placed };
    });
  // Left to itself, dagre may swap whole paths over a small edit.
  const starts = nodes.filter(({ kind }) => kind === "start").map(({ name }) => name);
  layout(graph, {
    constraints: starts.slice(1).map((right, index) => ({ left: starts[index] ?? "", right })),
  });

  const boxOf = (name: string): Box => {
    const { x = 0, y = 0, width, height } = graph.node(name);
    return { x, y, width, height };
  };
  const placedEdges = drawn.map(
    ({ edge, lines, size, placed: { points = [], x = 0, y = 0 } }): PlacedEdge => {
      const from = boxOf(edge.from);
      const isLoop = edge.from === edge.to;
      const centre = isLoop ? { x: from.x + from.width / 2 + 34 + size.width / 2, y: from.y } : { x, y };
      return {
        edge,
        path: isLoop
          ? loopOf(from)
          : curveOf(from, points.slice(1, -1), boxOf(edge.to), edge.label ? y : undefined),
        label: edge.label ? { ...centre, ...size, lines } : undefined,
      };
    },
  );
  const { width = 0, height = 0 } = graph.graph();
  return {
    width: Math.max(width, ...placedEdges.map(({ label }) => (label ? label.x + label.width / 2 : 0))),
    height: height + RANK_GAP,
    nodes: nodes
      .map((node) => ({ node, title: titles.get(node) ?? "", ...boxOf(node.name) }))
      .sort((a, b) => a.y - b.y || a.x - b.x),
    edges: placedEdges,
  };
}

/** Leaves and arrives upright, and passes through each of dagre's bends. */
function curveOf(from: Box, bends: readonly Point[], to: Box, labelY: number | undefined): string {
  const port = (box: Box, towards: Point): Point => {
    const reach = Math.max(0, box.width / 2 - 26);
    return {
      x: box.x + Math.max(-reach, Math.min(reach, (towards.x - box.x) / 3)),
      y: box.y + (Math.sign(towards.y - box.y) * box.height) / 2,
    };
  };
  const start = port(from, bends[0] ?? to);
  const end = port(to, bends.at(-1) ?? from);
  const direction = Math.sign(end.y - start.y);
  // The arrowhead needs a straight run.
  const approach = { x: end.x, y: end.y - 7 * direction };
  // A bend between two rows moves to the row that the edge passes, which leaves the whole gap for the turn.
  const eased = bends.flatMap((bend, index) => {
    if (bend.y === labelY) return bend;
    if (bends.length === 1) return (bend.x - from.x) * (bend.x - to.x) <= 0 ? [] : bend;
    const shift = index === 0 ? 1 : index === bends.length - 1 ? -1 : 0;
    return { x: bend.x, y: bend.y + (shift * direction * RANK_GAP) / 2 };
  });
  let last = start;
  let path = `M${start.x} ${start.y}`;
  for (const point of [...eased, approach]) {
    const middle = (last.y + point.y) / 2;
    path += `C${last.x} ${middle} ${point.x} ${middle} ${point.x} ${point.y}`;
    last = point;
  }
  return `${path}V${end.y - direction}`;
}

function loopOf({ x, y, width }: Box): string {
  return `M${x + width / 2} ${y + 12}h12c22 0 22 -24 0 -24h-11`;
}
