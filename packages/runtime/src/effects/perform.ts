import type { SucceededEntry, TimerEffect } from "@agboss/core";
import type { Attempt } from "../engine/attempt.js";
import { performAction, performFinish } from "./action.js";
import { performModel } from "./agent-turn.js";
import { performExtract, performVote } from "./launch.js";
import { errorFor } from "./refusal.js";
import { performRouter } from "./router.js";
import { performTool } from "./tool.js";

export type Performed = SucceededEntry | Promise<SucceededEntry>;

/** Does what an effect asks. A failure is thrown as the `AgbossError` that the flow's handlers will see. */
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
    case "tool":
      return performTool(attempt, effect);
    case "vote":
      return performVote(attempt, effect);
    case "extract":
      return performExtract(attempt, effect);
    case "timer":
      return performTimer(attempt, effect);
    case "refuse":
      throw errorFor(effect, attempt.run.journal);
  }
}

/** Taken now, so that a test's fake timers cannot hold up a wide launch. */
const { setImmediate } = globalThis;

function performTimer(attempt: Attempt, { key, milliseconds }: TimerEffect): Performed {
  return new Promise((resolve) => {
    const fire = (): void => resolve({ type: "succeeded", key });
    if (milliseconds === 0) setImmediate(fire);
    else attempt.onAbort = attempt.run.app.container.clock.schedule({ milliseconds }, fire);
  });
}
