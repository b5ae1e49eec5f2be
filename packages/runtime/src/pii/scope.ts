import { type ComponentId, exclusionsOf, membersOf, policiesOf, type Visit } from "@agboss/core";
import type { LinkedOf, Links } from "../link/link.js";

/** Those in force for a visit, outermost first. */
export function policiesAt(links: Links, visit: Visit): ComponentId[] {
  const { part } = links.get(visit.node.component);
  // What a start's stage sends, such as turns to be summarised, is for all of the workflow's nodes.
  if (part.kind === "start") return policiesWithin(links, links.ofKind(visit.execution.workflow, "workflow"));
  const around: object[] = [];
  for (let at: Visit | undefined = visit; at; at = at.execution.startedBy) {
    around.unshift(links.get(at.execution.workflow).part);
  }
  const inherited = [links.root.part, ...around].flatMap(policiesOf);
  const excluded = exclusionsOf(part);
  return [...new Set([...inherited.filter((id) => !excluded.includes(id)), ...policiesOf(part)])];
}

/** A workflow, its nodes, and those of the workflows in it. */
export function idsWithin(links: Links, workflow: LinkedOf<"workflow">): Set<ComponentId> {
  const ids = new Set([workflow.part.id]);
  for (const id of ids) {
    const { part } = links.get(id);
    if (part.kind === "workflow") for (const member of membersOf(part)) ids.add(member);
  }
  return ids;
}

/** All that are in force anywhere in a run of the workflow. */
export function policiesWithin(links: Links, workflow: LinkedOf<"workflow">): ComponentId[] {
  const ids = [links.root.part.id, ...idsWithin(links, workflow)];
  return [...new Set(ids.flatMap((id) => policiesOf(links.get(id).part)))];
}
