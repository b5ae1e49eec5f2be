import { type ComponentId, known } from "@agboss/core";
import type { Links } from "../link/link.js";
import { listedWorkflows } from "../link/members.js";
import type { StageKind } from "../stages/stage-kind.js";
import { idsWithin, policiesWithin } from "./scope.js";

/** It checks an agent's answer. It is there wherever events are masked, since only whole text can be. */
export const piiCheck: StageKind = {
  kind: "pii",
  phase: "after",
  stagesAt: ({ component: { part }, workflow, links }) =>
    part.kind === "agent" && maskedWorkflows(links).has(workflow.part.id)
      ? [{ name: "answer", component: part.id }]
      : [],
  perform: (attempt, effect) => known(attempt.run.app.privacy, "the policies").checkAnswer(attempt, effect),
};

const MASKED = new WeakMap<Links, ReadonlySet<ComponentId>>();

/** It holds every workflow that can be part of a run that has a policy. */
function maskedWorkflows(links: Links): ReadonlySet<ComponentId> {
  let ids = MASKED.get(links);
  if (!ids) {
    const roots = listedWorkflows(links).filter((root) => policiesWithin(links, root).length > 0);
    MASKED.set(links, (ids = new Set(roots.flatMap((root) => [...idsWithin(links, root)]))));
  }
  return ids;
}
