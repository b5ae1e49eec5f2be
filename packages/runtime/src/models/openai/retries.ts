import type { Failure } from "../http/failure.js";

export interface Timing {
  /** How long an attempt may go without receiving a byte. */
  readonly timeoutMs: number;
  readonly maxAttempts: number;
  readonly initialDelayMs: number;
  readonly maxDelayMs: number;
}

export const DEFAULT_TIMING: Timing = {
  timeoutMs: 120_000,
  maxAttempts: 3,
  initialDelayMs: 1000,
  maxDelayMs: 20_000,
};

/** The wait before the next attempt, or `undefined` if there is to be none. `jitter` is from 0 to 1. */
export function retryDelayMs(
  failure: Failure,
  attempts: number,
  timing: Timing,
  jitter: number,
): number | undefined {
  if (!failure.retryable || attempts >= timing.maxAttempts) return undefined;
  const asked = failure.retryAfterMs;
  if (asked !== undefined) return asked > timing.maxDelayMs ? undefined : asked;
  return Math.min(timing.maxDelayMs, timing.initialDelayMs * 2 ** (attempts - 1) * (1 + jitter));
}
