import { setTimeout as sleep } from "node:timers/promises";
import { isBusy, LOCK_WAIT_SECONDS } from "./errors.js";

/** When an operation that starts now stops waiting for a lock. */
export function lockDeadline(): number {
  return performance.now() + LOCK_WAIT_SECONDS * 1000;
}

/** Uneven, so that two processes do not keep step. */
export function pauseForLock(): Promise<void> {
  return sleep(2 + Math.random() * 18);
}

/** Tries again while another connection holds the lock, and leaves the event loop free in between. */
export async function patiently<Result>(attempt: () => Result): Promise<Result> {
  const deadline = lockDeadline();
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (!isBusy(error) || performance.now() >= deadline) throw error;
    }
    await pauseForLock();
  }
}
