/** A signal that aborts with its parent, or after a stretch without progress. */
export class Watchdog {
  expired = false;

  readonly #controller = new AbortController();
  readonly #parent: AbortSignal;
  #timer: NodeJS.Timeout;
  #final = false;

  constructor(parent: AbortSignal, timeoutMs: number) {
    this.#parent = parent;
    this.#timer = setTimeout(this.#expire, timeoutMs);
    parent.addEventListener("abort", this.#abort);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  progress(): void {
    this.#timer.refresh();
  }

  /** Sets a last deadline. Only the first call counts. */
  expireIn(milliseconds: number): void {
    if (this.#final) return;
    this.#final = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#expire, milliseconds);
  }

  /** Rejects as soon as the signal aborts, whatever the work does. */
  race<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.signal.addEventListener("abort", () => reject(new Error("aborted")), { once: true });
      work.then(resolve, reject);
    });
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#parent.removeEventListener("abort", this.#abort);
  }

  readonly #abort = (): void => this.#controller.abort();

  readonly #expire = (): void => {
    this.expired = true;
    this.#abort();
  };
}
