import type { Effect } from "../../effects/effect.js";
import { only } from "../all.js";
import { type Done, type Failed, type Fiber, Group, type Scheduler, type Task } from "../scheduler.js";

/** An effect that may change the world. It runs in a fiber of its own, so its outcome counts even after an abort. */
export class Flight {
  isOver = false;
  /** Its step has been aborted. */
  isStray = false;
  private readonly fiber: Fiber;
  private readonly listeners: ((result: Done | Failed | undefined) => void)[];

  /** `onEnd` gets `undefined` if the flight is given up. */
  constructor(
    private readonly scheduler: Scheduler,
    readonly effect: Effect,
    onEnd: (result: Done | Failed | undefined) => void,
  ) {
    this.listeners = [onEnd];
    this.fiber = scheduler.spawn(only(effect), (result) => this.end(result));
  }

  /** The step's own wait. If that is aborted, the effect is told to stop. */
  *outcome(): Task<Done> {
    const group = new Group<Done>(this.scheduler);
    this.listeners.push((result) => result && group.post(result));
    try {
      return yield* group.next();
    } finally {
      this.isStray = !this.isOver;
      if (this.isStray) this.scheduler.port.interrupt(this.effect);
    }
  }

  whenOver(listener: () => void): void {
    this.listeners.push(listener);
  }

  giveUp(): void {
    if (this.isOver) return;
    this.scheduler.abort(this.fiber);
    this.end(undefined);
  }

  private end(result: Done | Failed | undefined): void {
    this.isOver = true;
    for (const listener of this.listeners.splice(0)) listener(result);
  }
}
