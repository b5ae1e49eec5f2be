import { AgbossError } from "../errors/agboss-error.js";
import { checkOptionKeys } from "../errors/app-errors.js";
import type { Duration } from "../units/units.js";
import type { AnyClass } from "./class.js";

interface RetryOptions {
  /** The first try included. */
  readonly maxAttempts: number;
  /** Only a failure of one of these classes, or caused by one, is tried again. Without it, every failure is. */
  readonly retryOn?: readonly AnyClass<Error>[];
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
    readonly retryOn: readonly AnyClass<Error>[] | undefined,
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
  checkOptionKeys(subject, options, ["maxAttempts", ...delays, ...more, "retryOn"], []);
  const require = (fits: boolean, key: string, expected: string): void => {
    if (!fits) throw new AgbossError("setting.invalid", `\`${key}\` of ${subject} must be ${expected}.`);
  };
  const { maxAttempts, retryOn = [] } = options;
  require(Number.isSafeInteger(maxAttempts) && maxAttempts >= 1, "maxAttempts", "a whole number, 1 or more");
  require(Array.isArray(retryOn) &&
    retryOn.every((one) => typeof one === "function"), "retryOn", "a list of error classes");
  for (const key of delays) {
    const delay = Reflect.get(options, key) as Partial<Duration> | undefined;
    require(Number(delay?.milliseconds) >= 0, key, "a duration, such as seconds(1)");
  }
}
