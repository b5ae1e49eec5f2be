import type { Assembly } from "../app/assembly.js";
import type { Awaitable } from "../authoring/handlers.js";
import type { Dispatcher } from "../dispatched/dispatcher.js";
import type { Replica } from "../dispatched/replica.js";
import type { EmbeddedEngine } from "../engine/embedded-engine.js";
import { ApplicationStoppingError, WorkflowCancelledError } from "../errors/app-errors.js";
import type { Lease } from "../store/records.js";
import type { Duration } from "../units/units.js";
import { Heartbeat } from "./heartbeat.js";
import { type Rested, resultOf } from "./outcome.js";
import { onAbort } from "./signals.js";

export function cancelledBy(signal: AbortSignal): WorkflowCancelledError {
  return new WorkflowCancelledError(undefined, { cause: signal.reason });
}

/** The calls in progress on one app, and the runs that it holds the leases of. */
export class Runner {
  readonly live = new Map<string, EmbeddedEngine>();
  /** The writes of first entries that are on their way. */
  readonly beginning = new Set<PromiseLike<unknown>>();
  readonly heartbeat: Heartbeat;
  /** With one, no run is driven here. */
  dispatcher: Dispatcher | undefined;
  /** A worker here waits for it before it begins an effect. The testing kit sets it. */
  beforeEffect: ((replica: Replica, key: string) => Promise<void>) | undefined;
  private phase: "open" | "draining" | "halting" | "closed" = "open";
  private readonly watchers = new Map<() => void, string>();
  private calls = 0;
  private callers = 0;
  private leases = 0;
  private onDrained: (() => void) | undefined;

  constructor(readonly app: Assembly) {
    this.heartbeat = new Heartbeat(app, this.live);
  }

  /** Whether the time for draining is up. */
  get isStopping(): boolean {
    return this.phase === "halting" || this.phase === "closed";
  }

  /** Whether a call that began before `close` is still in progress. It may yet need a worker. */
  get hasCallers(): boolean {
    return this.callers > 0;
  }

  /** Runs one call of the app, which `close` waits for. */
  async admit<Result>(call: () => Awaitable<Result>, late?: "whileDraining"): Promise<Result> {
    if (late ? this.phase === "closed" : this.phase !== "open") throw new ApplicationStoppingError();
    this.calls++;
    if (!late) this.callers++;
    try {
      return await call();
    } finally {
      this.calls--;
      if (!late && --this.callers === 0 && this.phase === "draining") this.dispatcher?.drain();
      this.checkDrained();
    }
  }

  noteBeginning(write: PromiseLike<unknown>): void {
    const forget = (): boolean => this.beginning.delete(write);
    this.beginning.add(write);
    write.then(forget, forget);
  }

  /** Calls back when this app begins to drive that run, until the function returned is called. */
  whenDriven(executionId: string, callback: () => void): () => void {
    this.watchers.set(callback, executionId);
    return () => void this.watchers.delete(callback);
  }

  newLease(executionId: string): Lease {
    return { executionId, token: `${this.app.container.builtIns.application.instanceId}:${++this.leases}` };
  }

  /** Drives a run until it finishes or pauses. If it fails, or is stopped short, that error is thrown. */
  async drive(engine: EmbeddedEngine, signal: AbortSignal | undefined): Promise<Rested> {
    const { executionId } = engine.state.run;
    this.live.set(executionId, engine);
    this.heartbeat.start();
    for (const [callback, watched] of this.watchers) if (watched === executionId) callback();
    try {
      if (this.isStopping) halt(engine);
      const { observers } = this.app;
      if (!observers) return await this.attend(engine, signal);
      const observation = (engine.state.run.observation = observers.observe(engine.state));
      return await observation.until(this.attend(engine, signal));
    } finally {
      if (this.live.get(executionId) === engine) this.live.delete(executionId);
      if (this.live.size === 0) this.heartbeat.rest();
      this.checkDrained();
    }
  }

  /** Waits for a live run, on behalf of one more caller. */
  async attend(engine: EmbeddedEngine, signal: AbortSignal | undefined): Promise<Rested> {
    const cancel = (): void => signal && engine.cancel(cancelledBy(signal));
    const stopListening = signal && onAbort(signal, cancel);
    if (signal?.aborted) cancel();
    engine.pump();
    const error = await engine.stopped;
    stopListening?.();
    return resultOf(engine.state, engine.errors, error);
  }

  /** Refuses new work, and halts what is left after the timeout. Returns what stops that timer. */
  closeWithin(timeout: Duration): (() => void) | undefined {
    if (this.phase === "open") this.phase = "draining";
    this.dispatcher?.drain();
    const haltAll = (): void => {
      if (this.phase === "draining") this.phase = "halting";
      for (const engine of this.live.values()) halt(engine);
      this.dispatcher?.halt();
      this.checkDrained();
    };
    if (this.calls > 0 && timeout.milliseconds > 0) return this.app.clock.schedule(timeout, haltAll);
    haltAll();
    return undefined;
  }

  drained(): Promise<void> {
    return new Promise((resolve) => {
      this.onDrained = resolve;
      this.checkDrained();
    });
  }

  /** After the timeout, a call that is stuck outside a run, in a hook say, is not waited for. */
  private checkDrained(): void {
    if (!this.onDrained || this.live.size > 0 || (this.calls > 0 && !this.isStopping)) return;
    this.phase = "closed";
    this.heartbeat.stop();
    this.onDrained();
  }
}

function halt(engine: EmbeddedEngine): void {
  const { app } = engine.state.run;
  const then = app.isStoreShared ? " It is in the store, and `recover` will continue it." : "";
  engine.halt(new ApplicationStoppingError(`The app closed before the run ended.${then}`));
}
