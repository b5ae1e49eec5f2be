import { AgbossError } from "../errors/agboss-error.js";
import { checkOptionKeys } from "../errors/option-keys.js";

export interface RateLimitOptions {
  readonly maxConcurrentCalls?: number;
  /** In any sixty seconds. A call's tokens are estimated until the provider reports them. */
  readonly perMinute?: { readonly calls?: number; readonly tokens?: number };
}

/** How much one app asks of a provider. Attempts beyond it wait their turn, in the order that they came. */
export class RateLimitPolicy {
  private constructor(
    readonly maxConcurrentCalls: number,
    readonly callsPerMinute: number,
    readonly tokensPerMinute: number,
  ) {}

  static of(options: RateLimitOptions): RateLimitPolicy {
    checkOptionKeys("RateLimitPolicy.of", options, ["maxConcurrentCalls", "perMinute"], ["balancing"]);
    const { maxConcurrentCalls, perMinute = {} } = options;
    checkOptionKeys("`perMinute`", perMinute, ["calls", "tokens"]);
    return new RateLimitPolicy(
      limit("maxConcurrentCalls", maxConcurrentCalls),
      limit("perMinute.calls", perMinute.calls),
      limit("perMinute.tokens", perMinute.tokens),
    );
  }
}

function limit(key: string, value: number | undefined): number {
  if (value === undefined) return Infinity;
  if (Number.isSafeInteger(value) && value >= 1) return value;
  throw new AgbossError(
    "setting.invalid",
    `\`${key}\` of RateLimitPolicy.of must be a whole number, 1 or more.`,
  );
}
