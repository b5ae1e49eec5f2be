import { type Effect, type Fiber, LinkedList, type ListLink } from "@agboss/core";
import { Attempt } from "./attempt.js";
import type { Run } from "./run.js";

/** An effect that the interpreter has asked for, and still wants the outcome of. */
export class OpenEffect extends Attempt {
  /** `waiting` is for a deadline or an answer, which a run can do in the store. */
  state: "ready" | "running" | "waiting" = "ready";
  /** It was open when the run was loaded, so an earlier process may have begun it. */
  isInherited = false;
  /** It has been told to stop, and its outcome is still wanted. */
  isInterrupted = false;
  link: ListLink<OpenEffect> | undefined;

  /** `askedBy` is the entry that led to it, which has to be stored before it is performed. */
  constructor(
    run: Run,
    effect: Effect,
    readonly waiter: Fiber,
    readonly askedBy: number,
  ) {
    super(run, effect);
  }
}

/** In the order that they were asked for. Only a replay or an abort looks for one by its key, so the index waits for that. */
export class OpenEffects {
  private readonly list = new LinkedList<OpenEffect>();
  private byKey: Map<string, OpenEffect> | undefined;

  get size(): number {
    return this.list.size;
  }

  add(open: OpenEffect): void {
    open.link = this.list.add(open);
    this.byKey?.set(open.effect.key, open);
  }

  /** Returns false if it is removed already. */
  remove(open: OpenEffect): boolean {
    if (!this.list.remove(open.link)) return false;
    this.byKey?.delete(open.effect.key);
    return true;
  }

  get(key: string): OpenEffect | undefined {
    this.byKey ??= new Map(this.values().map((open) => [open.effect.key, open]));
    return this.byKey.get(key);
  }

  values(): OpenEffect[] {
    return this.list.values();
  }
}
