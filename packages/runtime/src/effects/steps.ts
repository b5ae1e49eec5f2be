import type { Visit } from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import { ActionStep } from "./action.js";
import { AgentStep } from "./agent-turn.js";

/** What an app works out at a node's first visit, and keeps. A node belongs to one workflow. */
export class Steps {
  private readonly actions = new Map<Visit["node"], ActionStep>();
  private readonly agents = new Map<Visit["node"], AgentStep>();

  constructor(private readonly app: Assembly) {}

  action({ node }: Visit): ActionStep {
    let step = this.actions.get(node);
    if (!step) this.actions.set(node, (step = new ActionStep(this.app, node)));
    return step;
  }

  agent({ node, execution }: Visit): AgentStep {
    let step = this.agents.get(node);
    if (!step) this.agents.set(node, (step = new AgentStep(this.app, node, execution.workflow)));
    return step;
  }
}
