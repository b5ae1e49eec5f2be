import type { Expect } from "../model/expect.js";
import type { Options } from "../model/options.js";
import type { Value } from "../model/value.js";

export const MODEL_SETTINGS = ["temperature", "maxTokens", "reasoning"];
export const MODEL_CHOICE = ["model", "price", ...MODEL_SETTINGS];

type Check = (value: Value, what: string, expect: Expect) => void;

const atLeast =
  (min: number): Check =>
  (value, what, expect) =>
    expect.integer(value, what, min);

const duration: Check = (value, what, expect) => {
  if (value.kind !== "call" || value.args[0]?.kind !== "unknown") expect.duration(value, what);
};

const RETRY_DELAYS = new Map([
  ["none", []],
  ["fixed", ["delay"]],
  ["exponential", ["initialDelay", "maxDelay"]],
]);

const CHECKS: Readonly<Record<string, Check>> = {
  model(value, what, expect) {
    if (expect.text(value, what)?.trim() === "") expect.wrong(value, what, "a model's id");
  },
  temperature(value, what, expect) {
    const temperature = expect.number(value, what);
    if (temperature !== undefined && (temperature < 0 || temperature > 2)) {
      expect.wrong(value, what, "from 0 to 2");
    }
  },
  maxTokens(value, what, expect) {
    if (value.kind !== "literal" || value.value !== "modelMax") expect.integer(value, what, 1);
  },
  timeout: duration,
  expiresAfter: duration,
  retry(value, what, expect) {
    const delays = value.kind === "call" && value.receiver ? RETRY_DELAYS.get(value.name) : undefined;
    if (!delays) expect.wrong(value, what, "a policy such as RetryPolicy.fixed(…)");
    if (value.kind !== "call" || !delays) return;
    const [settings] = value.args;
    if (!settings || settings.kind === "unknown") return;
    const known = ["maxAttempts", ...delays, ...(value.name === "exponential" ? ["jitter"] : []), "retryOn"];
    const policy = expect.options(settings, value.span, { subject: `RetryPolicy.${value.name}`, known });
    for (const key of ["maxAttempts", ...delays]) policy.require(key);
    if (policy.get("maxAttempts")?.kind !== "unknown") policy.integer("maxAttempts", 1);
  },
  price(value, what, expect) {
    const required = ["inputPerMillion", "outputPerMillion"];
    const known = [...required, "cachedInputPerMillion"];
    const price = expect.options(value, value.span, { subject: what, known });
    for (const key of known) {
      const amount = required.includes(key) ? price.require(key) : price.get(key);
      if (amount && amount.kind !== "unknown" && (price.number(key) ?? 0) < 0) {
        expect.wrong(amount, `\`${key}\``, "0 or more");
      }
    }
  },
  maxToolCalls: atLeast(0),
  maxSteps: atLeast(1),
  steps: atLeast(1),
  uncompactedTurns: atLeast(0),
  limit: atLeast(0),
};

/** Settings may be any expression, and the runtime checks them. Those that are static need not wait for it. */
export function checkSettings(options: Options, expect: Expect): void {
  for (const [key, check] of Object.entries(CHECKS)) {
    const value = options.get(key);
    if (value && value.kind !== "unknown") check(value, `\`${key}\``, expect);
  }
}
