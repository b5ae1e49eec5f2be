import {
  type ApplicationPart,
  asksModel,
  GuardrailScopes,
  type StepNode,
  type WorkflowPart,
} from "@agboss/core";
import type { BuiltProject } from "../project/built-project.js";
import type { NodeDescription } from "./description.js";

export type Checks = (node: StepNode) => Pick<NodeDescription, "guardrails" | "judges" | "maxRetries">;

/** The guardrails and judges of a workflow's nodes, as they stand in the apps with these roots. */
export function checksIn(
  project: BuiltProject,
  roots: readonly (WorkflowPart | ApplicationPart)[],
  workflow: WorkflowPart,
): Checks {
  const scopes = roots
    .map((root) => ({ root, scope: new GuardrailScopes(root, (id) => project.part(id)) }))
    .filter(({ root, scope }) => root.kind === "application" || scope.around(workflow).includes(root));
  return ({ component, picksBranches }) => {
    const part = project.part(component);
    if (part.kind !== "agent" && (part.kind !== "router" || !asksModel(part, !!picksBranches))) return {};
    const guardrails = [...new Set(scopes.flatMap(({ scope }) => scope.at(workflow, part)))];
    const judged = part.kind === "agent" && part.judges;
    return {
      ...(guardrails.length > 0 && { guardrails: guardrails.map(({ name, checks }) => ({ name, checks })) }),
      ...(judged && {
        judges: judged.map((id) => project.partOfKind(id, "judge").name),
        maxRetries: part.maxRetries,
      }),
    };
  };
}
