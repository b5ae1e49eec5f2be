import {
  Interpreter,
  type JournalEntry,
  known,
  type NewEntry,
  type PauseEffect,
  type Retries,
  retriesOf,
  type StartedEntry,
  type WorkflowPlan,
} from "@agboss/core";
import { askAt } from "../effects/pauses/ask.js";
import { Agenda } from "./agenda.js";
import type { Arrival } from "./arrival.js";
import { checkPause, fitted } from "./compatibility.js";
import type { OpenEffect } from "./open-effects.js";
import type { Run } from "./run.js";

const NO_RETRIES: Retries = { passed: new Set(), kept: new Map(), at: 0 };

/** A run as its journal leaves it: the interpreter, and what that is waiting for. It performs nothing. */
export class RunState {
  readonly agenda: Agenda;
  readonly interpreter: Interpreter;
  retries = NO_RETRIES;
  /** It was taken from the store. */
  isReplayed = false;

  /** It has taken the journal's first entry. */
  constructor(
    readonly run: Run,
    readonly plan: WorkflowPlan,
  ) {
    this.agenda = new Agenda(run);
    this.interpreter = new Interpreter(plan, run.app.planOf, run.journal[0] as StartedEntry, this.agenda);
  }

  /**
   * Takes the rest of the journal. Throws the reason if today's code does not fit it. An outcome that nothing asks
   * for is such a reason, unless `unasked` takes it.
   */
  replay(unasked?: (index: number) => void): void {
    const { run, agenda } = this;
    const { journal } = run;
    this.isReplayed = true;
    this.retries = retriesOf(journal);
    for (let index = 1; index < journal.length; index++) this.replayEntry(index, true, unasked);
    for (const { effect } of agenda.pauses.values()) checkPause(run, effect as PauseEffect);
    run.budget.restore(journal);
    // A stored decision was in time, so it goes before the deadlines; those go before any new work.
    agenda.inherit((open) => (open.effect.kind === "pause" ? 0 : (this.dueOf(open) ?? Number.MAX_VALUE)));
  }

  /** Takes one stored entry, and gives the effect that it is the outcome of. `fits` checks it against today's DTOs. */
  replayEntry(index: number, fits: boolean, unasked?: (index: number) => void): OpenEffect | undefined {
    const { agenda } = this;
    const entry = known(this.run.journal[index], "an entry");
    if (this.retries.passed.has(index)) return undefined;
    agenda.position = index;
    if (entry.type === "cancelled") this.interpreter.accept(index, entry);
    if (entry.type !== "succeeded" && entry.type !== "failed" && entry.type !== "kept") return undefined;
    const open = agenda.open.get(entry.key);
    if (open) {
      agenda.close(open);
      this.feed(open, entry.type === "kept" ? entry.entry : index, fits);
    } else if (unasked) {
      unasked(index);
    } else {
      throw new Error(`it has run "${entry.key}", which the flow no longer comes to at that point`);
    }
    return open;
  }

  /** Journals an outcome and gives it to the interpreter. That of an effect that was aborted comes too late to count. */
  take({ entry, open }: Arrival<OpenEffect>): number | undefined {
    const { agenda, interpreter } = this;
    if (open ? !agenda.close(open) : !interpreter.takesCancel) return undefined;
    const spend = open?.spend;
    if (spend && (entry.type === "succeeded" || entry.type === "failed")) {
      (entry as { spend?: unknown }).spend = spend;
    }
    const index = this.record(entry);
    const outcome = entry.type === "kept" ? entry.entry : index;
    if (entry.type === "cancelled") interpreter.accept(index, entry);
    else if (open) this.feed(open, outcome, entry.type === "kept");
    this.run.observation?.took(open, outcome);
    return index;
  }

  /** Appends an entry, and returns its index. */
  record(entry: NewEntry): number {
    const { journal, app } = this.run;
    (entry as { at?: number }).at = app.now();
    return (this.agenda.position = journal.push(entry as JournalEntry) - 1);
  }

  /** Gives the interpreter the outcome of an effect that has just been closed. */
  private feed({ effect, waiter }: OpenEffect, index: number, isStored: boolean): void {
    const { journal } = this.run;
    const entry = known(journal[index], "an outcome");
    if (entry.type !== "succeeded" && entry.type !== "failed") return;
    this.interpreter.accept(
      index,
      isStored ? (journal[index] = fitted(this.run, effect, entry)) : entry,
      waiter,
    );
  }

  /** When a timer fires, or a pause expires. */
  dueOf({ effect, askedBy }: OpenEffect): number | undefined {
    const { journal } = this.run;
    if (effect.kind === "pause" || effect.kind === "notify") return askAt(journal, effect.ask).expiresAt;
    if (effect.kind !== "timer" || effect.milliseconds === 0) return undefined;
    return (
      Math.max(known(journal[askedBy], "a timer's start").at, this.retries.at) +
      Math.ceil(effect.milliseconds)
    );
  }

  get nextDeadline(): number | undefined {
    const earliest = this.agenda.open
      .values()
      .reduce((soonest, open) => Math.min(soonest, this.dueOf(open) ?? Infinity), Infinity);
    return earliest === Infinity ? undefined : earliest;
  }

  /** Oldest first. */
  get pauses(): PauseEffect[] {
    return [...this.agenda.pauses.values()]
      .map(({ effect }) => effect as PauseEffect)
      .sort((a, b) => a.ask - b.ask);
  }
}
