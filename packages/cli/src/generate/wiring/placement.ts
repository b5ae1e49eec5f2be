import { edgesOf, type FlowNode, type StepNode } from "@agboss/core";
import { CommandError } from "../../failure.js";
import { named } from "../choose.js";
import type { Request } from "../generator.js";
import type { Workflow } from "../survey.js";
import type { FlowEditor, Link } from "./link.js";
import { PathsEditor } from "./paths.js";
import { TransitionsEditor } from "./transitions.js";

/** The workflow that a request is for. New files are written in its style. */
export function chosenWorkflow({ survey, options, plan }: Request): Workflow {
  const workflow = survey.workflow(options.workflow);
  plan.imitate(workflow.component);
  return workflow;
}

export function editorOf(workflow: Workflow, { survey, plan }: Request): FlowEditor {
  return new (workflow.flow.notation === "paths" ? PathsEditor : TransitionsEditor)(workflow, survey, plan);
}

/** The link after the node that `--after` names; otherwise the first in the source to meet the earliest preference. */
export function chooseLink(
  workflow: Workflow,
  request: Request,
  links: readonly Link[],
  ...preferences: ((link: Link) => boolean)[]
): Link {
  const { after } = request.options;
  const source =
    after === undefined
      ? undefined
      : named(workflow.flow.graph.nodes.filter(isStep), "after", after, `node of ${workflow.name}`);
  const onFailure = new Set(
    workflow.flow.graph.nodes.flatMap(({ handlers }) =>
      handlers.map(({ to }) => workflow.flow.graph.nodes[to]),
    ),
  );
  const candidates = links
    .filter(({ from, to, isCase }) => (source ? from === source && !isCase : from.depth + to.depth === 0))
    .sort(
      (a, b) => Number(onFailure.has(a.from)) - Number(onFailure.has(b.from)) || a.span.start - b.span.start,
    );
  const link = preferences.flatMap((isPreferred) => candidates.filter(isPreferred))[0] ?? candidates[0];
  if (!link) {
    const others = [
      ...new Set(links.flatMap(({ from, isCase }) => (isStep(from) && !isCase ? [from.name] : []))),
    ];
    const reason = links.some(({ from }) => from === source)
      ? "it ends in a `.switch`"
      : source && source.depth > 0
        ? "it is inside a parallel launch"
        : "it does not lead straight to one next node";
    throw new CommandError(
      source
        ? `Nothing can be put after ${source.name}: ${reason}.`
        : `${workflow.name} has no place for another node.`,
      { fix: others.length > 0 ? `Give --after one of ${others.join(", ")}.` : "Add the component by hand." },
    );
  }
  return link;
}

/** Says where a node went, and warns of a step limit that it now counts against. */
export function noteLink(
  workflow: Workflow,
  { name, options, plan, survey }: Request,
  { from, to }: Link,
  countsAsStep = true,
): void {
  const after = isStep(from) ? from.name : "the join";
  const hint = options.after === undefined ? " --after picks another place." : "";
  plan.notes.push(`Put ${name.full} after ${after} and before ${to.name} in ${workflow.name}.${hint}`);
  const limit = survey.analysis.model.workflows.get(workflow.component.part.id)?.maxSteps;
  if (limit && countsAsStep) {
    plan.notes.push(`Runs through it take one more step, and the limit is still ${limit.value}.`);
  }
}

export function isStep(node: FlowNode): node is StepNode {
  return node.kind !== "launch";
}

/** The steps of one kind, in the order that the flow first names them. */
export function stepsOf({ flow: { graph, spans } }: Workflow, kind: StepNode["kind"]): StepNode[] {
  const position = (node: FlowNode): number => spans[graph.nodes.indexOf(node)]?.node.start ?? 0;
  return graph.nodes
    .filter(isStep)
    .filter((node) => node.kind === kind)
    .sort((a, b) => position(a) - position(b));
}

/** The nodes that a run can come to from this one, nearest first. */
export function reachedFrom({ flow: { graph } }: Workflow, start: FlowNode): FlowNode[] {
  const reached = new Set([start]);
  for (const node of reached) {
    for (const next of edgesOf(node).flatMap((to) => graph.nodes[to] ?? [])) reached.add(next);
  }
  return [...reached];
}
