import type { ComponentId } from "@agboss/core";
import type { Findings } from "../diagnostics/finding.js";
import type { Components } from "../model/component.js";
import { referencesOf } from "../model/references.js";

const LISTS = { piiPolicy: "piiPolicies", guardrail: "guardrails", budget: "budgets" } as const;

/** A safeguard that nothing lists protects nothing, and no run would show that. A library's are for others to list. */
export function checkUnlisted(components: Components, findings: Findings): void {
  // After any other mistake, a list may not have been read whole.
  if (components.own("application").length === 0 || findings.all.length > 0) return;
  let listed: Set<ComponentId> | undefined;
  for (const kind of ["piiPolicy", "guardrail", "budget"] as const) {
    for (const { part, span } of components.own(kind)) {
      listed ??= new Set(components.own().flatMap((one) => referencesOf(one.part)));
      if (listed.has(part.id)) continue;
      findings.reporterFor(part.id)(
        "component.unlisted",
        span,
        `${part.className} is in no \`${LISTS[kind]}\`, so it has no effect.`,
        { severity: "warning" },
      );
    }
  }
}
