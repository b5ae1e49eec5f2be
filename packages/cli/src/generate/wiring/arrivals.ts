import { sameShape, START_TEXT } from "@agboss/compiler";
import { edgesOf, type FlowNode, type InputField, type Shape } from "@agboss/core";
import type { Workflow } from "../survey.js";
import { reachedFrom } from "./placement.js";
import { fieldFor } from "./shapes.js";

/** Whether some run comes here without the user's text, which an agent on a path reads if it has no `input`. */
export function lacksText(workflow: Workflow, node: FlowNode): boolean {
  const { graph, notation } = workflow.flow;
  const givesText = ({ exits }: FlowNode): boolean =>
    exits.some(({ writes }) => writes.some(({ shape }) => sameShape(shape, START_TEXT)));
  return (
    notation === "paths" &&
    graph.nodes.some(
      (one) => one.kind === "start" && !givesText(one) && reachedFrom(workflow, one).includes(node),
    )
  );
}

/** Fields for the values that were given last on the ways to a node. One that some way lacks is optional. */
export function fieldsArrivingAt({ flow: { graph } }: Workflow, node: FlowNode): InputField[] {
  const ways: Shape[][] = [];
  const pending = new Set([node]);
  for (const target of pending) {
    const index = graph.nodes.indexOf(target);
    for (const from of graph.nodes) {
      const giving = from.exits.filter(({ to, writes }) => to === index && writes.length > 0);
      ways.push(...giving.map(({ writes }) => writes.map(({ shape }) => shape)));
      if (edgesOf(from).filter((to) => to === index).length === giving.length) continue;
      if (from.kind === "start") ways.push([]);
      else pending.add(from);
    }
  }
  const distinct = new Map(ways.flat().map((shape) => [shape.label, shape]));
  return [...distinct.values()].map((shape) => {
    const isCertain = ways.every((way) => way.some((one) => sameShape(one, shape)));
    return isCertain ? fieldFor(shape) : { ...fieldFor(shape), optional: true };
  });
}
