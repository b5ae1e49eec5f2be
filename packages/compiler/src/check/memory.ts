import { compactionOf, legsOf, readsMemory, STANDARD_MODEL_PROVIDERS } from "@agboss/core";
import type { Findings } from "../diagnostics/finding.js";
import type { ComponentOf, Components } from "../model/component.js";
import type { ProgramModel } from "../model/program.js";
import { isUndecorated, type Module, runnablesOf, workflowsIn } from "../model/references.js";
import { reportNamesakes } from "./namesakes.js";

/** The compactions of one app have names of their own, and chat models. */
export function checkCompactions(root: Module, model: ProgramModel, findings: Findings): void {
  const { components, staticModels } = model;
  const report = findings.reporterFor(root.part.id);
  const compactions = compactionsIn(root, components);
  reportNamesakes(root, report, "compaction.duplicate-name", compactions);

  if (root.broken || root.part.providers.some((one) => isUndecorated(one, components))) return;
  const listed = root.part.providers.flatMap(({ id }) => components.ofKind(id, "modelProvider") ?? []);
  if (listed.some(({ broken }) => broken)) return;
  const servers = listed.length > 0 ? listed : [{ part: STANDARD_MODEL_PROVIDERS.decisions }];
  for (const { part } of compactions) {
    const used = staticModels.get(part.id);
    const legs = used && legsOf(servers, used.model, false);
    if (!used || !legs || !("code" in legs) || legs.code !== "model.unserved") continue;
    if (!("code" in legsOf(servers, used.model, true))) {
      report(
        "compaction.decision-model",
        used.span,
        `${used.model} is a decision model, so it cannot write a summary.`,
      );
    } else if (listed.length > 0) {
      report(legs.code, used.span, legs.message);
    }
  }
}

function compactionsIn(root: Module, components: Components): ComponentOf<"compaction">[] {
  const ids = workflowsIn(root, components).flatMap(({ part: workflow }) =>
    runnablesOf(workflow, components).flatMap(({ part }) =>
      readsMemory(part) ? (compactionOf(part, workflow, root.part) ?? []) : [],
    ),
  );
  return [...new Set(ids)].flatMap((id) => components.ofKind(id, "compaction") ?? []);
}
