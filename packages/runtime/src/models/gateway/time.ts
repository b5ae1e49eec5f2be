import type { Clock } from "../../container/infrastructure.js";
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

/** One attempt's signal, which aborts with its parent, or after a stretch without progress. */
export class Watchdog {
  private readonly controller = new AbortController();
  readonly signal: AbortSignal = this.controller.signal;
  private stopTimer: (() => void) | undefined;

  constructor(
    private readonly time: Time,
    private readonly timeout: Duration,
    private readonly parent: AbortSignal,
    private readonly silenceError: () => Error,
  ) {
    this.stopTimer = time.clock.schedule(timeout, this.expire);
    parent.addEventListener("abort", this.follow);
    if (parent.aborted) this.follow();
  }

  /** Starts the stretch anew. Returns whether the attempt is still on. */
  progress(): boolean {
    if (!this.stopTimer) return false;
    this.stopTimer();
    this.stopTimer = this.time.clock.schedule(this.timeout, this.expire);
    return true;
  }

  /** Rejects with the signal's reason as soon as it aborts, whatever the work does. */
  race<Result>(work: Promise<Result>): Promise<Result> {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(signal.reason as Error);
      if (signal.aborted) abort();
      signal.addEventListener("abort", abort);
      void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    });
  }

  stop(): void {
    this.stopTimer?.();
    this.stopTimer = undefined;
    this.parent.removeEventListener("abort", this.follow);
  }

  private readonly follow = (): void => this.abort(this.parent.reason);

  private readonly expire = (): void => this.abort(this.silenceError());

  private abort(reason: unknown): void {
    this.stop();
    this.controller.abort(reason);
  }
}
