import type { Generator } from "../generator.js";
import { pascalCase } from "../name.js";
import type { Export } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import { chosenWorkflow } from "../wiring/placement.js";
import { provideIn } from "../wiring/providers.js";

const a2a = (name: string): Export => ({ name, from: "agboss/a2a" });

export const a2aAgent: Generator = {
  kind: "a2a-agent",
  takes: [],
  run(request) {
    const { name, plan } = request;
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
    provideIn(workflow, declared, request);
    plan.notes.push(`Set ${variable}, and run \`npm install @a2a-js/sdk\`.`);
  },
};
