import type { AgbossError } from "../errors/agboss-error.js";
import { ApplicationStoppingError, IncompatibleVersionError } from "../errors/app-errors.js";
import { load, unknownRun } from "../runs/load.js";
import { endOf, type Rested, resultOf } from "../runs/outcome.js";
import type { Runner } from "../runs/runner.js";
import type { ExecutionRecord, NewExecution } from "../store/records.js";
import { StoreError } from "../store/store-error.js";
import { isWaiting } from "./waiting.js";

/** A caller looks at its run this often at first, and half as often again each time, up to the longest. */
const FIRST_LOOK_MS = 20;
const LONGEST_WAIT_MS = 250;
const { setTimeout, clearTimeout } = globalThis;

interface Follower {
  readonly executionId: string;
  readonly errors: Map<number, AgbossError>;
  wake?: () => void;
}

/** The calls of one app that wait for runs which workers drive. They learn everything from the store. */
export class Followers {
  private readonly waiting = new Set<Follower>();

  constructor(private readonly runner: Runner) {}

  get isEmpty(): boolean {
    return this.waiting.size === 0;
  }

  /** A worker in this process has stored something. Its errors still have their causes. */
  hear(executionId: string, errors: ReadonlyMap<number, AgbossError>): void {
    for (const follower of this.waiting) {
      if (follower.executionId !== executionId) continue;
      for (const [entry, error] of errors) follower.errors.set(entry, error);
      follower.wake?.();
    }
  }

  /** `meanwhile` is called between looks, and may throw to give up. */
  async follow(
    { executionId, threadId: thread }: NewExecution,
    meanwhile: () => Promise<void>,
  ): Promise<Rested> {
    const follower: Follower = { executionId, errors: new Map() };
    this.waiting.add(follower);
    try {
      for (let wait = FIRST_LOOK_MS; ; wait = Math.min(wait * 1.5, LONGEST_WAIT_MS)) {
        const heard = new Promise<void>((resolve) => (follower.wake = resolve));
        const rested = await this.look(follower).catch((error: unknown) => {
          // The store may have closed with the app.
          if (!(this.runner.isStopping && error instanceof StoreError)) throw error;
        });
        if (rested) return rested;
        if (this.runner.isStopping) {
          const message = `The app closed. The run ${executionId} goes on without it.`;
          throw Object.assign(new ApplicationStoppingError(message), { executionId, thread });
        }
        await meanwhile();
        await new Promise<void>((resolve) => {
          const timer = setTimeout(resolve, wait);
          void heard.then(() => {
            clearTimeout(timer);
            resolve();
          });
        });
      }
    } finally {
      this.waiting.delete(follower);
    }
  }

  private async look({ executionId, errors }: Follower): Promise<Rested | undefined> {
    const { app } = this.runner;
    const record = await app.store.executions.find(executionId);
    if (!record) throw unknownRun(executionId);
    if (record.status === "running") return undefined;
    if (record.status !== "paused") return endOf(await this.read(record), record, errors);
    if ((await app.store.pauses.findInboxes([executionId])).length > 0) return undefined;
    // A worker may have taken the inbox since the record was read, so the journal has the last word.
    const state = await this.read(record);
    const isPaused = state.pauses.length > 0 && state.agenda.open.values().every(isWaiting);
    return isPaused && (state.nextDeadline ?? Infinity) > app.now() ? resultOf(state) : undefined;
  }

  /** The workers have done their part by now, so a caller whose code differs must not take the run for undone. */
  private async read(record: ExecutionRecord): ReturnType<typeof load> {
    try {
      return await load(this.runner.app, record);
    } catch (error) {
      if (!(error instanceof IncompatibleVersionError)) throw error;
      const { executionId, threadId: thread, status } = record;
      const advice =
        `Workers with other code have run it, and its status is "${status}". ` +
        "Restart them, or this process, so that both have the same code.";
      throw Object.assign(new IncompatibleVersionError(executionId, error.reason, advice), {
        executionId,
        thread,
      });
    }
  }
}
