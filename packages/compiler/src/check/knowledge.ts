import type { Findings } from "../diagnostics/finding.js";
import type { ProgramModel } from "../model/program.js";
import { type Module, runnablesOf, workflowsIn } from "../model/references.js";
import { reportNamesakes } from "./namesakes.js";

export function checkRagNames(root: Module, { components }: ProgramModel, findings: Findings): void {
  const runnables = workflowsIn(root, components).flatMap(({ part }) => runnablesOf(part, components));
  const bases = runnables.filter(({ part }) => part.kind === "rag");
  reportNamesakes(root, findings.reporterFor(root.part.id), "rag.duplicate-name", bases);
}
