import { basesOf, type ComponentId, membersOf, type Part } from "@agboss/core";
import type { Linked, LinkedOf, Links } from "./link.js";

/** The workflows that `app.execute` can start. */
export function listedWorkflows(links: Links): LinkedOf<"workflow">[] {
  const { part } = links.root;
  return (part.kind === "application" ? part.workflows : [part.id]).map((id) => links.ofKind(id, "workflow"));
}

/** Those, and every workflow nested in them. */
export function allWorkflows(links: Links): LinkedOf<"workflow">[] {
  const workflows = new Set(listedWorkflows(links));
  for (const { part } of workflows) {
    for (const id of membersOf(part)) {
      if (links.get(id).part.kind === "workflow") workflows.add(links.ofKind(id, "workflow"));
    }
  }
  return [...workflows];
}

/** A workflow's nodes, undos, strategies and arbiters; its agents' tools; and what approves those. */
export function componentsOf({ part }: LinkedOf<"workflow">, links: Links): Linked[] {
  const components = new Set(membersOf(part).map((id) => links.get(id)));
  for (const component of components) {
    for (const id of helpersOf(component.part)) if (id !== undefined) components.add(links.get(id));
  }
  return [...components];
}

function helpersOf(part: Part): readonly (ComponentId | undefined)[] {
  switch (part.kind) {
    case "agent":
      return [...part.tools, ...basesOf(part)];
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
