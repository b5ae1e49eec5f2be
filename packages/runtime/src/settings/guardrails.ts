import { GuardrailScopes } from "@agboss/core";
import type { WorkflowDefaults } from "../authoring/modules.js";
import type { Linked, LinkedOf, Links } from "../link/link.js";
import { checked, type Rule } from "./rules.js";

const THRESHOLD: Rule<number> = [
  "a number above 0 and at most 1",
  (value): value is number => typeof value === "number" && value > 0 && value <= 1,
];

const REFUSAL: Rule<string> = [
  "a text that is not empty",
  (value): value is string => typeof value === "string" && value.trim() !== "",
];

const SCOPES = new WeakMap<Links, GuardrailScopes>();

function scopesOf(links: Links): GuardrailScopes {
  const scopes = SCOPES.get(links) ?? new GuardrailScopes(links.root.part, (id) => links.get(id).part);
  SCOPES.set(links, scopes);
  return scopes;
}

/** The guardrails of a node that calls a model, in order. */
export function guardrailsAt(
  node: Linked,
  workflow: LinkedOf<"workflow">,
  links: Links,
): LinkedOf<"guardrail">[] {
  return scopesOf(links)
    .at(workflow.part, node.part)
    .map(({ id }) => links.ofKind(id, "guardrail"));
}

/** A workflow's `defaults.guardrail`, or else that of the nearest one around it that names a model. */
export function guardrailDefaults(
  workflow: LinkedOf<"workflow">,
  links: Links,
): WorkflowDefaults["guardrail"] {
  const layers = scopesOf(links)
    .around(workflow.part)
    .map(({ id }) => (links.get(id).options.defaults as WorkflowDefaults | undefined)?.guardrail);
  return { ...layers.find((layer) => layer?.model !== undefined), ...layers[0] };
}

/** These two may be any expression, so the compiler has checked only those that are static. */
export function checkGuardrail(guardrail: LinkedOf<"guardrail">): void {
  const { options, part } = guardrail;
  checked(guardrail, "threshold", options.threshold ?? null, THRESHOLD);
  if (part.refusal === "text") checked(guardrail, "refusal", options.refusal ?? null, REFUSAL);
}
