import type { AgentPart, WorkflowPart } from "@agboss/core";
import { CommandError } from "../../failure.js";
import { named } from "../choose.js";
import type { Generator, Request } from "../generator.js";
import { api } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import type { Workflow } from "../survey.js";
import { modelCode } from "../wiring/model.js";
import { chosenWorkflow, stepsOf } from "../wiring/placement.js";

export const compaction: Generator = {
  kind: "compaction",
  takes: ["agent"],
  run(request) {
    const { name, plan, survey } = request;
    const workflow = chosenWorkflow(request);
    const declared = plan.declare(name.className, `${workflow.folder}/compactions/${name.file}`, name.full);
    plan.module([declared], (use) => {
      const options = optionLines({
        name: `"${name.full}"`,
        description: `"Summarises the older turns of a thread"`,
        strategy: `${use(api("CompactionStrategy"))}.SummaryQueue`,
        model: modelCode(workflow, request),
        turnsBetweenCompactions: "5",
        summaryQueueLength: "5",
        summaryMaxTokens: "2048",
      });
      return `@${use(api("Compaction"))}(${options})\nexport class ${declared.name} {}`;
    });

    const owner = ownerOf(workflow, request);
    if (owner.compaction === undefined) {
      const { options, use } = plan.optionsOf(owner.id);
      options.add("compaction", use(declared));
    } else if (owner.compaction !== survey.declared(declared)?.part.id) {
      // To replace it would leave behind the summaries that its threads have.
      throw new CommandError(`${owner.name} has a compaction already.`, {
        fix: "Change that one, or name an agent without one in --agent.",
      });
    }
    plan.notes.push(`${name.full} summarises the older turns of a thread for ${owner.name}.`);
  },
};

function ownerOf(workflow: Workflow, { options, survey }: Request): AgentPart | WorkflowPart {
  if (options.agent === undefined) return workflow.component.part;
  const agents = [...new Set(stepsOf(workflow, "agent").map(({ component }) => component))]
    .filter((id) => survey.isOwn(id))
    .map((id) => survey.component(id).part as AgentPart);
  return named(agents, "agent", options.agent, `agent of ${workflow.name}`);
}
