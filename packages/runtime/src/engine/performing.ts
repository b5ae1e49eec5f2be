import type { SucceededEntry } from "@agboss/core";
import { PendingAction } from "../effects/action.js";
import type { Decision } from "../effects/pauses/decision.js";
import { perform, type Performed, start } from "../effects/perform.js";
import type { Observation } from "../observers/observation.js";
import { type Arrival, failureOf } from "./arrival.js";
import type { OpenEffect } from "./open-effects.js";

/** Where an effect's outcome goes. Neither method throws. */
export interface OutcomeHost {
  arrive(arrival: Arrival<OpenEffect>): void;
  /** For an effect whose channel has decided at once. */
  arriveDecided(open: OpenEffect, decision: Decision, entry: SucceededEntry): Promise<void>;
}

/** Performs an effect in this process. Its outcome may arrive before this returns. */
export function performFor(host: OutcomeHost, open: OpenEffect): void {
  try {
    const { observation } = open.run;
    const result = observation ? observed(observation, open) : start(open);
    if (result instanceof PendingAction) awaitAction(host, open, result);
    else if (result instanceof Promise) awaitEntry(host, open, result);
    else host.arrive({ entry: result, open });
  } catch (thrown) {
    host.arrive(failureOf(open, thrown));
  }
}

function observed(observation: Observation, open: OpenEffect): Performed {
  return observation.perform(open.effect, () => perform(open));
}

function awaitAction(host: OutcomeHost, open: OpenEffect, { step, result }: PendingAction): void {
  result.then(
    (value) => {
      try {
        host.arrive({ entry: step.entryOf(open, value), open });
      } catch (thrown) {
        host.arrive(failureOf(open, thrown));
      }
    },
    (cause: unknown) => host.arrive(failureOf(open, step.errorOf(cause))),
  );
}

function awaitEntry(host: OutcomeHost, open: OpenEffect, result: Promise<SucceededEntry>): void {
  result.then(
    (entry) =>
      open.decision ? host.arriveDecided(open, open.decision, entry) : host.arrive({ entry, open }),
    (thrown: unknown) => host.arrive(failureOf(open, thrown)),
  );
}
