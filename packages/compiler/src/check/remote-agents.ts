import type { Findings } from "../diagnostics/finding.js";
import type { Components } from "../model/component.js";
import { type Module, workflowsIn } from "../model/references.js";
import { reportNamesakes } from "./namesakes.js";

export function checkRemoteAgentNames(root: Module, components: Components, findings: Findings): void {
  const services = [root, ...workflowsIn(root, components)]
    .flatMap(({ part }) => part.providers)
    .flatMap(({ id }) => components.ofKind(id, "service") ?? []);
  const report = findings.reporterFor(root.part.id);
  reportNamesakes(root, report, "a2a.duplicate-name", services, ({ part }) => part.remoteAgent?.name);
}
