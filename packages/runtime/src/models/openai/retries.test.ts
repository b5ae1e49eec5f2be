import { expect, it } from "vitest";
import type { Failure } from "../http/failure.js";
import { DEFAULT_TIMING, retryDelayMs } from "./retries.js";

const failure: Failure = { kind: "server-error", what: "", retryable: true };

it("backs off with jitter, up to the longest wait and the last attempt", () => {
  expect([1, 2, 3].map((n) => retryDelayMs(failure, n, DEFAULT_TIMING, 0))).toEqual([1000, 2000, undefined]);
  expect(retryDelayMs(failure, 2, DEFAULT_TIMING, 0.5)).toBe(3000);
  expect(retryDelayMs(failure, 8, { ...DEFAULT_TIMING, maxAttempts: 9 }, 0)).toBe(20_000);
});

it("waits as asked, unless that is too long", () => {
  expect(retryDelayMs({ ...failure, retryAfterMs: 20_000 }, 1, DEFAULT_TIMING, 1)).toBe(20_000);
  expect(retryDelayMs({ ...failure, retryAfterMs: 20_001 }, 1, DEFAULT_TIMING, 1)).toBeUndefined();
});
