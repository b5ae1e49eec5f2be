import type { Effect } from "../effects/effect.js";
import type { Notice } from "../effects/notice.js";
import type { Cancellation, Failure, Success } from "../effects/outcome.js";
import { LinkedList, type ListLink } from "./linked-list.js";

/** What the interpreter asks of an engine. No call may feed it an outcome before returning. */
export interface EffectPort {
  /** The outcome goes back with its `waiter`. */
  start(effect: Effect, waiter: Fiber): void;
  /** The outcome is no longer wanted. */
  abort(effect: Effect): void;
  /** The effect should stop, but its outcome is still wanted: it tells whether there is something to undo. */
  interrupt(effect: Effect): void;
  /** Where notices go, if anyone reads them. */
  readonly notices?: Notice[] | undefined;
}

/** An effect's success, and where the journal holds it. */
export interface Done {
  readonly entry: number;
  readonly facts: Success;
}

/** Thrown into the task whose effect failed, and on upwards until a handler takes it. */
export class Failed extends Error {
  /** The node that failed; the walk that first sees the failure fills it in. */
  origin: { readonly node: string; readonly component: string; readonly itemIndex?: number } | undefined;

  constructor(
    readonly entry: number,
    readonly facts: Failure | Cancellation,
  ) {
    super("An effect failed.");
  }

  get isCancel(): boolean {
    return this.facts.type === "cancelled";
  }
}

export function isCancel(error: unknown): error is Failed {
  return error instanceof Failed && error.isCancel;
}

/**
 * A strand of decisions. It yields an effect to wait for its outcome, or a group to wait for a member.
 * Generators keep that logic straight-line, yet synchronous: nothing advances but by an outcome.
 */
export type Task<Result> = Generator<Effect | Group<unknown>, Result, Done>;

class Fiber {
  waitsFor: Effect | Group<unknown> | undefined;
  /** A cancel that came during an undo. It fails the next wait that is not for one. */
  deferred: Failed | undefined;
  /** Its place among the members of a group. */
  link: ListLink<Fiber> | undefined;

  constructor(
    readonly task: Task<unknown>,
    readonly onEnd: (result: unknown, fiber: Fiber) => void,
  ) {}
}

export class Scheduler {
  constructor(readonly port: EffectPort) {}

  /** Runs a task up to its first wait. A failure that the task does not catch becomes its result. */
  spawn<Result>(task: Task<Result>, onEnd: (result: Result | Failed, fiber: Fiber) => void): Fiber {
    const fiber = new Fiber(task, onEnd as Fiber["onEnd"]);
    this.resume(fiber);
    return fiber;
  }

  settle(fiber: Fiber, entry: number, outcome: Success | Failure): void {
    this.resume(fiber, outcome.type === "succeeded" ? { entry, facts: outcome } : new Failed(entry, outcome));
  }

  /** Makes whatever the fiber waits for fail with the cancellation. */
  interrupt(fiber: Fiber, cancel: Failed): void {
    if (isShielded(fiber.waitsFor)) {
      fiber.deferred = cancel;
      return;
    }
    this.stopWaiting(fiber);
    this.resume(fiber, cancel);
  }

  /** Ends the fiber where it stands. Its `finally` blocks run, and abort the groups it owns. */
  abort(fiber: Fiber): void {
    this.stopWaiting(fiber);
    fiber.task.return(undefined);
  }

  /** Runs the fiber to its next wait, or its end. A wait for a group is resumed with nothing. */
  resume(fiber: Fiber, outcome?: Done | Failed): void {
    let step: IteratorResult<Effect | Group<unknown>, unknown>;
    try {
      step = outcome instanceof Failed ? fiber.task.throw(outcome) : fiber.task.next(outcome as Done);
    } catch (error) {
      if (!(error instanceof Failed)) throw error;
      step = { done: true, value: error };
    }
    if (step.done) {
      fiber.waitsFor = undefined;
      fiber.onEnd(step.value, fiber);
      return;
    }
    const wait = step.value;
    const { deferred } = fiber;
    if (deferred && !isShielded(wait)) {
      fiber.deferred = undefined;
      this.resume(fiber, deferred);
      return;
    }
    fiber.waitsFor = wait;
    if (wait instanceof Group) wait.waiter = fiber;
    else this.port.start(wait, fiber);
  }

  private stopWaiting(fiber: Fiber): void {
    const wait = fiber.waitsFor;
    fiber.waitsFor = undefined;
    if (wait instanceof Group) wait.waiter = undefined;
    else if (wait) this.port.abort(wait);
  }
}

function isShielded(wait: Fiber["waitsFor"]): boolean {
  return wait instanceof Group && wait.isShielded;
}

/** Tasks that run side by side. Their owner takes the results as they come, and aborts the rest when it leaves. */
export class Group<Result> {
  waiter: Fiber | undefined;
  private readonly running = new LinkedList<Fiber>();
  private readonly ended: (Result | Failed)[] = [];
  private taken = 0;

  /** No cancel interrupts a wait for a shielded group. */
  constructor(
    private readonly scheduler: Scheduler,
    readonly isShielded = false,
  ) {}

  spawn(task: Task<Result>): void {
    const fiber = this.scheduler.spawn(task, this.onEnd);
    if (fiber.waitsFor) fiber.link = this.running.add(fiber);
  }

  /** Whether its owner has to wait for it before the next `take`. */
  get isPending(): boolean {
    return this.taken === this.ended.length;
  }

  /** The next result, in the order of the journal. A member's failure is thrown. */
  take(): Result {
    const { ended } = this;
    // Most often it holds one result, and a pop keeps its storage for the next.
    const result = (ended.length === 1 ? ended.pop() : ended[this.taken++]) as Result | Failed;
    if (this.taken > 0 && this.isPending) this.taken = ended.length = 0;
    if (result instanceof Failed) throw result;
    return result;
  }

  *next(): Task<Result> {
    if (this.isPending) yield this;
    return this.take();
  }

  abort(): void {
    for (let fiber = this.running.oldest; fiber; fiber = this.running.oldest) {
      this.running.remove(fiber.link);
      this.scheduler.abort(fiber);
    }
  }

  /** Passes a cancel on to every member. */
  interrupt({ entry, facts }: Failed): void {
    for (const fiber of this.running.values()) this.scheduler.interrupt(fiber, new Failed(entry, facts));
  }

  /** Adds the result of a task that is no member, and so outlives the group. */
  post(result: Result | Failed): void {
    this.ended.push(result);
    const { waiter } = this;
    this.waiter = undefined;
    if (waiter) this.scheduler.resume(waiter);
  }

  private readonly onEnd = (result: unknown, fiber: Fiber): void => {
    this.running.remove(fiber.link);
    if (fiber.deferred && this.waiter) this.waiter.deferred = fiber.deferred;
    this.post(result as Result | Failed);
  };
}

export type { Fiber };
