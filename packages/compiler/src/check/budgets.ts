import { nameIn } from "@agboss/core";
import type { Findings } from "../diagnostics/finding.js";
import { type Components, spanOf } from "../model/component.js";
import { budgetsOf, type Module, workflowsIn } from "../model/references.js";

/** Each of an application's budgets has a name of its own, and no execution has two. */
export function checkBudgets(root: Module, components: Components, findings: Findings): void {
  const report = findings.reporterFor(root.part.id);
  const budgets = budgetsOf(root, components).flatMap(({ part, broken }) => (broken ? [] : [part]));
  const workflows = workflowsIn(root, components);
  const knowsWorkflows = [root, ...workflows].every(({ broken }) => !broken);
  for (const [index, { id, className, name, scope, workflow }] of budgets.entries()) {
    const span = spanOf(root, `budgets.${id}`);
    const earlier = budgets.slice(0, index);
    const namesake = earlier.find((one) => one.name === name);
    if (namesake) {
      report(
        "budget.duplicate-name",
        span,
        `${namesake.className} and ${className} are both named "${name}".`,
      );
    }
    if (scope !== "execution") continue;
    const rival = earlier.find((one) => one.scope === scope && one.workflow === workflow);
    if (workflow === undefined) {
      if (!rival) continue;
      const message = `${rival.className} and ${className} are both the default budget of an execution.`;
      report("budget.duplicate-default-execution-budget", span, message);
    } else if (rival) {
      const message = `${rival.className} and ${className} are both the budget of ${nameIn(workflow)}.`;
      report("budget.duplicate-execution-budget", span, message);
    } else if (knowsWorkflows && !workflows.some(({ part }) => part.id === workflow)) {
      const message = `${className} is the budget of ${nameIn(workflow)}, which ${root.part.className} never runs.`;
      report("budget.unknown-workflow", span, message);
    }
  }
}
