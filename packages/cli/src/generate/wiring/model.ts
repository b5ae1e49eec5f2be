import { Node } from "ts-morph";
import { DEFAULT_MODEL } from "../default-model.js";
import type { Request } from "../generator.js";
import type { Workflow } from "../survey.js";
import { stepsOf } from "./placement.js";

/** The model for a new component, as source: one that the workflow's agents name already, if there is one. */
export function modelCode(workflow: Workflow | undefined, { survey, plan }: Request): string {
  for (const { component } of workflow ? stepsOf(workflow, "agent") : []) {
    const model = survey.isOwn(component) ? plan.optionsOf(component).options.get("model") : undefined;
    if (Node.isStringLiteral(model)) return JSON.stringify(model.getLiteralValue());
  }
  return JSON.stringify(DEFAULT_MODEL);
}

export function hasRouterModel({ component }: Workflow, { survey }: Request): boolean {
  return !!survey.analysis.model.workflows.get(component.part.id)?.hasRouterModel;
}
