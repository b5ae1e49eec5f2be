import {
  AgbossError,
  cancelledBy,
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
  sleep,
  warn,
  type WorkerOptions,
  type Workload,
} from "@agboss/runtime";
import type { Cluster } from "./cluster.js";
import { Decisions } from "./decisions.js";
import { noWorker, otherStore, peer, unreachable } from "./errors.js";
import type { RunInput } from "./protocol.js";
import type { Settings } from "./settings.js";
import { timeoutsOf } from "./timeouts.js";
import type { RunningWorker, TemporalWorker } from "./worker.js";

/** How long it counts that a worker was seen, and how long a call waits for one that may be starting. */
const SEEN_MS = 5000;
const PATIENCE_MS = 5000;
const ASK_AGAIN_MS = 250;
/** A caller who waits for a run gives up after so long without a server or a worker. */
const OUTAGE_MS = 30_000;
/** A caller asks after its run's workflow once it has waited this long, and again whenever that time has doubled. */
const SUSPECT_MS = 8000;

/** Hands an app's runs to a Temporal cluster. */
export class TemporalDispatcher implements Dispatcher {
  private readonly followers: Followers;
  private readonly decisions: Decisions;
  private readonly workers = new Set<Promise<TemporalWorker>>();
  private seenAt = -Infinity;
  private asking: Promise<boolean> | undefined;
  private isDraining = false;
  /** Why a worker of this process has stopped. */
  private failure: AgbossError | undefined;

  constructor(
    private readonly runner: Runner,
    private readonly settings: Settings,
    private readonly cluster: Cluster,
  ) {
    this.followers = new Followers(runner);
    this.decisions = new Decisions(cluster);
  }

  async admit(executionContext: unknown, signal?: AbortSignal): Promise<void> {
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
      if (signal?.aborted) throw cancelledBy(signal);
      if (performance.now() > until) throw noWorker(this.settings);
      await sleep(ASK_AGAIN_MS);
    }
  }

  async wake(run: NewExecution, news: News): Promise<void> {
    const { cluster } = this;
    const input = this.inputOf(run, news === "begun");
    this.decisions.expect(run.executionId);
    try {
      if (news === "begun") await cluster.start(run.workflow, input);
      else if (news === "answered") await cluster.answer(run.workflow, input);
      else await cluster.wake(run.workflow, input);
    } catch (error) {
      throw stored(run, this.settings, error);
    }
  }

  async follow(run: NewExecution, signal: AbortSignal | undefined): Promise<Rested> {
    const cancel = (): void => void this.cancel(run).catch((error: unknown) => warn(messageOf(error)));
    const stopListening = signal && onAbort(signal, cancel);
    if (signal?.aborted) cancel();
    try {
      return await this.followers.follow(run, this.watchOver(run));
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
    this.decisions.expect(record.executionId);
    return this.cluster.start(record.workflow, this.inputOf(record, false)).catch((error: unknown) => {
      throw unreachable(this.settings, error);
    });
  }

  workOf(executionId: string): Promise<Workload | undefined> {
    return this.cluster.workOf(executionId).catch((error: unknown) => {
      throw unreachable(this.settings, error);
    });
  }

  async work(options: WorkerOptions): Promise<RunningWorker> {
    const { runner, settings, followers, decisions } = this;
    const starting = runner.admit(async () => {
      const { TemporalWorker } = await peer("worker", () => import("./worker.js"));
      this.failure = undefined;
      await this.ping();
      return TemporalWorker.start(runner, settings, { followers, decisions }, options);
    });
    this.workers.add(starting);
    starting.catch(() => this.workers.delete(starting));
    const { stopped } = await starting;
    stopped.catch((error: unknown) => {
      this.workers.delete(starting);
      this.failure = error as AgbossError;
    });
    const { connection, namespace, taskQueue } = settings;
    return { address: connection.address, namespace, taskQueue, stopped };
  }

  async ping(): Promise<void> {
    if (this.failure) throw this.failure;
    this.seenAt = -Infinity;
    await this.hasWorker();
  }

  /** A worker here goes on for as long as this app's own callers wait for runs. */
  drain(): void {
    this.isDraining = true;
    if (this.followers.isEmpty && !this.runner.hasCallers) this.eachWorker((worker) => worker.drain());
  }

  halt(): void {
    this.eachWorker((worker) => worker.halt());
  }

  async close(): Promise<void> {
    this.halt();
    await Promise.allSettled([...this.workers].map(async (worker) => (await worker).close()));
    await this.cluster.close();
  }

  /** Gives what a caller does between looks at its run. It throws once the wait is in vain, and never holds a look up. */
  private watchOver(run: NewExecution): () => Promise<void> {
    const { settings, cluster } = this;
    const began = performance.now();
    let [lastSeen, patience] = [began, SUSPECT_MS];
    let checking: Promise<unknown> | undefined;
    let fault: AgbossError | undefined;
    const check = async (): Promise<void> => {
      if (!(await this.hasWorker())) throw noWorker(settings);
      lastSeen = performance.now();
      if (lastSeen - began < patience) return;
      patience *= 2;
      const code = await cluster.failureOf(run.executionId).catch(() => undefined);
      if (code === "run.unknown") fault = otherStore(settings, run.executionId);
    };
    // A server that is restarting holds the run up, and does not fail its caller.
    const tolerate = (error: unknown): void => {
      if (performance.now() - lastSeen > OUTAGE_MS) fault = error as AgbossError;
    };
    let checkedAt = began;
    return () => {
      if (fault) return Promise.reject(stored(run, settings, fault));
      if (performance.now() - checkedAt > SEEN_MS) {
        checkedAt = performance.now();
        checking ??= check()
          .catch(tolerate)
          .finally(() => (checking = undefined));
      }
      return Promise.resolve();
    };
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

  private inputOf({ executionId }: NewExecution, isClean: boolean): RunInput {
    return { executionId, isClean, heartbeatMs: timeoutsOf(this.runner).heartbeat };
  }

  private eachWorker(act: (worker: TemporalWorker) => void): void {
    for (const worker of this.workers) worker.then(act, () => undefined);
  }
}

function stored(
  { executionId, threadId: thread }: NewExecution,
  settings: Settings,
  failure: unknown,
): AgbossError {
  const then = ` The run ${executionId} is in the store, and goes on when a worker can reach it.`;
  return Object.assign(unreachable(settings, failure, then), { executionId, thread });
}
