import { membersOf } from "@agboss/core";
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
    for (const node of part.graph.nodes) {
      if (node.kind === "workflow") workflows.add(links.ofKind(node.component, "workflow"));
    }
  }
  return [...workflows];
}

/** A workflow's nodes, strategies and arbiters, and its agents' tools. */
export function componentsOf({ part }: LinkedOf<"workflow">, links: Links): Linked[] {
  const members = membersOf(part).map((id) => links.get(id));
  const tools = members.flatMap((member) => (member.part.kind === "agent" ? member.part.tools : []));
  return [...new Set([...members, ...tools.map((id) => links.get(id))])];
}
