import type { Findings } from "../diagnostics/finding.js";
import { type Components, spanOf } from "../model/component.js";
import { type Module, workflowsIn } from "../model/references.js";

/** Only `observers` are told of a run. One of them may pass what it hears to a service that it depends on. */
export function checkObservers(root: Module, components: Components, findings: Findings): void {
  // An entry of `observers` may not have been read.
  if (root.broken) return;
  const observers = root.part.kind === "application" ? (root.part.observers ?? []) : [];
  const delegates = observers.flatMap((id) => components.ofKind(id, "service")?.part.deps ?? []);
  for (const module of new Set([root, ...workflowsIn(root, components)])) {
    if (module.published) continue;
    module.part.providers.forEach(({ id }, index) => {
      const service = components.ofKind(id, "service")?.part;
      if (!service?.hook || observers.includes(id)) return;
      if (delegates.some((dep) => dep.id === id || service.ancestors.includes(dep.id))) return;
      const where = root.part.kind === "application" ? root.part.className : "an @Application";
      findings.reporterFor(root.part.id)(
        "observer.unlisted",
        spanOf(module, `providers.${index}`),
        `${service.className} has the hook \`${service.hook}\`, which is never called from \`providers\`.`,
        { fix: `Move it to the \`observers\` of ${where}. If the method is no hook, rename it.` },
      );
    });
  }
}
