import { StoreError } from "@agboss/runtime";

/** Counts a database's operations, so that closing can wait for them and refuse new ones. */
export class InFlight {
  private count = 0;
  private onIdle: (() => void) | undefined;
  private closing: Promise<void> | undefined;

  constructor(private readonly subject: string) {}

  async track<Result>(operation: () => Promise<Result>): Promise<Result> {
    if (this.closing) {
      throw new StoreError(
        "store.closed",
        `${this.subject} was closed with its app. Create a new app to use it.`,
      );
    }
    this.count++;
    try {
      return await operation();
    } finally {
      if (--this.count === 0) this.onIdle?.();
    }
  }

  close(release: () => void | Promise<void>): Promise<void> {
    return (this.closing ??= new Promise<void>((resolve) => {
      if (this.count === 0) resolve();
      else this.onIdle = resolve;
    }).then(release));
  }
}
