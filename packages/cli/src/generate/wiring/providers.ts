import type { Request } from "../generator.js";
import type { Export } from "../source/imports.js";
import type { Workflow } from "../survey.js";

/** Lists the class in the workflow's `providers`, unless it is there, and says how a component gets it. */
export function provideIn(workflow: Workflow, declared: Export, { plan, survey }: Request): void {
  const { id, providers } = workflow.component.part;
  if (!providers.some((one) => one.id === survey.declared(declared)?.part.id)) {
    const { options, use } = plan.optionsOf(id);
    options.append("providers", use(declared), providers.length > 0);
  }
  plan.notes.push(
    `${declared.name} is in the providers of ${workflow.name}. A component gets it by listing it in \`deps\`.`,
  );
}
