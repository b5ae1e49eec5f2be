/** Node runs a timer with a longer delay at once. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

export const DEFAULT_RETENTION_SECONDS = 3600;

/** Timers of any length that do not keep the process alive, and can all be dropped together. */
export class Timers {
  readonly #pending = new Set<NodeJS.Timeout>();

  after(ms: number, action: () => void): void {
    const timer = setTimeout(
      () => {
        this.#pending.delete(timer);
        if (ms > MAX_DELAY_MS) this.after(ms - MAX_DELAY_MS, action);
        else action();
      },
      Math.min(ms, MAX_DELAY_MS),
    );
    this.#pending.add(timer.unref());
  }

  clear(): void {
    for (const timer of this.#pending) clearTimeout(timer);
    this.#pending.clear();
  }
}

/** Whether the promise is fulfilled in time. No timer is left behind. */
export async function within(ms: number, promise: Promise<unknown>): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, ms, false)));
  try {
    return await Promise.race([promise.then(() => true), late]);
  } finally {
    clearTimeout(timer);
  }
}
