import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";
import type { Flow, GraphEdge, GraphNode } from "../api/index.js";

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
  readonly label: (Box & { readonly text: string }) | undefined;
}

export interface Layout extends Size {
  /** In reading order. */
  readonly nodes: readonly PlacedNode[];
  readonly edges: readonly PlacedEdge[];
}

const MAX_TEXT_WIDTH = 260;
const TITLE_FONT = "600 13px";
const SMALL_FONT = "500 11px";

export function isJunction({ kind }: GraphNode): boolean {
  return kind === "launch" || kind === "join";
}

export function layOut({ nodes, edges }: Flow): Layout {
  const fit = textFitter();
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ nodesep: 28, edgesep: 20, ranksep: 36, marginx: 8, marginy: 8 });
  const titles = new Map<GraphNode, string>();
  // dagre turns round the edges that close a loop as it finds them, so its search has to begin at the starts.
  for (const node of nodes.toSorted((a, b) => Number(b.kind === "start") - Number(a.kind === "start"))) {
    const title = fit(node.title, TITLE_FONT);
    const textWidth = Math.max(title.width, fit(node.caption, SMALL_FONT).width, 84);
    titles.set(node, title.text);
    graph.setNode(
      node.name,
      isJunction(node)
        ? { width: title.width + 48, height: 30 }
        : { width: textWidth + (node.workflow ? 82 : 66), height: 50 },
    );
  }
  const drawn = edges
    .filter(({ from, to }) => graph.hasNode(from) && graph.hasNode(to))
    .map((edge, index) => {
      // A route that has its target's name says nothing that the arrow does not.
      const { text, width } = fit(edge.label === edge.to ? "" : edge.label, SMALL_FONT);
      const size = text ? { width: width + 16, height: 20 } : { width: 0, height: 0 };
      const weight = edge.kind === "error" || edge.kind === "undo" ? 1 : 3;
      const placed: EdgeLabel = { ...size, labelpos: "c", weight };
      graph.setEdge(edge.from, edge.to, placed, String(index));
      return { edge, text, size, placed };
    });
  if (nodes.length > 0) layout(graph);

  const boxOf = (name: string): Box => {
    const { x = 0, y = 0, width, height } = graph.node(name);
    return { x, y, width, height };
  };
  const placedEdges = drawn.map(({ edge, text, size, placed: { points = [], x = 0, y = 0 } }): PlacedEdge => {
    const from = boxOf(edge.from);
    const isLoop = edge.from === edge.to;
    const centre = isLoop ? { x: from.x + from.width / 2 + 34 + size.width / 2, y: from.y } : { x, y };
    return {
      edge,
      path: isLoop ? loopOf(from) : curveOf(from, points.slice(1, -1), boxOf(edge.to)),
      label: text ? { ...centre, ...size, text } : undefined,
    };
  });
  const { width = 0, height = 0 } = graph.graph();
  return {
    width: Math.max(width, ...placedEdges.map(({ label }) => (label ? label.x + label.width / 2 : 0))),
    height,
    nodes: nodes
      .map((node) => ({ node, title: titles.get(node) ?? "", ...boxOf(node.name) }))
      .sort((a, b) => a.y - b.y || a.x - b.x),
    edges: placedEdges,
  };
}

/** Leaves and arrives upright, and passes through each of dagre's bends. */
function curveOf(from: Box, bends: readonly Point[], to: Box): string {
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
  const isOnTheWay = ({ x }: Point): boolean => (x - from.x) * (x - to.x) <= 0;
  const isDirect = bends.length === 1 && Math.abs(end.y - start.y) < 44 && bends.every(isOnTheWay);
  let last = start;
  let path = `M${start.x} ${start.y}`;
  for (const point of [...(isDirect ? [] : bends), approach]) {
    const middle = (last.y + point.y) / 2;
    path += `C${last.x} ${middle} ${point.x} ${middle} ${point.x} ${point.y}`;
    last = point;
  }
  return `${path}V${end.y - direction}`;
}

function loopOf({ x, y, width }: Box): string {
  return `M${x + width / 2} ${y + 12}h12c22 0 22 -24 0 -24h-11`;
}

/** SVG neither wraps nor cuts text, so it is measured here, in the page's own font. */
function textFitter(): (text: string, font: string) => { text: string; width: number } {
  const context = document.createElement("canvas").getContext("2d");
  const { fontFamily } = getComputedStyle(document.body);
  const widthOf = (text: string): number => Math.ceil(context?.measureText(text).width ?? text.length * 8);
  return (text, font) => {
    if (context) context.font = `${font} ${fontFamily}`;
    let shown = text;
    for (let length = Math.min(text.length, 80); widthOf(shown) > MAX_TEXT_WIDTH; length--)
      shown = `${text.slice(0, length)}…`;
    return { text: shown, width: widthOf(shown) };
  };
}
