import type { Awaitable } from "../authoring/handlers.js";
import type { Run } from "../engine/run.js";

/**
 * A value as observers and traces may see it: masked by every policy that the run's workflow has, whatever a node
 * excludes. It never throws. Where there is anything to mask by, the result is a copy in plain JSON.
 */
export function maskForTelemetry(
  run: Pick<Run, "app" | "journal" | "memory">,
  value: unknown,
): Awaitable<unknown> {
  const { privacy } = run.app;
  return privacy ? privacy.show(run, value) : value;
}
