import type { Outline } from "@agboss/compiler";
import { typeOfShape } from "@agboss/core";
import type { FormType, Model } from "@agboss/studio";
import { checksIn } from "../../describe/describe-checks.js";
import { describeNodes } from "../../describe/describe-nodes.js";
import { withNested } from "../../describe/describe.js";
import { boundsText } from "../../describe/wording.js";
import type { BuiltProject } from "../../project/built-project.js";
import { select } from "../../project/selection.js";
import { type Target, targetsIn } from "../../run/find-start.js";
import { edgesOf } from "./edges.js";
import { nodesOf } from "./nodes.js";
import type { BuilderOptions } from "./reports.js";

/** What the page draws: the description that `agboss describe` prints, with prompts, DTOs and places. */
export function modelOf(project: BuiltProject, outline: Outline, { app, profile }: BuilderOptions): Model {
  const { application, workflows } = select(project, app);
  return {
    flows: withNested(project, workflows).map((workflow) => {
      const checks = checksIn(project, application ? [application] : workflows, workflow);
      const described = describeNodes(project, workflow, application, checks);
      const nodes = nodesOf({ project, outline, workflow, profile }, described);
      return {
        name: workflow.name,
        version: workflow.version,
        description: workflow.description,
        bounds: boundsText(application?.guardedBounds?.[workflow.id] ?? workflow.bounds),
        place: outline.classes.get(workflow.id)?.name,
        nodes,
        edges: edgesOf(described, nodes),
      };
    }),
    starts: workflows
      .flatMap((workflow) => targetsIn(project, workflow, application ?? workflow))
      .map((target) => ({
        workflow: target.workflow.name,
        node: target.node,
        description: target.start.description,
        input: inputOf(target),
      })),
    dtos: Object.fromEntries(project.partsOfKind("dto").map((part) => [part.id, part])),
  };
}

function inputOf({ start: { input } }: Target): FormType {
  const [first] = input;
  if (first && first.field === undefined) return typeOfShape(first.shape);
  return {
    kind: "fields",
    fields: input.map(({ field = "", shape }) => ({ name: field, type: typeOfShape(shape) })),
  };
}
