import type { Effect } from "../effects/effect.js";
import type { Cancellation, ErrorClasses, Failure, Success } from "../effects/outcome.js";

/** What the interpreter asks of an engine. Neither call may feed it an outcome before returning. */
export interface EffectPort {
  start(effect: Effect): void;
  /** The outcome is no longer wanted. */
  abort(effect: Effect): void;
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
    readonly classes: ErrorClasses,
  ) {
    super("An effect failed.");
  }
}

/**
 * A strand of decisions. It yields an effect to wait for its outcome, or a group to wait for a member.
 * Generators keep that logic straight-line, yet synchronous: nothing advances but by an outcome.
 */
export type Task<Result> = Generator<Effect | Group<unknown>, Result, Done>;

class Fiber {
  waitsFor: Effect | Group<unknown> | undefined;

  constructor(
    readonly task: Task<unknown>,
    readonly onEnd: (fiber: Fiber, result: unknown) => void,
  ) {}
}

export class Scheduler {
  private readonly waiting = new Map<string, Fiber>();

  constructor(private readonly port: EffectPort) {}

  /** Runs a task up to its first wait. The task must catch its own failures. */
  spawn<Result>(task: Task<Result>, onEnd: (fiber: Fiber, result: Result) => void): Fiber {
    const fiber = new Fiber(task, onEnd as Fiber["onEnd"]);
    this.advance(fiber, task.next());
    return fiber;
  }

  /** Returns whether anything was waiting for the outcome. */
  settle(entry: number, outcome: Success | Failure): boolean {
    const fiber = this.waiting.get(outcome.key);
    if (!fiber) return false;
    this.waiting.delete(outcome.key);
    this.advance(
      fiber,
      outcome.type === "succeeded"
        ? fiber.task.next({ entry, facts: outcome })
        : fiber.task.throw(new Failed(entry, outcome.classes)),
    );
    return true;
  }

  /** Makes whatever the fiber waits for fail with the cancellation. */
  interrupt(fiber: Fiber, entry: number, cancellation: Cancellation): void {
    this.stopWaiting(fiber);
    this.advance(fiber, fiber.task.throw(new Failed(entry, cancellation.classes)));
  }

  /** Ends the fiber where it stands. Its `finally` blocks run, and abort the groups it owns. */
  abort(fiber: Fiber): void {
    this.stopWaiting(fiber);
    fiber.task.return(undefined);
  }

  wake(fiber: Fiber): void {
    this.advance(fiber, fiber.task.next());
  }

  private advance(fiber: Fiber, step: IteratorResult<Effect | Group<unknown>, unknown>): void {
    if (step.done) {
      fiber.waitsFor = undefined;
      fiber.onEnd(fiber, step.value);
      return;
    }
    const wait = step.value;
    fiber.waitsFor = wait;
    if (wait instanceof Group) {
      wait.waiter = fiber;
    } else {
      this.waiting.set(wait.key, fiber);
      this.port.start(wait);
    }
  }

  private stopWaiting(fiber: Fiber): void {
    const wait = fiber.waitsFor;
    fiber.waitsFor = undefined;
    if (wait instanceof Group) {
      wait.waiter = undefined;
    } else if (wait) {
      this.waiting.delete(wait.key);
      this.port.abort(wait);
    }
  }
}

/** Tasks that run side by side. Their owner takes the results as they come, and aborts the rest when it leaves. */
export class Group<Result> {
  waiter: Fiber | undefined;
  private readonly running = new Set<Fiber>();
  private readonly ended: Result[] = [];
  private taken = 0;

  constructor(private readonly scheduler: Scheduler) {}

  spawn(task: Task<Result>): void {
    const fiber = this.scheduler.spawn(task, this.onEnd);
    if (fiber.waitsFor) this.running.add(fiber);
  }

  /** The next result, in the order of the journal. */
  *next(): Task<Result> {
    if (this.taken === this.ended.length) yield this;
    return this.ended[this.taken++] as Result;
  }

  abort(): void {
    for (const fiber of this.running) this.scheduler.abort(fiber);
    this.running.clear();
  }

  private readonly onEnd = (fiber: Fiber, result: unknown): void => {
    this.running.delete(fiber);
    this.ended.push(result as Result);
    const { waiter } = this;
    this.waiter = undefined;
    if (waiter) this.scheduler.wake(waiter);
  };
}

/** Turns a task's failure into its result, as a member of a group needs. */
export function* caught<Result>(task: Task<Result>): Task<Result | Failed> {
  try {
    return yield* task;
  } catch (error) {
    if (error instanceof Failed) return error;
    throw error;
  }
}

export type { Fiber };
