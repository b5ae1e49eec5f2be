import { known } from "@agboss/core";
import type { Description, NodeDescription, WorkflowDescription } from "./description.js";
import { boundsText, edgeText, factsOf, kindText, undoText } from "./wording.js";

const SHAPES: Record<NodeDescription["kind"], readonly [open: string, close: string]> = {
  start: ["([", "])"],
  finish: ["([", "])"],
  action: ["[", "]"],
  agent: ["(", ")"],
  router: ["{{", "}}"],
  pause: [">", "]"],
  workflow: ["[[", "]]"],
  launch: ["[/", "\\]"],
};

/** One flowchart, with a subgraph for each workflow. Ids are made up, so no name can be taken for a keyword. */
export function mermaidOf({ workflows }: Description): string {
  return ["flowchart TD", ...workflows.flatMap((workflow, index) => subgraphOf(workflow, `w${index}`))].join(
    "\n",
  );
}

function subgraphOf({ name, version, bounds, nodes }: WorkflowDescription, id: string): string[] {
  const names = new Set(nodes.map((node) => node.name));
  // An undo that the flow also runs has its box already.
  const undos = new Map(
    nodes.flatMap(({ undo }) => (undo && !names.has(undo.name) ? [[undo.name, undo]] : [])),
  );
  const ids = new Map([...names, ...undos.keys()].map((node, index) => [node, `${id}n${index}`]));
  const idOf = (node: string): string => known(ids.get(node), `the node ${node}`);
  const joinOf = (launch: string): string => `${idOf(launch)}join`;

  const boxes = nodes.flatMap((node) => {
    const [open, close] = SHAPES[node.kind];
    const text = quoted(`${node.name} (${kindText(node)})`, ...factsOf(node).map((fact) => fact.join(" ")));
    const join = node.kind === "launch" ? [`${joinOf(node.name)}[\\"join"/]`] : [];
    return [`${idOf(node.name)}${open}${text}${close}`, ...join];
  });
  const arrows = nodes.flatMap((node) =>
    node.edges.map((edge) => {
      const from = node.kind === "launch" && edge.kind !== "branch" ? joinOf(node.name) : idOf(node.name);
      const to = edge.to === null ? joinOf(known(node.inside, "a branch's launch")) : idOf(edge.to);
      const label = edgeText(edge);
      return `${from} ${edge.kind === "error" ? "-.->" : "-->"}${label && `|${quoted(label)}|`} ${to}`;
    }),
  );
  const undoBoxes = [...undos.values()].map((undo) => {
    const [open, close] = SHAPES[undo.kind];
    return `${idOf(undo.name)}${open}${quoted(`${undo.name} (${undo.kind})`)}${close}`;
  });
  const undoArrows = nodes.flatMap(({ name: step, undo }) =>
    undo ? [`${idOf(step)} -.-x|${quoted(undoText(undo))}| ${idOf(undo.name)}`] : [],
  );
  return [
    `  subgraph ${id}[${quoted(`${name} ${version}, ${boundsText(bounds)}`)}]`,
    ...[...boxes, ...undoBoxes, ...arrows, ...undoArrows].map((line) => `    ${line}`),
    "  end",
  ];
}

/** Every character that Mermaid, Markdown or HTML could read as syntax is written as an entity. */
function quoted(...lines: string[]): string {
  const escaped = lines.map((line) =>
    line.replace(/[^\p{L}\p{N} ,.()-]/gu, (character) => `#${String(character.codePointAt(0))};`),
  );
  return `"${escaped.join("<br/>")}"`;
}
