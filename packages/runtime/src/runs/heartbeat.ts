import type { Assembly } from "../app/assembly.js";
import type { Awaitable } from "../authoring/handlers.js";
import { andThen } from "../engine/awaitable.js";
import type { EmbeddedEngine } from "../engine/embedded-engine.js";

/** How soon a live run hears of a cancel or an answer from another process. */
const POLL_MS = 200;

// Leases run on real time, whatever the app's clock or a test's fake timers say.
const { setInterval, clearInterval } = globalThis;

/** Renews the leases of an app's live runs and reads their inboxes, all in one call each. */
export class Heartbeat {
  private timers: NodeJS.Timeout[] | undefined;

  constructor(
    private readonly app: Assembly,
    private readonly live: ReadonlyMap<string, EmbeddedEngine>,
  ) {}

  /** While a run can be reached from outside, the process stays alive for it. */
  start(): void {
    if (!this.app.isStoreShared) return;
    const renewal = Math.min(this.app.store.checkpoints.lease.milliseconds / 3, 60_000);
    this.timers ??= [
      this.every(POLL_MS, (engines) => this.poll(engines)),
      this.every(renewal, (engines) => this.renew(engines)),
    ];
    for (const timer of this.timers) timer.ref();
  }

  rest(): void {
    for (const timer of this.timers ?? []) timer.unref();
  }

  stop(): void {
    for (const timer of this.timers ?? []) clearInterval(timer);
    this.timers = undefined;
  }

  poll(engines: readonly EmbeddedEngine[]): Awaitable<void> {
    const asked = new Map(
      engines.map((engine) => [engine.state.run.executionId, { engine, cancels: engine.writer.cancels }]),
    );
    return andThen(this.app.store.pauses.findInboxes([...asked.keys()]), (inboxes) => {
      for (const inbox of inboxes) {
        const { engine, cancels = 0 } = asked.get(inbox.executionId) ?? {};
        engine?.deliver(inbox, cancels);
        engine?.pump();
      }
    });
  }

  private async renew(engines: readonly EmbeddedEngine[]): Promise<void> {
    const lost = new Set(await this.app.store.checkpoints.renew(engines.map(({ writer }) => writer.lease)));
    for (const engine of engines) if (lost.has(engine.state.run.executionId)) engine.loseLease();
  }

  /** A beat that fails is made up for by the next. If the store stays away, the run's own next commit says so. */
  private every(milliseconds: number, beat: (engines: EmbeddedEngine[]) => Awaitable<void>): NodeJS.Timeout {
    let isBeating = false;
    const tick = async (): Promise<void> => {
      if (isBeating || this.live.size === 0) return;
      isBeating = true;
      try {
        await beat([...this.live.values()]);
      } finally {
        isBeating = false;
      }
    };
    return setInterval(() => void tick().catch(() => undefined), milliseconds);
  }
}
