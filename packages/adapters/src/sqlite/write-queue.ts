import { setImmediate } from "node:timers";
import type { Steps } from "../sql/steps.js";
import type { Connection } from "./connection.js";
import { isBusy } from "./errors.js";
import { lockDeadline, pauseForLock } from "./patience.js";

interface Write {
  readonly steps: () => Steps<unknown>;
  readonly isOneStatement: boolean;
  readonly deadline: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Makes one transaction, and so one flush to disk, of the writes that come in one turn of the event loop. */
export class WriteQueue {
  /** A flush is scheduled whenever there are any. */
  private waiting: Write[] = [];

  constructor(private readonly connection: Connection) {}

  add<Result>(steps: () => Steps<Result>, isOneStatement: boolean): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.waiting.push({ steps, isOneStatement, deadline: lockDeadline(), resolve, reject }) === 1) {
        setImmediate(this.flush);
      }
    });
  }

  private readonly flush = (): void => {
    this.waiting = this.commit(this.waiting);
    if (this.waiting.length > 0) void pauseForLock().then(this.flush);
  };

  /** Settles the writes in their order, but for those that it gives back to wait for the lock. */
  private commit(writes: readonly Write[]): Write[] {
    try {
      const results = this.perform(writes);
      writes.forEach((write, index) => write.resolve(results[index]));
      return [];
    } catch (error) {
      if (isBusy(error)) {
        const now = performance.now();
        for (const write of writes) if (write.deadline <= now) write.reject(error);
        return writes.filter(({ deadline }) => deadline > now);
      }
      if (writes.length === 1) {
        writes[0]?.reject(error);
        return [];
      }
      // Halving finds the writes that fail, and spares the others. A savepoint would not survive a full disk.
      const middle = writes.length >> 1;
      const blocked = this.commit(writes.slice(0, middle));
      return blocked.length > 0 ? [...blocked, ...writes.slice(middle)] : this.commit(writes.slice(middle));
    }
  }

  private perform(writes: readonly Write[]): unknown[] {
    const { connection } = this;
    const [first] = writes;
    if (writes.length === 1 && first?.isOneStatement) return [connection.writeAlone(first.steps)];
    return connection.writing(() => writes.map(({ steps }) => connection.perform(steps())));
  }
}
