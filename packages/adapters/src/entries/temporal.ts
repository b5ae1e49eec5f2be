import {
  AgbossError,
  type App,
  checkOptionKeys,
  DISPATCHER,
  insideOf,
  invalid,
  provide,
  type Provider,
  type WorkerOptions,
} from "@agboss/runtime";
import { TemporalDispatcher } from "../temporal/dispatcher.js";
import { peer } from "../temporal/errors.js";
import { checkOptions, settingsOf, type TemporalOptions } from "../temporal/settings.js";
import { timeoutsOf } from "../temporal/timeouts.js";
import type { RunningWorker } from "../temporal/worker.js";

export type { WorkerOptions } from "@agboss/runtime";
export type { RunningWorker } from "../temporal/worker.js";
export type {
  TemporalOptions,
  TemporalPayload,
  TemporalPayloadCodec,
  TemporalTls,
} from "../temporal/settings.js";

/**
 * Runs the app's workflows on a Temporal cluster. List it in `providers`, beside a store that every process can reach.
 * It needs the package `@temporalio/client`, and connects at the first call.
 */
export function provideTemporal(options: TemporalOptions): Provider {
  checkOptions(options);
  return provide(DISPATCHER, async (runner) => {
    const settings = settingsOf(options, runner.app.links.root.part.name);
    const { Cluster } = await peer("client", () => import("../temporal/cluster.js"));
    return new TemporalDispatcher(runner, settings, new Cluster(settings, timeoutsOf(runner)));
  });
}

/** Makes this process a worker for the app, until `app.close` drains it. It resolves once the worker is polling. */
export async function startWorker(app: App, options: WorkerOptions = {}): Promise<RunningWorker> {
  checkOptionKeys("startWorker", options, ["maxConcurrentSteps"]);
  const { maxConcurrentSteps = 1 } = options;
  if (!Number.isSafeInteger(maxConcurrentSteps) || maxConcurrentSteps < 1) {
    throw invalid("`maxConcurrentSteps` of startWorker", "a whole number above 0");
  }
  const { dispatcher } = insideOf(app, "startWorker").runner;
  if (dispatcher instanceof TemporalDispatcher) return dispatcher.work(options);
  throw new AgbossError(
    "temporal.not-provided",
    "This app runs its workflows itself, and has no use for a worker. Add provideTemporal(…) to its `providers`.",
  );
}
