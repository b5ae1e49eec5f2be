import { setImmediate, setTimeout } from "node:timers/promises";
import type { ComponentId, Effect, OutcomeEntry } from "@agboss/core";
import type { Assembly } from "@agboss/runtime";
import {
  calledBy,
  failureOf,
  type OpenEffect,
  perform,
  type RecordedStep,
  underPolicy,
} from "@agboss/runtime/recordings";
import type { ManualClock } from "../clock.js";

// The effects that a replay performs: those that only the app's own code decides.

/** The component whose code decides the effect today. */
export function coderOf({ run, effect }: OpenEffect): ComponentId | undefined {
  const { links } = run.app;
  const unlessModel = (id: ComponentId): ComponentId | undefined => {
    const { part } = links.get(id);
    return "decidedBy" in part && part.decidedBy === "model" ? undefined : id;
  };
  switch (effect.kind) {
    case "step":
      return unlessModel(effect.visit.node.component);
    case "extract":
      return effect.strategy;
    case "vote": {
      const { part } = links.get(effect.judge);
      const criteria = part.kind === "arbiter" ? part.criteria : [];
      const criterion = criteria.find(({ component }) => component === effect.visit.node.component);
      return criterion && criterion.method === undefined ? undefined : effect.judge;
    }
    case "stage":
      return effect.stage.kind === "judge" ? unlessModel(effect.stage.component) : undefined;
    case "ask":
      return (
        (effect.call && calledBy(run, effect.visit, effect.call).tool?.part.id) ?? effect.visit.node.component
      );
    default:
      return undefined;
  }
}

/** Whether a model, the clock, money or an abort decided the step, and not its code alone. */
export function isCircumstantial({ isInterrupted }: OpenEffect, step: RecordedStep): boolean {
  if (step.type === "cancelled" || step.askedModel) return true;
  if (step.type === "succeeded") return false;
  const { code, message } = step.error;
  return isInterrupted || code === "limit.budget" || / failed: it timed out after [\d.]+ s$/.test(message);
}

/** Performs the effect, and jumps over whatever it waits for on the app's clock. */
export async function performed(
  open: OpenEffect,
  clock: ManualClock,
): Promise<{ entry: OutcomeEntry; error?: Error | undefined }> {
  const { run, effect } = open;
  const call = { isOver: false };
  const outcome = (async () => untimed(run.app, open, effect))()
    .then(
      (entry) => ({ entry }),
      (thrown: unknown) => failureOf(open, thrown),
    )
    .finally(() => (call.isOver = true));
  await Promise.race([outcome, setImmediate()]);
  while (!call.isOver) {
    // The one timer of an ask is its timeout.
    const hasFired = effect.kind !== "ask" && clock.fireNext();
    await Promise.race([outcome, hasFired ? setImmediate() : setTimeout(1)]);
  }
  const { entry, ...rest } = await outcome;
  return { ...rest, entry: { ...entry, at: run.app.now() } as OutcomeEntry };
}

/** An action keeps its `retry`, but not its `timeout`, which a clock that jumps would reach at once. */
function untimed({ settings }: Assembly, open: OpenEffect, effect: Effect): ReturnType<typeof perform> {
  if (effect.kind !== "step" || effect.visit.node.kind !== "action") return perform(open);
  const { visit } = effect;
  const policy = settings.ofAction(visit.node.component);
  if (!policy) return perform(open);
  return underPolicy(open, visit, { ...policy, timeout: undefined }, open.run.app.steps.action(visit));
}
