import type { Layout, PlacedNode } from "./layout.js";

/** Where a key leads from a node. Down and up follow edges; right and left go through all nodes in reading order. */
export function neighbourOf({ nodes, edges }: Layout, from: PlacedNode, key: string): PlacedNode | undefined {
  const index = nodes.indexOf(from);
  const along = (near: "from" | "to", far: "from" | "to"): PlacedNode | undefined => {
    const names = new Set(
      edges.filter(({ edge }) => edge[near] === from.node.name).map(({ edge }) => edge[far]),
    );
    const distance = ({ x, y }: PlacedNode): number => Math.hypot(x - from.x, y - from.y);
    const isAhead = ({ y }: PlacedNode): number => Number(y > from.y === (near === "from"));
    return nodes
      .filter((one) => one !== from && names.has(one.node.name))
      .sort((a, b) => isAhead(b) - isAhead(a) || distance(a) - distance(b))[0];
  };
  switch (key) {
    case "ArrowDown":
      return along("from", "to") ?? from;
    case "ArrowUp":
      return along("to", "from") ?? from;
    case "ArrowRight":
      return nodes[index + 1] ?? from;
    case "ArrowLeft":
      return nodes[index - 1] ?? from;
    case "Home":
      return nodes[0];
    case "End":
      return nodes.at(-1);
    default:
      return undefined;
  }
}
