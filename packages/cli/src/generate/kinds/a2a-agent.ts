import type { Generator } from "../generator.js";
import { pascalCase } from "../name.js";
import type { Export } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import { chosenWorkflow } from "../wiring/placement.js";

const a2a = (name: string): Export => ({ name, from: "agboss/a2a" });

export const a2aAgent: Generator = {
  kind: "a2a-agent",
  takes: [],
  run(request) {
    const { name, plan, survey } = request;
    const workflow = chosenWorkflow(request);
    const declared = plan.declare(
      `${pascalCase(name.stem)}A2AAgent`,
      `${workflow.folder}/a2a-agents/${name.file}`,
    );
    const variable = `${name.stem.replaceAll("-", "_").toUpperCase()}_URL`;
    const lines = optionLines({ name: `"${name.full}"`, urlField: `"${variable}"` });
    plan.module(
      [declared],
      (use) =>
        `@${use(a2a("A2AAgent"))}(${lines})\nexport class ${declared.name} extends ${use(a2a("A2AClient"))} {}`,
    );

    const { id, providers } = workflow.component.part;
    if (!providers.some((one) => one.id === survey.declared(declared)?.part.id)) {
      const { options, use } = plan.optionsOf(id);
      options.append("providers", use(declared), providers.length > 0);
    }
    plan.notes.push(
      `${declared.name} is in the providers of ${workflow.name}. A component gets it by listing it in \`deps\`.`,
      `Set ${variable}, and run \`npm install @a2a-js/sdk\`.`,
    );
  },
};
