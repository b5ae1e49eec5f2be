import type { ModelCost } from "../models/model-cost.js";
import type { PromptCaching } from "../models/prompt-caching.js";
import type { ModelProviderHandler } from "../models/provider.js";
import type { RateLimitPolicy } from "../models/rate-limit-policy.js";
import type { Reasoning } from "../models/reasoning.js";
import type { Duration } from "../units/units.js";
import { type AnyClass, erased } from "./class.js";
import type { ComponentDecorator, Dependencies, WithDeps } from "./injection.js";
import type { RetryPolicy } from "./retry-policy.js";

/** Stops calling a model that keeps failing. Each model of a provider has a circuit of its own. */
export interface CircuitBreakerPolicy {
  /** How many calls have to end in a `ModelFailure`, retries spent, within `window`. */
  readonly failureThreshold: number;
  readonly window: Duration;
  /** After this long, one call is let through, and closes the circuit if it succeeds. */
  readonly openFor: Duration;
  /** What takes the calls meanwhile: another model's id, or a listed provider that serves the same model. */
  readonly fallback?: string | AnyClass<ModelProviderHandler>;
}

/** All but `name`, `description`, `serves` and `deps` may be any expression: they are evaluated when the app starts. */
export interface ModelProviderOptions<Deps extends Dependencies = Dependencies> extends WithDeps<Deps> {
  /** It ends in `-model-provider`. */
  readonly name: string;
  readonly description?: string;
  /** The ids of its models. In a string, `*` stands for any text. */
  readonly serves: readonly (string | RegExp)[];
  readonly baseUrl?: string | undefined;
  /** The name of an environment's field or of a variable that, if it is set, replaces `baseUrl`. */
  readonly baseUrlField?: string;
  /** The name of the environment's field or of the variable that holds the key, and never the key. */
  readonly apiKey?: string;
  /** The longest that an attempt may be silent: 2 minutes by default, or 30 seconds without `chat`. */
  readonly timeout?: Duration;
  readonly cost?: ModelCost;
  /** For the calls whose component and workflow set none. */
  readonly reasoning?: Reasoning;
  /** For the calls whose component and workflow set no `cache`. */
  readonly promptCaching?: PromptCaching;
  /** Three attempts by default. */
  readonly retryPolicy?: RetryPolicy;
  readonly rateLimitPolicy?: RateLimitPolicy;
  /** By default, five failed calls in a minute open the circuit for 30 seconds. */
  readonly circuitBreakerPolicy?: CircuitBreakerPolicy;
}

/** A source of models, listed in an application's `providers`. Listing any removes the default ones. */
export const ModelProvider: <const Deps extends Dependencies = []>(
  options: ModelProviderOptions<Deps>,
) => ComponentDecorator<Deps, ModelProviderHandler> = () => erased;
