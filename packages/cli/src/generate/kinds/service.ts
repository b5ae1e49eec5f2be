import type { Generator } from "../generator.js";
import { api } from "../source/imports.js";
import { chosenWorkflow } from "../wiring/placement.js";
import { provideIn } from "../wiring/providers.js";

export const service: Generator = {
  kind: "service",
  otherSuffixes: ["repository", "provider"],
  takes: [],
  run(request) {
    const { name, plan } = request;
    const workflow = chosenWorkflow(request);
    const declared = plan.declare(name.className, `${workflow.folder}/services/${name.file}`);
    plan.module([declared], (use) => `@${use(api("Injectable"))}()\nexport class ${declared.name} {}`);
    provideIn(workflow, declared, request);
  },
};
