import {
  AgbossError,
  type Dispatcher,
  type ExecutionRecord,
  Followers,
  messageOf,
  type NewExecution,
  type News,
  onAbort,
  type Rested,
  restoresContext,
  type Runner,
  type RunningWorker,
  warn,
  type WorkerOptions,
} from "@agboss/runtime";
import type { Cluster } from "./cluster.js";
import { noWorker, peer, unreachable } from "./errors.js";
import type { RunInput } from "./protocol.js";
import type { Settings } from "./settings.js";
import type { TemporalWorker } from "./worker.js";

/** How long it counts that a worker was seen, and how long a call waits for one that may be starting. */
const SEEN_MS = 5000;
const PATIENCE_MS = 5000;
const ASK_AGAIN_MS = 250;
/** A caller who waits for a run gives up after so long without a server or a worker. */
const OUTAGE_MS = 30_000;
const { setTimeout } = globalThis;

/** Hands an app's runs to a Temporal cluster. */
export class TemporalDispatcher implements Dispatcher {
  private readonly followers: Followers;
  private readonly workers = new Set<Promise<TemporalWorker>>();
  private seenAt = -Infinity;
  private asking: Promise<boolean> | undefined;
  private isDraining = false;

  constructor(
    private readonly runner: Runner,
    private readonly settings: Settings,
    private readonly cluster: Cluster,
  ) {
    this.followers = new Followers(runner);
  }

  async admit(executionContext: unknown): Promise<void> {
    const { app } = this.runner;
    if (executionContext !== undefined && !restoresContext(app)) {
      throw new AgbossError(
        "temporal.execution-context",
        "`executionContext` never leaves this process, so a Temporal worker would not have it. " +
          "Give the application a `restoreContext` that makes it from the run's owner and metadata.",
      );
    }
    if (!app.isStoreShared && this.workers.size === 0) {
      throw new AgbossError(
        "temporal.no-store",
        "Workers read runs from the store, and this app keeps them in its own memory. Add providePostgres(…) to `providers`.",
      );
    }
    const until = performance.now() + PATIENCE_MS;
    while (!(await this.hasWorker())) {
      if (performance.now() > until) throw noWorker(this.settings);
      await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
    }
  }

  async wake(run: NewExecution, news: News): Promise<void> {
    const { cluster } = this;
    const input = this.inputOf(run, news === "begun");
    try {
      if (news === "begun") await cluster.start(run.workflow, input);
      else if (news === "answered") await cluster.answer(run.workflow, input);
      else await cluster.wake(run.workflow, input);
    } catch (error) {
      throw stored(run, (then) => unreachable(this.settings, error, then));
    }
  }

  async follow(run: NewExecution, signal: AbortSignal | undefined): Promise<Rested> {
    const cancel = (): void => void this.cancel(run).catch((error: unknown) => warn(messageOf(error)));
    const stopListening = signal && onAbort(signal, cancel);
    if (signal?.aborted) cancel();
    let lastSeen = performance.now();
    try {
      return await this.followers.follow(run.executionId, async () => {
        if (performance.now() - lastSeen < SEEN_MS) return;
        // A server that is restarting holds the run up, and does not fail its caller.
        const missing = await this.hasWorker().then(
          (hasWorker) => (hasWorker ? undefined : noWorker(this.settings)),
          (error: unknown) => error as AgbossError,
        );
        if (!missing) lastSeen = performance.now();
        else if (performance.now() - lastSeen > OUTAGE_MS) {
          throw stored(run, (then) => new AgbossError(missing.code, missing.message + then));
        }
      });
    } finally {
      stopListening?.();
      if (this.isDraining) this.drain();
    }
  }

  async revive(record: ExecutionRecord): Promise<boolean> {
    if (record.status === "paused") {
      await this.wake(record, "other");
      return true;
    }
    return this.cluster.start(record.workflow, this.inputOf(record, false)).catch((error: unknown) => {
      throw unreachable(this.settings, error);
    });
  }

  async work(options: WorkerOptions): Promise<RunningWorker> {
    const { runner, settings, followers } = this;
    const starting = runner.admit(async () => {
      const { TemporalWorker } = await peer("worker", () => import("./worker.js"));
      await this.ping();
      return TemporalWorker.start(runner, settings, followers, options);
    });
    this.workers.add(starting);
    starting.catch(() => this.workers.delete(starting));
    return { stopped: (await starting).stopped };
  }

  async ping(): Promise<void> {
    this.seenAt = -Infinity;
    await this.hasWorker();
  }

  /** A worker here goes on for as long as this app's own callers wait for runs. */
  drain(): void {
    this.isDraining = true;
    if (this.followers.isEmpty) this.eachWorker((worker) => worker.drain());
  }

  halt(): void {
    this.eachWorker((worker) => worker.halt());
  }

  async close(): Promise<void> {
    this.halt();
    await Promise.allSettled([...this.workers].map(async (worker) => (await worker).stopped));
    await this.cluster.close();
  }

  private async cancel(run: NewExecution): Promise<void> {
    if (await this.runner.app.store.pauses.requestCancel(run.executionId)) await this.wake(run, "other");
  }

  /** One question at a time serves every caller. */
  private async hasWorker(): Promise<boolean> {
    if (performance.now() - this.seenAt < SEEN_MS) return true;
    this.asking ??= this.cluster.hasWorker().finally(() => (this.asking = undefined));
    const hasWorker = await this.asking.catch((error: unknown) => {
      throw unreachable(this.settings, error);
    });
    if (hasWorker || this.workers.size > 0) this.seenAt = performance.now();
    return hasWorker || this.workers.size > 0;
  }

  /** The store's lease says how long a dead process keeps its work, on either engine. */
  private inputOf({ executionId }: NewExecution, isClean: boolean): RunInput {
    const { milliseconds } = this.runner.app.store.checkpoints.lease;
    return {
      executionId,
      isClean,
      heartbeatMs: Math.round(Math.min(Math.max(milliseconds, 1000), 3_600_000)),
    };
  }

  private eachWorker(act: (worker: TemporalWorker) => void): void {
    for (const worker of this.workers) worker.then(act, () => undefined);
  }
}

function stored(
  { executionId, threadId: thread }: NewExecution,
  error: (then: string) => AgbossError,
): AgbossError {
  const then = ` The run ${executionId} is in the store, and goes on when a worker can reach it.`;
  return Object.assign(error(then), { executionId, thread });
}
