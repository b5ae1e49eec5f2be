import { posix } from "node:path";
import { UsageError } from "../../failure.js";
import type { Generator } from "../generator.js";
import type { Export } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";

const agboss = (name: string, from = "agboss"): Export => ({ name, from });

export const budget: Generator = {
  kind: "budget",
  takes: [],
  run({ name, options, plan, survey }) {
    const [application, second] = survey.analysis.model.components
      .own("application")
      .filter(({ span }) => !/\.(test|spec)\.\w+$/.test(span.file));
    if (options.workflow !== undefined) {
      throw new UsageError("--workflow has no meaning for a new budget.", {
        fix: "Leave it out, and set `scope` and `workflow` in the new file.",
      });
    }
    const folder = application ? posix.dirname(application.span.file) : survey.workflows[0]?.folder;
    const file = `${folder ?? `${survey.directory}/src`}/budgets/${name.file}`;
    const declared = plan.declare(name.className, file, name.full);
    plan.module([declared], (use) => {
      const lines = optionLines({
        name: `"${name.full}"`,
        scope: `${use(agboss("BudgetScope"))}.Tenant`,
        period: `${use(agboss("BudgetPeriod"))}.Day`,
      });
      return `
@${use(agboss("Budget"))}(${lines})
export class ${declared.name} {
  maxSpend() {
    return ${use(agboss("usd", "agboss/units"))}(10);
  }
}`;
    });
    plan.notes.push("It allows each tenant $10 a day. Set its `scope`, `period` and `maxSpend`.");

    if (!application || second) {
      plan.notes.push(`List ${declared.name} in the \`budgets\` of an application.`);
      return;
    }
    const { id, className, budgets = [] } = application.part;
    if (budgets.some((one) => one === survey.declared(declared)?.part.id)) return;
    const { options: decorator, use } = plan.optionsOf(id);
    decorator.append("budgets", use(declared), budgets.length > 0);
    plan.notes.push(`${className} lists ${declared.name}.`);
  },
};
