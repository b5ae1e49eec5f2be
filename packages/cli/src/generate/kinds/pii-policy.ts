import type { Generator } from "../generator.js";
import { api } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import { chosenWorkflow } from "../wiring/placement.js";

export const piiPolicy: Generator = {
  kind: "pii-policy",
  takes: [],
  run(request) {
    const { name, plan, survey } = request;
    const workflow = chosenWorkflow(request);
    const declared = plan.declare(name.className, `${workflow.folder}/pii-policies/${name.file}`, name.full);
    plan.module([declared], (use) => {
      const rules = ["Contact", "Financial", "Credentials"].map(
        (group) =>
          `    ${use(api("pii"))}(${use(api("PiiGroup"))}.${group}, ${use(api("PiiAction"))}.replaceWithKind()),`,
      );
      const options = optionLines({
        name: `"${name.full}"`,
        description: `"Keeps contact details, payment details and credentials from models"`,
        rules: ["[", ...rules, "  ]"].join("\n"),
      });
      return `@${use(api("PiiPolicy"))}(${options})\nexport class ${declared.name} {}`;
    });

    const { id, piiPolicies = [] } = workflow.component.part;
    if (!piiPolicies.includes(survey.declared(declared)?.part.id ?? "")) {
      const { options, use } = plan.optionsOf(id);
      options.append("piiPolicies", use(declared), piiPolicies.length > 0);
    }
    plan.notes.push(
      `${name.full} now masks what the models of ${workflow.name} read. For values that tools need back, use PiiAction.replaceWithToken().`,
    );
  },
};
