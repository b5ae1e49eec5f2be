import { listed } from "@agboss/compiler/light";
import type { AgentPart } from "@agboss/core";
import { named } from "../choose.js";
import type { Request } from "../generator.js";
import type { Export } from "../source/imports.js";
import type { Workflow } from "../survey.js";
import { stepsOf } from "./placement.js";

interface NewTool {
  readonly declared: Export;
  readonly name: string;
}

/** Lists tools in the agent that `--agent` names, or else in one that has some of them, or else in the first. */
export function giveToAgent(
  tools: readonly NewTool[],
  workflow: Workflow,
  { options, plan, survey }: Request,
): void {
  const ids = new Set(stepsOf(workflow, "agent").map(({ component }) => component));
  const agents = [...ids]
    .filter((id) => survey.isOwn(id))
    .map((id) => survey.component(id).part as AgentPart);
  const lackedBy = (agent: AgentPart): NewTool[] =>
    tools.filter(({ declared }) => !agent.tools.some((id) => id === survey.declared(declared)?.part.id));
  const agent =
    options.agent === undefined
      ? (agents.find((one) => lackedBy(one).length < tools.length) ?? agents[0])
      : named(agents, "agent", options.agent, `agent of ${workflow.name}`);
  const subject = `${listed(tools.map(({ name }) => name))} ${tools.length === 1 ? "is" : "are"}`;
  if (!agent) {
    const classes = listed(tools.map(({ declared }) => declared.name));
    plan.notes.push(
      `${subject} not attached yet: ${workflow.name} has no agent. List ${classes} in an agent's \`tools\`.`,
    );
    return;
  }
  const lacked = lackedBy(agent);
  if (lacked.length > 0) {
    const { options: decorator, use } = plan.optionsOf(agent.id);
    decorator.append(
      "tools",
      lacked.map(({ declared }) => use(declared)),
      agent.tools.length > 0,
    );
  }
  const hint = options.agent === undefined && agents.length > 1 ? " --agent picks another agent." : "";
  plan.notes.push(`${subject} in the tools of ${agent.name}.${hint}`);
}
