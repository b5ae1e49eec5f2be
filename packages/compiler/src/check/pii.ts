import { type ComponentId, exclusionsOf, membersOf, policiesOf } from "@agboss/core";
import type { Findings } from "../diagnostics/finding.js";
import { type Components, spanOf } from "../model/component.js";
import { closure } from "../model/digraph.js";
import { type Module, referencesOf, rootsOf, workflowsIn } from "../model/references.js";

export function checkPii(components: Components, findings: Findings): void {
  const roots = rootsOf(components);
  checkExclusions(roots, components, findings);
  checkMessageFields(components, findings);
  const needsKey = components
    .all()
    .some(({ part }) =>
      part.kind === "piiPolicy"
        ? part.rules.some(({ masking }) => masking.action === "token")
        : part.kind === "dto" && part.fields.some(({ masking }) => masking?.action === "token"),
    );
  if (needsKey) for (const root of roots) checkKeys(root, components, findings);
}

/** A node may serve several workflows, so it is enough that one of them hands it the policy. */
function checkExclusions(roots: readonly Module[], components: Components, findings: Findings): void {
  const excluding = components.own().filter(({ part }) => exclusionsOf(part).length > 0);
  if (excluding.length === 0) return;
  const modules = roots.flatMap((root) => [root, ...workflowsIn(root, components)]);
  for (const node of excluding) {
    const { id, className } = node.part;
    const around = modules.filter((module) =>
      workflowsIn(module, components).some(({ part }) => membersOf(part).includes(id)),
    );
    if (around.length === 0 || around.some(({ broken }) => broken)) continue;
    for (const policy of exclusionsOf(node.part)) {
      if (around.some(({ part }) => policiesOf(part).includes(policy))) continue;
      findings.reporterFor(id)(
        "pii.exclude-not-inherited",
        spanOf(node, `excludePiiPolicies.${policy}`),
        `${className} excludes ${components.get(policy)?.part.className ?? policy}, which nothing around it lists.`,
      );
    }
  }
}

/** Such a DTO goes to a model as bare text, where it has no fields. */
function checkMessageFields(components: Components, findings: Findings): void {
  for (const { part, span } of components.own("dto")) {
    const isMessage = part.fields.every(
      ({ name, optional }) => optional ?? ["text", "author"].includes(name),
    );
    if (!isMessage || !part.fields.some(({ name, masking }) => name === "text" && masking)) continue;
    const message = `The \`text\` of ${part.className} is a whole message, so it cannot take a PiiAction.`;
    findings.reporterFor(part.id)("option.invalid", span, message, {
      fix: "Give the field another name, or mask what is in it with a @PiiPolicy.",
    });
  }
}

function checkKeys(root: Module, components: Components, findings: Findings): void {
  if (root.broken || (root.part.kind === "application" && root.part.pseudonymKey !== undefined)) return;
  const next = (id: ComponentId): readonly ComponentId[] => {
    const part = components.get(id)?.part;
    return part ? referencesOf(part) : [];
  };
  for (const id of closure([root.part.id], next)) {
    const part = components.get(id)?.part;
    const maskings =
      part?.kind === "dto" ? part.fields : part?.kind === "piiPolicy" && !part.hasKey ? part.rules : [];
    if (!part || !maskings.some(({ masking }) => masking?.action === "token")) continue;
    findings.reporterFor(root.part.id)(
      "pii.missing-key",
      root.span,
      `${part.className} replaces values with tokens, but ${root.part.className} has no key for them.`,
    );
  }
}
