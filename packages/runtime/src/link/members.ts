import { basesOf, type ComponentId, membersOf, type Part } from "@agboss/core";
import { callsModel } from "../settings/components.js";
import { guardrailsAt } from "../settings/guardrails.js";
import type { Linked, LinkedOf, Links } from "./link.js";

/** The workflows that `app.execute` can start. */
export function listedWorkflows(links: Links): LinkedOf<"workflow">[] {
  const { part } = links.root;
  return (part.kind === "application" ? part.workflows : [part.id]).map((id) => links.ofKind(id, "workflow"));
}

/** Those, and every workflow nested in them. */
export function allWorkflows(links: Links, outermost = listedWorkflows(links)): LinkedOf<"workflow">[] {
  const workflows = new Set(outermost);
  for (const { part } of workflows) {
    for (const id of membersOf(part)) {
      if (links.get(id).part.kind === "workflow") workflows.add(links.ofKind(id, "workflow"));
    }
  }
  return [...workflows];
}

/** A workflow's nodes, undos, strategies and arbiters; their guardrails; its agents' tools and judges; and what approves tools. */
export function componentsOf(workflow: LinkedOf<"workflow">, links: Links): Linked[] {
  const members = membersOf(workflow.part).map((id) => links.get(id));
  const guardrails = members
    .filter((member) => callsModel(member, workflow))
    .flatMap((member) => guardrailsAt(member, workflow, links));
  const components = new Set([...members, ...guardrails]);
  for (const component of components) {
    for (const id of helpersOf(component.part)) if (id !== undefined) components.add(links.get(id));
  }
  return [...components];
}

function helpersOf(part: Part): readonly (ComponentId | undefined)[] {
  switch (part.kind) {
    case "agent":
      return [...part.tools, ...(part.judges ?? []), ...basesOf(part)];
    case "tool":
      return [part.channel];
    case "channel":
      return [part.role];
    case "channelRole":
      return [part.replyInterpreter];
    default:
      return [];
  }
}

export function budgetsOf(links: Links): LinkedOf<"budget">[] {
  const { part } = links.root;
  return part.kind === "application" ? (part.budgets ?? []).map((id) => links.ofKind(id, "budget")) : [];
}
