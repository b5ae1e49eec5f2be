import { type AgentPart, basesOf, type RagUse } from "@agboss/core";
import { named } from "../choose.js";
import type { Generator, Request } from "../generator.js";
import { api, type Export, type Use } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import type { Workflow } from "../survey.js";
import { chosenWorkflow, stepsOf } from "../wiring/placement.js";

export const rag: Generator = {
  kind: "rag",
  takes: ["agent"],
  run(request) {
    const { name, plan } = request;
    const workflow = chosenWorkflow(request);
    const declared = plan.declare(name.className, `${workflow.folder}/rag/${name.file}`, name.full);
    const folder = `knowledge/${name.stem}`;

    plan.module([declared], (use) => {
      const options = optionLines({
        name: `"${name.full}"`,
        description: `"Searches the ${name.words} documents"`,
        topK: "5",
      });
      return `
@${use(api("Rag"))}(${options})
export class ${declared.name} extends ${use({ name: "SqliteFtsConnector", from: "agboss/rag" })} {
  constructor() {
    super({ folder: "${folder}", dbFile: "${folder}.db" });
  }
}`;
    });
    giveToAgent(declared, workflow, request);
    plan.notes.push(
      `Put its documents in ${folder}, run \`agboss rag index\`, and keep ${folder}.db* out of git.`,
    );
  },
};

/** An entry of an agent's `rag`. */
export function bindingCode(base: Export, mode: RagUse["mode"], use: Use): string {
  return `{ use: ${use(base)}, mode: ${use(api("RagMode"))}.${mode === "tool" ? "Tool" : "Context"} }`;
}

function giveToAgent(declared: Export, workflow: Workflow, { name, options, plan, survey }: Request): void {
  const agents = [...new Set(stepsOf(workflow, "agent").map(({ component }) => component))]
    .filter((id) => survey.isOwn(id))
    .map((id) => survey.component(id).part as AgentPart);
  const hasIt = (agent: AgentPart): boolean =>
    basesOf(agent).some((id) => id === survey.declared(declared)?.part.id);
  const agent =
    options.agent === undefined
      ? (agents.find(hasIt) ?? agents[0])
      : named(agents, "agent", options.agent, `agent of ${workflow.name}`);
  if (!agent) {
    plan.notes.push(
      `${name.full} is not attached yet: ${workflow.name} has no agent. List ${declared.name} in an agent's \`rag\`.`,
    );
    return;
  }
  if (!hasIt(agent)) {
    const { options: decorator, use } = plan.optionsOf(agent.id);
    decorator.append("rag", bindingCode(declared, "tool", use), !!agent.rag);
  }
  const hint = options.agent === undefined && agents.length > 1 ? " --agent picks another agent." : "";
  plan.notes.push(`${agent.name} searches ${name.full}.${hint}`);
}
