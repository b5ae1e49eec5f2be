import { randomId } from "../random-id.js";
import type { Duration } from "../units/units.js";

/** The longest that one `setTimeout` can wait; beyond it, Node fires at once. */
const MAX_DELAY = 2 ** 31 - 1;

/** The app's time. To replace it, list an `@Injectable()` subclass in the application's `providers`. */
export abstract class Clock {
  abstract now(): Date;

  /** Calls back once, after the delay, unless the function returned is called first. Timeouts and deadlines use it. */
  schedule(delay: Duration, callback: () => void): () => void {
    let timer: NodeJS.Timeout;
    const wait = (left: number): void => {
      timer = left > MAX_DELAY ? setTimeout(wait, MAX_DELAY, left - MAX_DELAY) : setTimeout(callback, left);
    };
    wait(delay.milliseconds);
    return () => {
      clearTimeout(timer);
    };
  }
}

/** Makes every thread and execution id. To replace it, list an `@Injectable()` subclass in the application's `providers`. */
export abstract class IdGenerator {
  abstract next(): string;
}

export class SystemClock extends Clock {
  override now(): Date {
    return new Date();
  }
}

export class UuidGenerator extends IdGenerator {
  override next(): string {
    return randomId();
  }
}
