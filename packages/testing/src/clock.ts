import { setImmediate } from "node:timers/promises";
import { Clock, type Duration } from "@agboss/runtime";
import { misuse } from "./misuse.js";

/** The app's `Clock` in a test. It stands still at 2030-01-01T00:00:00Z until it is moved. */
export interface TestClock extends Clock {
  /** Lets time pass. Timeouts and deadlines fire in order, and runs go on as far as they can after each. */
  advance(duration: Duration): Promise<void>;
  /** Changes what `now()` gives. Timers keep the time that they have left, as real ones do. */
  set(time: Date | string): void;
}

interface Timer {
  readonly due: number;
  readonly callback: () => void;
}

/** The engine that an app's runs are on. One outside this process keeps their deadlines itself. */
export interface Engine {
  /** Resolves when the runs have gone as far as they can. */
  settle(): Promise<void>;
  nextDeadline(): Promise<{ readonly at: number; readonly wake: () => Promise<void> } | undefined>;
}

export class ManualClock extends Clock implements TestClock {
  engine: Engine | undefined;
  #epoch = Date.UTC(2030, 0, 1);
  #elapsed = 0;
  readonly #timers = new Set<Timer>();

  override now(): Date {
    return new Date(this.#epoch + this.#elapsed);
  }

  override schedule(delay: Duration, callback: () => void): () => void {
    const timer = { due: this.#elapsed + delay.milliseconds, callback };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  set(time: Date | string): void {
    const at = new Date(time).getTime();
    if (Number.isNaN(at)) throw misuse("clock.set takes a Date or an ISO 8601 string.");
    this.#epoch = at - this.#elapsed;
  }

  async advance({ milliseconds }: Duration): Promise<void> {
    if (!(milliseconds >= 0)) throw misuse("clock.advance takes a duration, such as seconds(30).");
    const end = this.#elapsed + milliseconds;
    let wokenFor: number | undefined;
    for (;;) {
      await (this.engine?.settle() ?? setImmediate());
      const deadline = await this.engine?.nextDeadline();
      // One that outlasts its wake-up belongs to a run that cannot go on.
      const due = deadline && deadline.at !== wokenFor ? deadline.at - this.#epoch : Infinity;
      if (this.fireNext(Math.min(due, end))) continue;
      if (!deadline || due > end) break;
      this.#elapsed = Math.max(this.#elapsed, due);
      wokenFor = deadline.at;
      await deadline.wake();
    }
    this.#elapsed = Math.max(this.#elapsed, end);
  }

  /** Jumps to the earliest timer that is due by then, and returns whether there was one. */
  fireNext(by = Infinity): boolean {
    let next: Timer | undefined;
    for (const timer of this.#timers) {
      if (timer.due <= by && timer.due < (next?.due ?? Infinity)) next = timer;
    }
    if (!next) return false;
    this.#timers.delete(next);
    this.#elapsed = Math.max(this.#elapsed, next.due);
    next.callback();
    return true;
  }
}
