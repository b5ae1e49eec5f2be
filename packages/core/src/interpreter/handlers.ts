import type { ErrorClasses } from "../effects/outcome.js";
import type { Handler } from "../manifest/graph.js";

/** The deepest cause with a handler other than `Error` wins, and for that cause the nearest class. */
export function handlerFor(handlers: readonly Handler[], classes: ErrorClasses): Handler | undefined {
  for (const name of [...classes.toReversed().flat(), "Error"]) {
    const handler = handlers.find(({ error }) => error === name);
    if (handler) return handler;
  }
  return undefined;
}

/** The classes of the failures that the flow's own limits raise, nearest first. */
export const VISITS_LIMIT_CLASSES: ErrorClasses = [
  ["VisitsLimitExceededError", "LimitExceededError", "AgbossError"],
];
export const STEPS_LIMIT_CLASS = "StepsLimitExceededError";
