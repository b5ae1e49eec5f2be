import { type ModelPrice, TokenLimit } from "../authoring/model-options.js";
import { RetryPolicy } from "../authoring/retry-policy.js";
import { AgbossError } from "../errors/agboss-error.js";
import type { Linked } from "../link/link.js";
import { PromptCaching } from "../models/prompt-caching.js";
import { Reasoning } from "../models/reasoning.js";
import type { ByteSize, Duration, Usd } from "../units/units.js";

export type Rule<Value> = readonly [expected: string, fits: (value: unknown) => value is Value];

const isAmount = (value: unknown): value is number =>
  typeof value === "number" && Number.isFinite(value) && value >= 0;

export const fieldOf = (value: unknown, key: string): unknown =>
  (value as Record<string, unknown> | null)?.[key];

export const whole = (min: number): Rule<number> => [
  `a whole number, ${min} or more`,
  (value): value is number => Number.isSafeInteger(value) && (value as number) >= min,
];

export const MODEL: Rule<string> = [
  "a model's id",
  (value): value is string => typeof value === "string" && value.trim() !== "",
];

export const TEMPERATURE: Rule<number> = [
  "from 0 to 2",
  (value): value is number => isAmount(value) && value <= 2,
];

export const TOKENS: Rule<number | TokenLimit> = [
  "a whole number or TokenLimit.MODEL_MAX",
  (value): value is number => value === TokenLimit.MODEL_MAX || whole(1)[1](value),
];

export const REASONING: Rule<Reasoning> = [
  "a Reasoning, such as Reasoning.off()",
  (value) => value instanceof Reasoning,
];

export const RETRY: Rule<RetryPolicy> = [
  "a RetryPolicy, such as RetryPolicy.fixed({ maxAttempts: 3, delay: seconds(1) }), with error classes in any `retryOn`",
  (value): value is RetryPolicy =>
    value instanceof RetryPolicy && !value.retryOn?.some((one) => typeof one === "string"),
];

export const CACHE: Rule<PromptCaching | boolean> = [
  "true, false or a PromptCaching",
  (value) => typeof value === "boolean" || value instanceof PromptCaching,
];

export const PRICE: Rule<ModelPrice> = [
  "{ inputPerMillion, outputPerMillion }",
  (value): value is ModelPrice =>
    [
      fieldOf(value, "inputPerMillion"),
      fieldOf(value, "outputPerMillion"),
      fieldOf(value, "cachedInputPerMillion") ?? 0,
      fieldOf(value, "cacheWritePerMillion") ?? 0,
    ].every(isAmount),
];

export const DURATION: Rule<Duration> = [
  "a duration above 0, such as seconds(30)",
  (value): value is Duration => Number(fieldOf(value, "milliseconds")) > 0,
];

export const SIZE: Rule<ByteSize> = [
  "a size above 0, such as kilobytes(64)",
  (value): value is ByteSize => Number(fieldOf(value, "bytes")) > 0,
];

export const MONEY: Rule<Usd> = [
  "an amount such as usd(0.05)",
  (value): value is Usd => isAmount(fieldOf(value, "usd")),
];

export const VARIABLE: Rule<string | number | boolean> = [
  "a string, a number or a boolean",
  (value): value is string => ["string", "number", "boolean"].includes(typeof value),
];

/** The value is left out of the message: a setting may be read from the environment, beside secrets. */
export function invalid({ part }: Pick<Linked, "part">, key: string, expected: string): AgbossError {
  return new AgbossError("setting.invalid", `\`${key}\` of ${part.className} must be ${expected}.`);
}

export function checked<Value>(
  owner: Pick<Linked, "part">,
  key: string,
  value: unknown,
  [expected, fits]: Rule<Value>,
): Value | undefined {
  if (value === undefined || fits(value)) return value;
  throw invalid(owner, key, expected);
}
