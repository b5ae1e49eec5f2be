import type { Effect, Visit } from "@agboss/core";

// Which step an effect belongs to.

/** The visit that the effect works for, or else nothing. A vote and an extract only read theirs. */
export function stepKeyOf(effect: Effect): string {
  if (effect.kind === "refuse") return effect.key.slice(0, effect.key.lastIndexOf("!"));
  return "visit" in effect && effect.kind !== "vote" && effect.kind !== "extract" ? effect.visit.key : "";
}

export function visitOf(effect: Effect): Visit | undefined {
  return effect.kind === "refuse" ? effect.ends : "visit" in effect ? effect.visit : undefined;
}

/** Whether no other effect of its step comes before it. */
export function opensStep(effect: Effect): boolean {
  if (!("visit" in effect) || effect.visit.prepared?.length) return false;
  if (effect.kind === "model") return effect.turns.length === 0;
  return (
    effect.kind === "step" ||
    (effect.kind === "ask" && !effect.call) ||
    (effect.kind === "stage" && !effect.answer)
  );
}
