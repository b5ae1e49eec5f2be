import type { ChatRequest } from "../chat-model.js";
import { ModelCallError } from "../model-errors.js";
import { calleeOf } from "./call-error.js";
import type { Endpoint } from "./endpoint.js";

/** Makes the error for a part of a request that cannot be sent. */
export type Refuse = (what: "setting" | "attachment", reason: string) => ModelCallError;

export function refuserFor(endpoint: Pick<Endpoint, "host" | "provider">, model: string): Refuse {
  return (what, reason) =>
    new ModelCallError(`model.unsupported-${what}`, `Cannot call ${calleeOf(endpoint, model)}: ${reason}`);
}

/** JSON would turn NaN and Infinity into null, which servers read as "not set". */
export function checkNumbers({ temperature, maxTokens, reasoning }: ChatRequest, refuse: Refuse): void {
  if (temperature !== undefined && !Number.isFinite(temperature)) {
    throw refuse("setting", `\`temperature\` is ${temperature}. Give it a finite number.`);
  }
  for (const [name, tokens] of Object.entries({ maxTokens, "budget.tokens": reasoning?.budgetTokens })) {
    if (tokens !== undefined && !(Number.isSafeInteger(tokens) && tokens > 0)) {
      throw refuse("setting", `\`${name}\` is ${tokens}. Give it a whole number above zero.`);
    }
  }
}
