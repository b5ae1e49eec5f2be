import { type Fallback, isVariableName, type ModelProviderPart } from "@agboss/core";
import type { ModelPrice } from "../authoring/model-options.js";
import type { CircuitBreakerPolicy } from "../authoring/model-provider.js";
import { RetryPolicy } from "../authoring/retry-policy.js";
import { checkOptionKeys } from "../errors/option-keys.js";
import { partOf } from "../link/link.js";
import { ModelCost } from "../models/model-cost.js";
import { PromptCaching } from "../models/prompt-caching.js";
import type { ModelConnection, ModelProviderHandler } from "../models/provider.js";
import { RateLimitPolicy } from "../models/rate-limit-policy.js";
import type { Reasoning } from "../models/reasoning.js";
import { type Duration, minutes, seconds } from "../units/units.js";
import { checked, DURATION, fieldOf, invalid, MODEL, PRICE, REASONING, type Rule, whole } from "./rules.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** A provider as an app has it: listed, or standing in for those that are not. */
export interface Provider {
  readonly part: ModelProviderPart;
  readonly options: Readonly<Record<string, unknown>>;
  readonly handler: ModelProviderHandler;
  /** Why no call can be made, if that is known beforehand. */
  readonly lack?: string | undefined;
}

export interface ProviderSettings {
  readonly connection: ModelConnection;
  /** Why no call can be made. An app still starts, since it may never call this provider. */
  readonly lack: string | undefined;
  readonly timeout: Duration;
  readonly prices: ReadonlyMap<string, ModelPrice>;
  readonly reasoning: Reasoning | undefined;
  readonly promptCaching: PromptCaching | undefined;
  readonly retry: RetryPolicy;
  readonly rateLimit: RateLimitPolicy | undefined;
  readonly breaker: CircuitBreakerPolicy;
  readonly fallback: Fallback | undefined;
}

const DEFAULT_BREAKER: CircuitBreakerPolicy = {
  failureThreshold: 5,
  window: minutes(1),
  openFor: seconds(30),
};

const VARIABLE_NAME: Rule<string> = [
  'the name of a variable, such as "ACME_API_KEY", and not its value',
  isVariableName,
];

const HTTP_URL: Rule<string> = [
  "an http or https URL",
  (value): value is string => typeof value === "string" && URL.canParse(value) && /^https?:/i.test(value),
];

const COST: Rule<ModelCost> = [
  "ModelCost.fromResponse() or ModelCost.fromPrices({ [model]: price })",
  (value): value is ModelCost => value instanceof ModelCost && value.prices instanceof Object,
];

const CACHING: Rule<PromptCaching> = ["a PromptCaching", (value) => value instanceof PromptCaching];

const RETRY: Rule<RetryPolicy> = [
  "a RetryPolicy, with ModelFailure values in any `retryOn`",
  (value): value is RetryPolicy =>
    value instanceof RetryPolicy && !value.retryOn?.some((one) => typeof one === "function"),
];

const RATE_LIMIT: Rule<RateLimitPolicy> = [
  "RateLimitPolicy.of(…)",
  (value) => value instanceof RateLimitPolicy,
];

/** An empty variable counts as unset. */
export function variable(env: Environment, name: string | undefined): string | undefined {
  const value = name === undefined ? undefined : env[name];
  return typeof value === "string" && value.trim() !== "" ? value.trim() : undefined;
}

export function providerSettings(provider: Provider, env: Environment): ProviderSettings {
  const { part, options, handler } = provider;
  const setting = <Value>(key: string, rule: Rule<Value>): Value | undefined =>
    checked(provider, key, options[key], rule);
  const ownKey = setting("apiKey", VARIABLE_NAME);
  // A short key can pass for a name, and messages show names.
  if (ownKey !== undefined && !(ownKey in env) && Object.values(env).includes(ownKey)) {
    throw invalid(provider, "apiKey", VARIABLE_NAME[0]);
  }
  const keyName =
    ownKey ?? checked(provider, "defaultApiKey", fieldOf(handler, "defaultApiKey"), VARIABLE_NAME);
  const urlName = setting("baseUrlField", VARIABLE_NAME);
  const baseUrl = setting("baseUrl", HTTP_URL);
  const apiKey = variable(env, keyName);
  const chats = part.purposes.includes("chat");
  const prices = Object.entries(setting("cost", COST)?.prices ?? {});
  for (const [model, price] of prices) {
    if (!PRICE[1](price)) throw invalid(provider, `cost["${model}"]`, PRICE[0]);
  }
  const breaker = breakerOf(provider);
  return {
    connection: {
      provider: part.name,
      baseUrl: variable(env, urlName) ?? baseUrl,
      apiKey,
      settings: {
        apiKey: keyName ?? `\`apiKey\` of ${part.className}`,
        baseUrl: urlName ?? `\`baseUrl\` of ${part.className}`,
      },
    },
    lack:
      provider.lack ??
      (ownKey !== undefined && apiKey === undefined ? `it has no key. Set ${ownKey}.` : undefined),
    timeout: setting("timeout", DURATION) ?? (chats ? minutes(2) : seconds(30)),
    prices: new Map(prices),
    reasoning: setting("reasoning", REASONING),
    promptCaching: setting("promptCaching", CACHING),
    retry:
      setting("retryPolicy", RETRY) ??
      RetryPolicy.exponential({
        maxAttempts: 3,
        initialDelay: seconds(2),
        maxDelay: seconds(chats ? 20 : 10),
      }),
    rateLimit: setting("rateLimitPolicy", RATE_LIMIT),
    breaker,
    fallback: fallbackOf(provider, breaker),
  };
}

function breakerOf(provider: Provider): CircuitBreakerPolicy {
  const { circuitBreakerPolicy: policy = DEFAULT_BREAKER } = provider.options;
  const rules = { failureThreshold: whole(1), window: DURATION, openFor: DURATION };
  checkOptionKeys(`\`circuitBreakerPolicy\` of ${provider.part.className}`, policy, [
    ...Object.keys(rules),
    "fallback",
  ]);
  for (const [key, [expected, fits]] of Object.entries(rules)) {
    if (!fits(fieldOf(policy, key))) throw invalid(provider, `circuitBreakerPolicy.${key}`, expected);
  }
  return policy as CircuitBreakerPolicy;
}

function fallbackOf(provider: Provider, { fallback }: CircuitBreakerPolicy): Fallback | undefined {
  if (fallback === undefined) return undefined;
  if (MODEL[1](fallback)) return { model: fallback };
  const part = partOf(fallback);
  if (part?.kind === "modelProvider") return { provider: part.id };
  throw invalid(provider, "circuitBreakerPolicy.fallback", "a model's id or a @ModelProvider class");
}
