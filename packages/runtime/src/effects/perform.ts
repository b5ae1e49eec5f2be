import type { SucceededEntry } from "@agboss/core";
import type { Attempt } from "../engine/attempt.js";
import { performStage } from "../stages/stages.js";
import { performAction, performFinish } from "./action.js";
import { performModel } from "./agent-turn.js";
import { performExtract, performVote } from "./launch.js";
import { performAsk } from "./pauses/ask.js";
import { performNotify } from "./pauses/notify.js";
import { causesOf, errorFor } from "./refusal.js";
import { performRouter } from "./router.js";
import { performTool } from "./tool.js";

export type Performed = SucceededEntry | Promise<SucceededEntry>;

/**
 * Does what an effect asks. A failure is thrown as the `AgbossError` that the flow's handlers will see. Waiting, for
 * a timer or an answer, is left to the engine.
 */
export function perform(attempt: Attempt): Performed {
  const { effect } = attempt;
  switch (effect.kind) {
    case "step": {
      const { kind } = effect.visit.node;
      return (kind === "action" ? performAction : kind === "router" ? performRouter : performFinish)(
        attempt,
        effect.visit,
      );
    }
    case "model":
      return performModel(attempt, effect);
    case "stage":
      return performStage(attempt, effect);
    case "tool":
      return performTool(attempt, effect);
    case "ask":
      return performAsk(attempt, effect);
    case "notify":
      return performNotify(attempt, effect);
    case "vote":
      return performVote(attempt, effect);
    case "extract":
      return performExtract(attempt, effect);
    case "refuse":
      attempt.failure = causesOf(effect);
      throw errorFor(effect, attempt.run.journal);
    case "timer":
    case "pause":
      throw new Error(`A ${effect.kind} is waited for, and not performed.`);
  }
}
