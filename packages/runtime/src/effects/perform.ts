import type { SucceededEntry } from "@agboss/core";
import type { Attempt } from "../engine/attempt.js";
import { featureOf } from "../link/features.js";
import { performStage } from "../stages/stages.js";
import { outcomeOf, type PendingAction, performFinish } from "./action.js";
import { performAsk } from "./pauses/ask.js";
import { causesOf, errorFor } from "./refusal.js";
import { performTool } from "./tool.js";

export type Performed = SucceededEntry | Promise<SucceededEntry>;

/**
 * Does what an effect asks. A failure is thrown as the `AgbossError` that the flow's handlers will see. Waiting, for
 * a timer or an answer, is left to the engine.
 */
export function perform(attempt: Attempt): Performed {
  return outcomeOf(attempt, start(attempt));
}

/** `perform`, for an engine that waits for an action's own promise, and so saves each step a second one. */
export function start(attempt: Attempt): Performed | PendingAction {
  const { effect } = attempt;
  switch (effect.kind) {
    case "step": {
      const { visit } = effect;
      if (visit.node.kind === "action") return attempt.run.app.steps.action(visit).start(attempt, visit);
      return (
        visit.node.kind === "router" ? featureOf(attempt.run.app, "deciders").performRouter : performFinish
      )(attempt, visit);
    }
    case "model":
      return attempt.run.app.steps.agent(effect.visit).perform(attempt, effect);
    case "stage":
      return performStage(attempt, effect);
    case "tool":
      return performTool(attempt, effect);
    case "ask":
      return performAsk(attempt, effect);
    case "notify":
      // A deploy may have taken the app's last channel away since the pause was opened.
      return (
        attempt.run.app.features.channels?.performNotify(attempt, effect) ?? {
          type: "succeeded",
          key: effect.key,
        }
      );
    case "vote":
      return featureOf(attempt.run.app, "deciders").performVote(attempt, effect);
    case "extract":
      return featureOf(attempt.run.app, "deciders").performExtract(attempt, effect);
    case "refuse":
      attempt.failure = causesOf(effect);
      throw errorFor(effect, attempt.run.journal);
    case "timer":
    case "pause":
      throw new Error(`A ${effect.kind} is waited for, and not performed.`);
  }
}
