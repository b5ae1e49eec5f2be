import type { RecoveryFailure } from "../app/result.js";
import { messageOf, warn } from "../errors/agboss-error.js";
import type { ExecutionRecord } from "../store/records.js";
import { asStoreError } from "../store/store-error.js";
import { seconds } from "../units/units.js";
import { contextFor, load } from "./load.js";
import type { Rested } from "./outcome.js";
import type { Runner } from "./runner.js";
import { takeOver } from "./take-over.js";

/** The most runs that are recovered at once. */
const WIDTH = 100;
const SWEEP_INTERVAL = seconds(1);
/** A dispatcher keeps the deadlines and replaces dead workers, so a sweep only finds what a dying caller left untold. */
const DISPATCHED_SWEEP_INTERVAL = seconds(30);
/** A sweep leaves a run that it could not take up, or a store that failed, for this long. */
const BACK_OFF_MS = 60_000;

type Outcome = Rested | RecoveryFailure;

/** Continues the runs that are due and that no process holds. */
export class Recovery {
  /** When the latest sweep ended, well or not, or the first began. Without sweeps, there is no such time. */
  sweptAt: number | undefined;
  private readonly workflows: readonly string[];
  private readonly sweeping = new Set<string>();
  private readonly skippedUntil = new Map<string, number>();
  private quietUntil = 0;
  private isStopped = false;
  private stopTimer: (() => void) | undefined;

  constructor(private readonly runner: Runner) {
    this.workflows = [...new Set([...runner.app.entrances.values()].map(({ workflow }) => workflow.name))];
  }

  /** In the order that the runs began. With `only`, every other run is left alone. */
  async recoverAll(only?: readonly string[]): Promise<Outcome[]> {
    const due: ExecutionRecord[] = [];
    for await (const record of this.due()) {
      if (only?.includes(record.executionId) ?? true) due.push(record);
    }
    const outcomes: (Outcome | undefined)[] = [];
    const queue = due.entries();
    const work = async (): Promise<void> => {
      for (const [index, record] of queue) if (!this.isStopped) outcomes[index] = await this.recover(record);
    };
    await Promise.all(Array.from({ length: Math.min(WIDTH, due.length) }, work));
    return outcomes.filter((outcome) => outcome !== undefined);
  }

  /** A sweep does not wait for the runs that it starts, so a long one holds up no deadline. */
  keepSweeping(): void {
    const { app } = this.runner;
    this.sweptAt ??= app.now();
    void this.runner
      .admit(() => this.sweep())
      .catch((error: unknown) => {
        if (this.isStopped || app.now() < this.quietUntil) return;
        this.quietUntil = app.now() + BACK_OFF_MS;
        warn(`agboss could not look for runs to recover: ${messageOf(error)}`);
      })
      .finally(() => {
        this.sweptAt = app.now();
        const interval = this.runner.dispatcher ? DISPATCHED_SWEEP_INTERVAL : SWEEP_INTERVAL;
        if (!this.isStopped) this.stopTimer = app.clock.schedule(interval, () => this.keepSweeping());
      });
  }

  stop(): void {
    this.isStopped = true;
    this.stopTimer?.();
  }

  private async sweep(): Promise<void> {
    const { runner, sweeping, skippedUntil } = this;
    const now = runner.app.now();
    for (const [id, until] of skippedUntil) if (until <= now) skippedUntil.delete(id);
    for await (const record of this.due()) {
      const { executionId } = record;
      if (sweeping.size >= WIDTH || this.isStopped) return;
      if (runner.dispatcher) {
        await runner.dispatcher.revive(record);
        continue;
      }
      if (sweeping.has(executionId) || skippedUntil.has(executionId)) continue;
      sweeping.add(executionId);
      void runner.admit(async () => {
        const outcome = await this.recover(record);
        sweeping.delete(executionId);
        if (outcome) warnOfUndos(outcome);
        if (outcome?.status !== "skipped" || this.isStopped) return;
        skippedUntil.set(executionId, now + BACK_OFF_MS);
        warn(outcome.error.message);
      });
    }
  }

  private async *due(): AsyncGenerator<ExecutionRecord> {
    const { app } = this.runner;
    const query = { now: app.now(), workflows: this.workflows, limit: WIDTH };
    let cursor: number | undefined;
    do {
      const page = await app.store.executions.listDue({ ...query, cursor });
      yield* page.filter(({ executionId }) => !this.runner.live.has(executionId));
      cursor = page[WIDTH - 1]?.position;
    } while (cursor !== undefined);
  }

  /** Gives nothing if another process was first. */
  private async recover(record: ExecutionRecord): Promise<Outcome | undefined> {
    const { runner } = this;
    let status: RecoveryFailure["status"] = "skipped";
    try {
      const state = await load(runner.app, record);
      if (runner.dispatcher) {
        if (!(await runner.dispatcher.revive(record))) return undefined;
        status = "failed";
        return await runner.dispatcher.follow(record, undefined);
      }
      state.run.executionContext = await contextFor(state.run, undefined);
      const engine = await takeOver(runner, { record, state });
      status = "failed";
      return engine && (await runner.drive(engine, undefined));
    } catch (error) {
      return { executionId: record.executionId, thread: record.threadId, status, error: asStoreError(error) };
    }
  }
}

/** No caller waits for a run that a sweep continues. */
function warnOfUndos(outcome: Outcome): void {
  const { compensations = [] } = "error" in outcome ? outcome.error : outcome;
  const left = compensations.filter(({ status }) => status !== "done").map(({ key }) => `"${key}"`);
  if (left.length > 0) warn(`The run ${outcome.executionId} could not undo ${left.slice(0, 10).join(", ")}.`);
}
