import type { AgentPart } from "@agboss/core";
import { named } from "../choose.js";
import type { Request } from "../generator.js";
import type { Workflow } from "../survey.js";
import { stepsOf } from "./placement.js";

/** The agent that `--agent` names. Without that option, it is the first that `isPreferred`, or else the first. */
export function chosenAgent(
  workflow: Workflow,
  { options, survey }: Request,
  isPreferred: (agent: AgentPart) => boolean = () => true,
): AgentPart | undefined {
  const ids = new Set(stepsOf(workflow, "agent").map(({ component }) => component));
  const agents = [...ids]
    .filter((id) => survey.isOwn(id))
    .map((id) => survey.component(id).part as AgentPart);
  return options.agent === undefined
    ? (agents.find(isPreferred) ?? agents[0])
    : named(agents, "agent", options.agent, `agent of ${workflow.name}`);
}
