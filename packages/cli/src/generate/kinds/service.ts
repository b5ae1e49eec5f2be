import type { Generator } from "../generator.js";
import { api } from "../source/imports.js";
import { chosenWorkflow } from "../wiring/placement.js";

export const service: Generator = {
  kind: "service",
  otherSuffixes: ["repository", "provider"],
  takes: [],
  run(request) {
    const { name, plan, survey } = request;
    const workflow = chosenWorkflow(request);
    const declared = plan.declare(name.className, `${workflow.folder}/services/${name.file}`);
    plan.module([declared], (use) => `@${use(api("Injectable"))}()\nexport class ${declared.name} {}`);

    const { id, providers } = workflow.component.part;
    if (!providers.some((one) => one.id === survey.declared(declared)?.part.id)) {
      const { options, use } = plan.optionsOf(id);
      options.append("providers", use(declared), providers.length > 0);
    }
    plan.notes.push(
      `${declared.name} is in the providers of ${workflow.name}. A component gets it by listing it in \`deps\`.`,
    );
  },
};
