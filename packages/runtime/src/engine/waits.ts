import type { PauseEffect, SucceededEntry, TimerEffect } from "@agboss/core";
import { askAt } from "../effects/pauses/ask.js";
import { type Decision, outcomeOf } from "../effects/pauses/decision.js";
import type { OpenEffect } from "./open-effects.js";
import type { RunState } from "./run-state.js";

/** Taken now, so that a test's fake timers cannot hold up a wide launch. */
const { setImmediate } = globalThis;

/** How a wait reports back. */
export interface WaitHost {
  /** `outcome` may throw the effect's failure. */
  settle(open: OpenEffect, outcome: () => SucceededEntry): void;
  /** The store failed. */
  halt(error: unknown): void;
}

/** A live run's timers and pauses. */
export class Waits {
  private readonly decisions = new Map<string, Decision>();
  private readonly listening = new Map<string, OpenEffect>();
  private readonly sending = new Map<string, OpenEffect>();

  constructor(
    private readonly state: RunState,
    private readonly host: WaitHost,
  ) {}

  forTimer(open: OpenEffect, { key, milliseconds }: TimerEffect): void {
    const fire = (): void => this.host.settle(open, () => ({ type: "succeeded", key }));
    // The steps that an undo waits for run again after a crash, so their time begins again too.
    const isFresh = !open.isInherited || key.endsWith("!wait");
    if (milliseconds === 0) setImmediate(fire);
    else this.until(open, fire, isFresh ? milliseconds : undefined);
  }

  /** An answer ends the wait for a channel, whose `send` may itself be waiting for `app.resume`. */
  forChannel(open: OpenEffect, send: () => void): void {
    const pauseId = this.pauseIdOf(open);
    this.sending.set(pauseId, open);
    if (this.decisions.has(pauseId)) this.stopSending(pauseId);
    else send();
  }

  forAnswer(open: OpenEffect): void {
    const pauseId = this.pauseIdOf(open);
    this.sending.delete(pauseId);
    this.listening.set(pauseId, open);
    const decision = this.decisions.get(pauseId);
    if (decision) this.hear(pauseId, decision);
    // An answer may be on its way, so the store says which came first.
    else this.until(open, () => void this.decide(open, { isExpired: true }));
  }

  /** Takes a decision that the store has accepted. */
  hear(pauseId: string, decision: Decision): void {
    const open = this.listening.get(pauseId);
    if (!open) {
      this.decisions.set(pauseId, decision);
      this.stopSending(pauseId);
      return;
    }
    this.listening.delete(pauseId);
    open.onAbort?.(undefined);
    this.host.settle(open, () => outcomeOf(open, open.effect as PauseEffect, decision));
  }

  /** Offers the store a decision of this process's own, and takes the one that stands. */
  async decide(open: OpenEffect, decision: Decision): Promise<void> {
    const { app, executionId } = open.run;
    const pauseId = this.pauseIdOf(open);
    try {
      const standing = await app.store.pauses.decide(executionId, pauseId, decision);
      if (standing) this.hear(pauseId, standing);
    } catch (error) {
      this.host.halt(error);
    }
  }

  private stopSending(pauseId: string): void {
    const open = this.sending.get(pauseId);
    if (!open) return;
    this.sending.delete(pauseId);
    open.onAbort?.(undefined);
    this.host.settle(open, () => ({ type: "succeeded", key: open.effect.key }));
  }

  private until(open: OpenEffect, onDue: () => void, whole?: number): void {
    const { agenda } = this.state;
    const { app } = open.run;
    const left = whole ?? (this.state.dueOf(open) ?? Infinity) - app.now();
    if (left <= 0) {
      onDue();
      return;
    }
    agenda.mark(open, "waiting");
    if (left === Infinity) return;
    open.onAbort = app.clock.schedule({ milliseconds: left }, () => {
      agenda.mark(open, "running");
      onDue();
    });
  }

  private pauseIdOf({ run, effect }: OpenEffect): string {
    return askAt(run.journal, (effect as PauseEffect).ask).pauseId;
  }
}
