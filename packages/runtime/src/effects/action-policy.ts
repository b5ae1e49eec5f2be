import type { StepNode, SucceededEntry, Visit } from "@agboss/core";
import { delayAfter, type RetryPolicy } from "../authoring/retry-policy.js";
import { Attempt } from "../engine/attempt.js";
import { causesOf } from "../engine/error-classes.js";
import { messageOf } from "../errors/agboss-error.js";
import { ActionFailedError, StepTimeoutError } from "../errors/step-errors.js";
import type { ActionPolicy } from "../settings/components.js";
import type { Duration } from "../units/units.js";
import type { ActionStep } from "./action.js";

export function actionFailure(node: string, cause: unknown): ActionFailedError {
  return new ActionFailedError(`The action "${node}" failed: ${messageOf(cause)}`, { cause, node });
}

/** An action whose result does not fit has still acted. Its undo is owed, but cannot run if it reads that result. */
export function misfitOf({ undo, commits, exits }: StepNode): Attempt["failure"] {
  if (!undo && !commits) return undefined;
  const written = exits.flatMap(({ writes }) => writes.flatMap(({ slots }) => slots));
  return { late: undo?.node.reads.some(({ slot }) => written.includes(slot)) ? "unknown" : {} };
}

/** Tries an action by its `timeout` and `retry`. The tries share the effect's key, and only the last is journaled. */
export async function underPolicy(
  attempt: Attempt,
  visit: Visit,
  { timeout, retry }: ActionPolicy,
  action: Pick<ActionStep, "tryOnce">,
): Promise<SucceededEntry> {
  const { run, effect } = attempt;
  const { node } = visit;
  const overdue: Promise<SucceededEntry>[] = [];

  const timed = (): Promise<SucceededEntry> =>
    new Promise((resolve, reject) => {
      const one = new Attempt(run, effect, attempt);
      const stopTimer =
        timeout &&
        run.app.clock.schedule(timeout, () => {
          const reason = new StepTimeoutError(`it timed out after ${timeout.milliseconds / 1000} s`);
          overdue.push(running);
          reject(actionFailure(node.name, reason));
          one.abort(reason);
        });
      attempt.onAbort = (reason) => {
        stopTimer?.();
        one.abort(reason);
      };
      const running = (async () => action.tryOnce(one, visit))();
      void running.catch(() => (attempt.failure ??= one.failure));
      void running.then(resolve, reject).finally(stopTimer);
    });

  for (let tries = 1; ; tries++) {
    try {
      return await timed();
    } catch (error) {
      const isRetried = retry && tries < retry.maxAttempts && isListed(retry, error);
      if (isRetried && (await hasWaited(attempt, delayAfter(retry, tries)))) continue;
      if (overdue.length > 0 && (node.undo ?? node.commits)) {
        attempt.failure = (await lateResult(attempt, overdue)) ?? attempt.failure;
      }
      throw error;
    }
  }
}

function isListed({ retryOn }: RetryPolicy, error: unknown): boolean {
  return (
    !retryOn ||
    causesOf(error).some((cause) =>
      retryOn.some((type) => typeof type === "function" && cause instanceof type),
    )
  );
}

/** Gives false if the attempt is aborted first. */
function hasWaited(attempt: Attempt, delay: Duration): Promise<boolean> | boolean {
  if (attempt.isAborted) return false;
  return new Promise((resolve) => {
    const stopTimer = attempt.run.app.clock.schedule(delay, () => resolve(true));
    attempt.onAbort = () => {
      stopTimer();
      resolve(false);
    };
  });
}

/** A try that timed out may still charge the card. Its undo is owed if it returns, so it is given time to. */
function lateResult(
  attempt: Attempt,
  overdue: readonly Promise<SucceededEntry>[],
): Promise<Attempt["failure"]> {
  const { clock, undoWait } = attempt.run.app;
  return new Promise((resolve) => {
    const stopTimer = clock.schedule(undoWait, () => resolve({ late: "unknown" }));
    attempt.onAbort = stopTimer;
    void Promise.any(overdue)
      .then(
        ({ gave, length, value }) => resolve({ late: { gave, length }, value }),
        () => resolve(undefined),
      )
      .finally(stopTimer);
  });
}
