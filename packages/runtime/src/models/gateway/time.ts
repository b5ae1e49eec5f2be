import type { Awaitable } from "../../authoring/handlers.js";
import type { Clock } from "../../container/infrastructure.js";
import { Abortable } from "../../engine/abortable.js";
import type { Duration } from "../../units/units.js";

/** The app's time. */
export interface Time {
  readonly clock: Clock;
  /** In milliseconds. */
  now(): number;
}

/** Rejects with the signal's reason, and leaves neither a timer nor a listener. */
export async function sleep({ clock }: Time, delay: Duration, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  await new Promise<void>((resolve) => {
    const end = (): void => {
      signal.removeEventListener("abort", stop);
      resolve();
    };
    const stop = (): void => {
      stopTimer();
      end();
    };
    signal.addEventListener("abort", stop);
    const stopTimer = clock.schedule(delay, end);
  });
  signal.throwIfAborted();
}

/** One attempt, which aborts with its call, or after a stretch without progress. */
export class Watchdog extends Abortable {
  private stopTimer: (() => void) | undefined;
  /** When it last heard of progress, if it has since the timer was set. A timer for each token would cost more than the token. */
  private heardAt: number | undefined;
  private reject: ((reason: unknown) => void) | undefined;

  constructor(
    private readonly time: Time,
    private readonly timeout: Duration,
    private readonly silenceError: () => Error,
  ) {
    super();
    this.wait(timeout);
  }

  /** Starts the stretch anew. Returns whether the attempt is still on. */
  progress(): boolean {
    this.heardAt = this.time.now();
    return !!this.stopTimer;
  }

  /** Rejects with the reason as soon as it aborts, whatever the work does. */
  race<Result>(work: Awaitable<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.reject = reject;
      if (this.isAborted) this.reject(this.reason);
      Promise.resolve(work).then(resolve, reject);
    });
  }

  stop(): void {
    this.stopTimer?.();
    this.stopTimer = undefined;
    this.unfollow();
  }

  override abort(reason: unknown): void {
    this.stop();
    this.reject?.(reason);
    super.abort(reason);
  }

  private wait(delay: Duration): void {
    this.heardAt = undefined;
    this.stopTimer = this.time.clock.schedule(delay, () => {
      const { milliseconds: whole } = this.timeout;
      const left = this.heardAt === undefined ? 0 : Math.min(whole, this.heardAt + whole - this.time.now());
      if (left > 0) this.wait({ milliseconds: left });
      else this.abort(this.silenceError());
    });
  }
}
