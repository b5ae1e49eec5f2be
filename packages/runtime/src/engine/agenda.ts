import { type Effect, type EffectPort, type Fiber, known, type Notice, type PauseEffect } from "@agboss/core";
import { OpenEffect, OpenEffects } from "./open-effects.js";
import type { Run } from "./run.js";

/** Takes down what the interpreter asks for. It runs no user code, so the interpreter is never re-entered. */
export class Agenda implements EffectPort {
  /** The entry that the interpreter is taking. */
  position = 0;
  readonly open = new OpenEffects();
  readonly aborted: OpenEffect[] = [];
  readonly interrupted: OpenEffect[] = [];
  readonly notices: Notice[] | undefined;
  /** The effects that keep a pause open, by the entry of its ask. */
  readonly pauses = new Map<number, OpenEffect>();
  /** The asks whose pauses have opened or closed since the last commit. */
  readonly changedPauses = new Set<number>();
  /** The entry of the latest retry. What it has opened again follows from it, whatever first asked for that. */
  private retriedAt = 0;
  private waiting = 0;
  private queue: OpenEffect[] = [];
  private next = 0;

  constructor(private readonly run: Run) {
    this.notices = run.app.observers && [];
  }

  start(effect: Effect, waiter: Fiber): void {
    const open = new OpenEffect(this.run, effect, waiter, this.position);
    this.open.add(open);
    this.queue.push(open);
    if (!isPause(effect)) return;
    this.pauses.set(effect.ask, open);
    this.changedPauses.add(effect.ask);
  }

  abort({ key }: Effect): void {
    const open = known(this.open.get(key), "an open effect");
    this.close(open);
    this.aborted.push(open);
  }

  interrupt({ key }: Effect): void {
    const open = known(this.open.get(key), "an open effect");
    open.isInterrupted = true;
    this.interrupted.push(open);
  }

  /** Returns false if it is closed already. */
  close(open: OpenEffect): boolean {
    const { effect } = open;
    if (!this.open.remove(open)) return false;
    this.mark(open, "running");
    if (isPause(effect)) {
      this.pauses.delete(effect.ask);
      this.changedPauses.add(effect.ask);
    }
    return true;
  }

  mark(open: OpenEffect, state: "running" | "waiting"): void {
    this.waiting += Number(state === "waiting") - Number(open.state === "waiting");
    open.state = state;
  }

  /** Nothing can advance but by an answer or a deadline. */
  get isPaused(): boolean {
    return this.waiting === this.open.size && this.pauses.size > 0;
  }

  /** Takes the next effect to perform, if the journal's first `stored` entries led to it. */
  take(stored: number): OpenEffect | undefined {
    let open = this.queue[this.next];
    while (open && open.state !== "ready") open = this.queue[++this.next];
    if (open && Math.max(open.askedBy, this.retriedAt) >= stored) return undefined;
    if (++this.next >= this.queue.length) {
      // Most often it held one effect, and a pop keeps its storage for the next.
      if (this.queue.length > 1) this.queue = [];
      else this.queue.pop();
      this.next = 0;
    }
    if (open) open.state = "running";
    return open;
  }

  /** Ends a replay. What is open goes on in the order given. */
  inherit(order: (open: OpenEffect) => number): void {
    this.retriedAt = this.run.journal.findLastIndex(({ type }) => type === "retried");
    this.queue = this.open.values().sort((a, b) => order(a) - order(b));
    for (const open of this.queue) open.isInherited = true;
    this.aborted.length = this.interrupted.length = 0;
    this.notices?.splice(0);
    this.changedPauses.clear();
    for (const ask of this.pauses.keys()) this.changedPauses.add(ask);
  }
}

function isPause(effect: Effect): effect is PauseEffect {
  return effect.kind === "pause" || effect.kind === "notify";
}
