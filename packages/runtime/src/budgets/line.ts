import { onAbort } from "../runs/signals.js";

/** Lets those who wait for money try for it one at a time, in the order in which they came. */
export class Line {
  /** Each waiter's alarm. */
  private readonly waiters = new Set<{ wake?: () => void }>();
  private changes = 0;

  /** With `pollMs`, the first in line also tries again that often: other processes announce nothing. */
  constructor(private readonly pollMs?: number) {}

  get isEmpty(): boolean {
    return this.waiters.size === 0;
  }

  /** Waits for its turn, and then until `attempt` gives something or throws. Rejects with the signal's reason. */
  async until<Result>(
    attempt: () => Result | undefined | Promise<Result | undefined>,
    signal: AbortSignal,
  ): Promise<Result> {
    signal.throwIfAborted();
    const waiter: { wake?: () => void } = {};
    this.waiters.add(waiter);
    const stopListening = onAbort(signal, () => waiter.wake?.());
    try {
      for (;;) {
        const { changes } = this;
        const isFirst = this.first === waiter;
        const result = isFirst ? await attempt() : undefined;
        if (result !== undefined) return result;
        signal.throwIfAborted();
        if (changes !== this.changes) continue;
        let timer: NodeJS.Timeout | undefined;
        await new Promise<void>((resolve) => {
          waiter.wake = resolve;
          if (isFirst && this.pollMs !== undefined) timer = setTimeout(resolve, this.pollMs);
        });
        clearTimeout(timer);
        signal.throwIfAborted();
      }
    } finally {
      stopListening();
      this.waiters.delete(waiter);
      this.notify();
    }
  }

  /** Something has changed, so the first in line tries again. */
  notify(): void {
    this.changes++;
    this.first?.wake?.();
  }

  private get first(): { wake?: () => void } | undefined {
    return this.waiters.values().next().value;
  }
}
