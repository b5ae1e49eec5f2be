import { AgbossError } from "../errors/agboss-error.js";
import { checkOptionKeys } from "../errors/option-keys.js";
import { ModelFailure } from "../models/model-errors.js";
import type { Duration } from "../units/units.js";
import type { AnyClass } from "./class.js";

interface RetryOptions {
  /** The first try included. */
  readonly maxAttempts: number;
  /**
   * What is tried again; by default, all of it. An action lists error classes, which also match a failure's causes. A
   * model provider lists `ModelFailure` values.
   */
  readonly retryOn?: readonly AnyClass<Error>[] | readonly ModelFailure[];
}

interface FixedOptions extends RetryOptions {
  readonly delay: Duration;
}

interface ExponentialOptions extends RetryOptions {
  readonly initialDelay: Duration;
  readonly maxDelay: Duration;
  /** Waits for between half and all of each delay, so that runs do not retry in step. On by default. */
  readonly jitter?: boolean;
}

/** How often, and after how long, a failure is tried again. */
export class RetryPolicy {
  private constructor(
    readonly maxAttempts: number,
    readonly retryOn: readonly (AnyClass<Error> | ModelFailure)[] | undefined,
    readonly initialDelay: Duration,
    readonly maxDelay: Duration,
    readonly jitter: boolean,
  ) {}

  static none(): RetryPolicy {
    return RetryPolicy.fixed({ maxAttempts: 1, delay: { milliseconds: 0 } });
  }

  static fixed(options: FixedOptions): RetryPolicy {
    check("fixed", options, ["delay"]);
    return new RetryPolicy(options.maxAttempts, options.retryOn, options.delay, options.delay, false);
  }

  /** The delay doubles after each try. */
  static exponential(options: ExponentialOptions): RetryPolicy {
    check("exponential", options, ["initialDelay", "maxDelay"], ["jitter"]);
    const { maxAttempts, retryOn, initialDelay, maxDelay, jitter = true } = options;
    return new RetryPolicy(maxAttempts, retryOn, initialDelay, maxDelay, jitter);
  }
}

/** How long to wait after that many failed tries. */
export function delayAfter({ initialDelay, maxDelay, jitter }: RetryPolicy, failures: number): Duration {
  const full = Math.min(initialDelay.milliseconds * 2 ** Math.min(failures - 1, 50), maxDelay.milliseconds);
  return { milliseconds: jitter ? full * (0.5 + Math.random() / 2) : full };
}

function check(
  kind: string,
  options: RetryOptions,
  delays: readonly string[],
  more: readonly string[] = [],
): void {
  const subject = `RetryPolicy.${kind}`;
  checkOptionKeys(subject, options, ["maxAttempts", ...delays, ...more, "retryOn"]);
  const require = (fits: boolean, key: string, expected: string): void => {
    if (!fits) throw new AgbossError("setting.invalid", `\`${key}\` of ${subject} must be ${expected}.`);
  };
  const { maxAttempts, retryOn = [] } = options;
  require(Number.isSafeInteger(maxAttempts) && maxAttempts >= 1, "maxAttempts", "a whole number, 1 or more");
  const isListable = (one: unknown): boolean =>
    typeof one === "function" || Object.values<unknown>(ModelFailure).includes(one);
  const isList = Array.isArray(retryOn) && retryOn.every(isListable);
  require(isList, "retryOn", "a list of error classes or of ModelFailure values");
  for (const key of delays) {
    const delay = Reflect.get(options, key) as Partial<Duration> | undefined;
    require(Number(delay?.milliseconds) >= 0, key, "a duration, such as seconds(1)");
  }
}
