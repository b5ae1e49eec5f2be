import { HealthCheckResult } from "../authoring/health.js";
import type { Clock } from "../container/infrastructure.js";
import type { Duration } from "../units/units.js";

const IDENTIFIER = /^[A-Za-z0-9][\w.-]{0,39}$/;

/** Runs one check within its time. It never rejects. */
export function probe(clock: Clock, timeout: Duration, check: () => unknown): Promise<HealthCheckResult> {
  return new Promise((resolve) => {
    const fail = (reason: string): void => resolve(HealthCheckResult.unhealthy({ reason }));
    const stopTimer = clock.schedule(timeout, () =>
      fail(`No answer within ${timeout.milliseconds / 1000} s.`),
    );
    void Promise.resolve()
      .then(check)
      .then((result) => {
        if (result instanceof HealthCheckResult) resolve(result);
        else fail("`check` must return HealthCheckResult.healthy(), .degraded(…) or .unhealthy(…).");
      })
      .catch((thrown: unknown) => fail(`It threw ${kindOf(thrown)}.`))
      .finally(stopTimer);
  });
}

/** A report is often served to anyone who asks, and an error's message may quote an address or a key. */
function kindOf(thrown: unknown): string {
  if (!(thrown instanceof Error)) return "a value that is not an Error";
  const { name, code } = thrown as Error & { code?: unknown };
  const kind = IDENTIFIER.test(name) ? name : "Error";
  return typeof code === "string" && IDENTIFIER.test(code) ? `${kind} (${code})` : kind;
}
