import { createHash } from "node:crypto";
import type { Effect } from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import { profiled } from "../profiles/profiles.js";

/** The component whose prompt the effect sends, if there is one, and a hash of that prompt as it is written. */
export function promptOf({ links }: Assembly, effect: Effect): { name: string; hash: string } | undefined {
  if (
    effect.kind !== "model" &&
    effect.kind !== "step" &&
    effect.kind !== "stage" &&
    effect.kind !== "vote"
  ) {
    return undefined;
  }
  const { node, execution } = effect.visit;
  const id =
    effect.kind === "stage" ? effect.stage.component : effect.kind === "vote" ? effect.judge : node.component;
  const { part } = profiled(links.get(id), links.get(execution.workflow));
  if (!("prompt" in part) || ("decidedBy" in part && part.decidedBy === "code")) return undefined;
  const members = "routes" in part ? part.routes : "criteria" in part ? part.criteria : [];
  const texts = [part.prompt, ...members.map(({ prompt }) => prompt)];
  return {
    name: part.name,
    hash: createHash("sha256").update(JSON.stringify(texts)).digest("hex").slice(0, 16),
  };
}
