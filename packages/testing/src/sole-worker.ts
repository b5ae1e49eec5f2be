import { setImmediate, setTimeout } from "node:timers/promises";
import { type Dispatcher, load, type NewExecution, type Replica, type Runner } from "@agboss/runtime";
import type { Engine } from "./clock.js";
import { StartingGate } from "./starting-gate.js";

const FIRST_WAIT_MS = 15;
const LONGEST_WAIT_MS = 200;

/**
 * The worker of a test's app, which has a task queue to itself. So it can tell when the runs have gone as far as they
 * can, and can begin effects in the order that the embedded engine would. It outlasts a restart.
 */
export class SoleWorker implements Engine {
  private readonly runs = new Map<string, Replica | undefined>();
  private runner: Runner | undefined;
  /** The calls to the dispatcher that are on their way, and a count of all news. */
  private calls = 0;
  private changes = 0;

  async serve(runner: Runner, dispatcher: Dispatcher): Promise<void> {
    const gate = new StartingGate(runner);
    this.runner = runner;
    for (const executionId of this.runs.keys()) this.runs.set(executionId, undefined);
    runner.beforeEffect = (replica, key) => {
      this.runs.set(replica.executionId, replica);
      return gate.hold(replica, key);
    };
    this.listenTo(dispatcher);
    await dispatcher.work({});
  }

  async settle(): Promise<void> {
    await setImmediate();
    for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 1.5, LONGEST_WAIT_MS)) {
      if (!this.runner || this.runner.isStopping || (await this.isQuiet(this.runner))) return;
      await setTimeout(wait);
    }
  }

  async nextDeadline(): Promise<{ readonly at: number; readonly wake: () => Promise<void> } | undefined> {
    const { app, dispatcher, isStopping } = this.runner ?? {};
    if (!app || !dispatcher || isStopping) return undefined;
    const deadlines: { at: number; record: NewExecution }[] = [];
    for (const executionId of this.runs.keys()) {
      const record = await app.store.executions.find(executionId);
      if (record?.status !== "running" && record?.status !== "paused") continue;
      // A run that this code cannot replay waits for other code.
      const at = (await load(app, record).catch(() => undefined))?.nextDeadline ?? Infinity;
      deadlines.push({ at, record });
    }
    const at = Math.min(...deadlines.map((deadline) => deadline.at));
    const wake = async (): Promise<void> => {
      for (const due of deadlines) if (due.at === at) await dispatcher.wake(due.record, "other");
    };
    return at === Infinity ? undefined : { at, wake };
  }

  private listenTo(dispatcher: Dispatcher): void {
    const admit = dispatcher.admit.bind(dispatcher);
    const wake = dispatcher.wake.bind(dispatcher);
    const revive = dispatcher.revive.bind(dispatcher);
    dispatcher.admit = (context, signal) => this.count(admit(context, signal));
    dispatcher.wake = (run, news) => this.count(wake(run, news), run);
    dispatcher.revive = (run) => this.count(revive(run), run);
  }

  private count<Result>(call: Promise<Result>, run?: NewExecution): Promise<Result> {
    if (run && !this.runs.has(run.executionId)) this.runs.set(run.executionId, undefined);
    this.calls++;
    return call.finally(() => {
      this.calls--;
      this.changes++;
    });
  }

  /** The engine waits for nothing but effects that wait themselves, and nothing has changed while it was asked. */
  private async isQuiet({ app, dispatcher }: Runner): Promise<boolean> {
    const before = this.fingerprint;
    if (this.calls > 0) return false;
    for (const [executionId, replica] of this.runs) {
      const [inbox] = await app.store.pauses.findInboxes([executionId]);
      const work = await dispatcher?.workOf(executionId);
      if (!work) {
        if (replica?.end) this.runs.delete(executionId);
        continue;
      }
      if (work.isDeciding || (inbox && work.refused === 0)) return false;
      if (work.assigned > (replica?.performances.underWay.length ?? 0)) return false;
    }
    await setImmediate();
    return this.fingerprint === before;
  }

  private get fingerprint(): string {
    const underWay = [...this.runs.values()].flatMap((replica) => replica?.performances.underWay ?? []);
    return JSON.stringify([this.calls, this.changes, underWay]);
  }
}
