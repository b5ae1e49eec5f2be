import type { Findings } from "../diagnostics/finding.js";
import type { Component } from "../model/component.js";
import type { ProgramModel } from "../model/program.js";
import { type Module, runnablesOf, workflowsIn } from "../model/references.js";

export function checkRagNames(root: Module, { components }: ProgramModel, findings: Findings): void {
  const owners = new Map<string, Component>();
  const runnables = workflowsIn(root, components).flatMap(({ part }) => runnablesOf(part, components));
  for (const next of new Set(runnables)) {
    if (next.part.kind !== "rag") continue;
    const { name } = next.part;
    const first = owners.get(name);
    if (!first) {
      owners.set(name, next);
      continue;
    }
    // Of the two, the one in this project's source is the one that can be changed.
    const [here, there] = next.published ? [first, next] : [next, first];
    const span = there.spans.get("name");
    findings.reporterFor(root.part.id)(
      "rag.duplicate-name",
      here.spans.get("name") ?? root.span,
      `${here.part.className} and ${there.part.className} are both named "${name}".`,
      span ? { related: [{ span, message: "The other one is here." }] } : {},
    );
  }
}
