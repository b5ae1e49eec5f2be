import type { PauseEffect } from "@agboss/core";
import { askAt } from "../effects/pauses/ask.js";
import { type Decision, outcomeOf } from "../effects/pauses/decision.js";
import type { OpenEffect } from "../engine/open-effects.js";
import { type Arrival, failureOf } from "../engine/arrival.js";
import type { RunState } from "../engine/run-state.js";

export function isWaiting({ effect }: OpenEffect): boolean {
  return effect.kind === "timer" || effect.kind === "pause";
}

/** A replica's open effects that need no user code to settle: timers, pauses, and outcomes kept from before a retry. */
export class Waiting {
  private readonly effects = new Set<OpenEffect>();

  constructor(private readonly state: RunState) {}

  /** The earliest time at which one of them settles by itself. */
  get dueAt(): number | undefined {
    const earliest = this.open().reduce((soonest, open) => Math.min(soonest, this.dueOf(open)), Infinity);
    return earliest === Infinity ? undefined : earliest;
  }

  /** Settles those that can, until none is left that can. `take` may open others. */
  async settle(
    decisions: Map<string, Decision>,
    take: (arrival: Arrival<OpenEffect>) => void,
  ): Promise<void> {
    const { app, executionId } = this.state.run;
    const undecided = new Set<OpenEffect>();
    for (;;) {
      // A stored decision was in time, so it goes before the deadlines.
      for (const open of this.open()) {
        const decision = "ask" in open.effect && decisions.get(this.pauseIdOf(open));
        if (decision) take(this.outcomeOf(open, decision));
      }
      const left = this.open();
      if (left.some((open) => "ask" in open.effect && decisions.has(this.pauseIdOf(open)))) continue;
      const [due] = left
        .filter((open) => this.dueOf(open) <= app.now() && !undecided.has(open))
        .sort((a, b) => this.dueOf(a) - this.dueOf(b));
      if (!due) return;
      const { key, kind } = due.effect;
      const kept = this.state.retries.kept.get(key);
      if (kept !== undefined) take({ entry: { type: "kept", key, entry: kept }, open: due });
      else if (kind === "timer") take({ entry: { type: "succeeded", key }, open: due });
      else {
        // An answer may be on its way, so the store says which came first. It may not have the pause yet.
        const standing = await app.store.pauses.decide(executionId, this.pauseIdOf(due), { isExpired: true });
        if (standing) decisions.set(this.pauseIdOf(due), standing);
        else undecided.add(due);
      }
    }
  }

  /** Takes in what the interpreter has asked for since the last call. */
  open(): OpenEffect[] {
    const { agenda, retries } = this.state;
    for (let open = agenda.take(Infinity); open; open = agenda.take(Infinity)) {
      const { key, kind } = open.effect;
      const isKept = retries.kept.has(key);
      if (isWaiting(open) && !isKept) agenda.mark(open, "waiting");
      if (isWaiting(open) || isKept || kind === "notify") this.effects.add(open);
    }
    for (const open of this.effects) if (agenda.open.get(open.effect.key) !== open) this.effects.delete(open);
    return [...this.effects];
  }

  private dueOf(open: OpenEffect): number {
    const { effect } = open;
    if (this.state.retries.kept.has(effect.key)) return 0;
    // The effect that tells a channel keeps its own time.
    if (effect.kind === "notify") return Infinity;
    return this.state.dueOf(open) ?? (effect.kind === "timer" ? 0 : Infinity);
  }

  /** An answer also ends the wait for a channel. */
  private outcomeOf(open: OpenEffect, decision: Decision): Arrival<OpenEffect> {
    const effect = open.effect as PauseEffect;
    if (effect.kind === "notify") return { entry: { type: "succeeded", key: effect.key }, open };
    try {
      return { entry: outcomeOf(open, effect, decision), open };
    } catch (thrown) {
      return failureOf(open, thrown);
    }
  }

  private pauseIdOf({ run, effect }: OpenEffect): string {
    return askAt(run.journal, (effect as PauseEffect).ask).pauseId;
  }
}
