import type { AbortedEntry } from "@agboss/core";
import { perform } from "../effects/perform.js";
import type { OpenEffect } from "../engine/open-effects.js";
import { type Arrival, failureOf, neverBegun, notNeeded } from "../engine/arrival.js";
import { Attempt } from "../engine/attempt.js";

interface Performance {
  readonly attempt: Attempt;
  /** Gives no outcome if the run has stopped waiting for one. */
  readonly ended: Promise<Arrival | undefined>;
  readonly drop: () => void;
  hasEnded: boolean;
}

/** The effects of one run that this worker has begun, and whose outcomes are not stored yet. */
export class Performances {
  /** The spend of those that were aborted, on its way to the journal. */
  readonly aborted: AbortedEntry[] = [];
  private readonly byKey = new Map<string, Performance>();

  get isEmpty(): boolean {
    return this.byKey.size === 0;
  }

  get keys(): string[] {
    return [...this.byKey.keys()];
  }

  /** The keys of those that have given no outcome yet. */
  get underWay(): string[] {
    return this.keys.filter((key) => !this.byKey.get(key)?.hasEnded);
  }

  has(key: string): boolean {
    return this.byKey.has(key);
  }

  /** One that is asked for again, because its heartbeats were missed, is joined and not begun twice. */
  join(open: OpenEffect, mayHaveBegun: boolean): Promise<Arrival | undefined> {
    const { run, effect } = open;
    const begun = this.byKey.get(effect.key);
    if (begun) return begun.ended;
    const attempt = new Attempt(run, effect);
    const outcome = async (): Promise<Arrival> => {
      // One that may have begun runs again, under its key, to learn what there is to undo.
      if (open.isInterrupted && !mayHaveBegun) return neverBegun(attempt);
      try {
        const { observation } = run;
        const performed = observation
          ? observation.perform(effect, () => perform(attempt))
          : perform(attempt);
        return { entry: await performed, open: attempt };
      } catch (thrown) {
        return failureOf(attempt, thrown);
      }
    };
    let drop!: () => void;
    const ended = new Promise<Arrival | undefined>((resolve) => {
      drop = () => resolve(undefined);
      void outcome().then(resolve);
    });
    const begins = { attempt, ended, drop, hasEnded: false };
    this.byKey.set(effect.key, begins);
    void ended.then(() => (begins.hasEnded = true));
    return ended;
  }

  /** Its outcome is still wanted. */
  interrupt(key: string, reason: unknown): void {
    this.byKey.get(key)?.attempt.abort(reason);
  }

  abort(key: string, reason: unknown): void {
    const { attempt } = this.byKey.get(key) ?? {};
    if (attempt?.spend) this.aborted.push({ type: "aborted", key, spend: attempt.spend });
    attempt?.abort(reason);
    this.forget(key);
  }

  /** The journal has an outcome for it that is not this worker's. A channel may still be waiting for `resume`. */
  overtake(key: string): void {
    if (this.byKey.get(key)?.attempt.effect.kind === "notify") this.forget(key);
    else this.abort(key, notNeeded());
  }

  /** The store has this entry of this worker's after all. */
  confirm({ type, key }: { readonly type: string; readonly key: string }): void {
    if (type !== "aborted") return this.forget(key);
    const index = this.aborted.findIndex((entry) => entry.key === key);
    if (index >= 0) this.aborted.splice(index, 1);
  }

  forget(key: string): void {
    const { attempt, drop } = this.byKey.get(key) ?? {};
    if (attempt?.effect.kind === "notify") attempt.onAbort?.(undefined);
    drop?.();
    this.byKey.delete(key);
  }
}
