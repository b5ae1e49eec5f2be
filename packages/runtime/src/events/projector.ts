import {
  type Effect,
  type FailedEntry,
  type JournalEntry,
  isReviewed,
  isUndoing,
  known,
  type ModelEffect,
  type PauseEffect,
  type SucceededEntry,
  textOf,
  type Visit,
} from "@agboss/core";
import { askAt } from "../effects/pauses/ask.js";
import type { Clearance } from "../effects/pauses/decision.js";
import { RunState } from "../engine/run-state.js";
import { ownersView } from "../runs/outcome.js";
import { stagesOf } from "../stages/stage-kind.js";
import type { RunEventBody, StepRef } from "./run-event.js";
import { shownOutput, toolFinished, toolStarted } from "./shown.js";

export function refOf({ node, key }: Visit): StepRef {
  return { node: node.name, step: key };
}

/**
 * Works out a run's events from its journal, by an interpreter of its own. So every reader, in any process and at any
 * time, gets the same events in the same order, and nothing has to be queued for one who is slow.
 */
export class Projector {
  readonly state: RunState;
  /** The model calls in flight, by key. */
  readonly calls = new Map<string, ModelEffect>();
  private readonly steps = new Set<string>();
  private readonly pauses = new Set<number>();

  /** It takes a state only for what the run began with, and for its retries. */
  constructor({ run, plan, retries }: RunState) {
    this.state = new RunState({ ...run, journal: run.journal.slice(0, 1) }, plan);
    this.state.retries = retries;
  }

  /** The events of the journal's first entry. */
  begin(workflow: string, start: string): RunEventBody[] {
    return [{ type: "run-started", workflow, start }, ...this.consequences()];
  }

  /** The events of its next. */
  take(entry: JournalEntry): RunEventBody[] {
    const { state } = this;
    const { journal } = state.run;
    const index = journal.push(entry) - 1;
    const open = state.replayEntry(index, false);
    const outcome = entry.type === "kept" ? journal[entry.entry] : entry;
    const events: RunEventBody[] = [];
    for (const { caller, model, inputTokens, outputTokens, costUsd } of "spend" in entry
      ? [entry.spend ?? []].flat()
      : []) {
      events.push({ type: "model-called", caller, model, inputTokens, outputTokens, costUsd });
    }
    if (entry.type === "cancelled") events.push({ type: "run-cancelled" });
    if (entry.type === "retried") events.push({ type: "run-retried" });
    if (open && outcome?.type === "succeeded") events.push(...this.succeeded(open.effect, outcome));
    if (open && outcome?.type === "failed") events.push(...this.failed(open.effect, outcome));
    return events.concat(this.consequences());
  }

  /** Whether only answers and deadlines are waited for. */
  get isPaused(): boolean {
    const { open, pauses } = this.state.agenda;
    return (
      pauses.size > 0 &&
      open.values().every(({ effect }) => effect.kind === "pause" || effect.kind === "timer")
    );
  }

  private *succeeded(effect: Effect, entry: SucceededEntry): Generator<RunEventBody> {
    const { run } = this.state;
    this.calls.delete(effect.key);
    if (effect.kind === "tool") yield toolFinished(run, effect, entry.value as string);
    if (effect.kind === "pause") {
      const { approved, refusal } = (effect.call ? entry.value : {}) as Clearance;
      const undecided = refusal === undefined ? "answered" : "expired";
      yield* this.closePause(effect, approved === undefined ? undecided : approved ? "approved" : "rejected");
    }
    if (!isOfStep(effect)) return;
    const { visit } = effect;
    if (effect.kind === "stage") {
      if (effect.answer && !this.isStillAtWork(visit)) yield* this.release(visit, effect.answer.entry);
    } else if (effect.kind === "step" || (entry.gave !== undefined && !isReviewed(stagesOf(run, visit)))) {
      yield* this.closeStep(visit, entry);
    }
  }

  private isStillAtWork({ key }: Visit): boolean {
    return this.state.agenda.open
      .values()
      .some(({ effect }) =>
        effect.kind === "refuse"
          ? effect.key.startsWith(`${key}!`)
          : isOfStep(effect) && effect.visit.key === key,
      );
  }

  /** The text of an agent under review is held back until its answer has passed. */
  private *release(visit: Visit, answer: number): Generator<RunEventBody> {
    const entry = this.state.run.journal[answer] as SucceededEntry;
    const text = entry.gave === "WorkflowFinishTextDto" ? textOf(entry.value) : undefined;
    if (text) yield { type: "token", ...refOf(visit), call: entry.key, text };
    yield* this.closeStep(visit, entry);
  }

  private *closeStep(visit: Visit, entry: SucceededEntry): Generator<RunEventBody> {
    if (!this.steps.delete(visit.key)) return;
    const output = shownOutput(this.state.run, visit, entry);
    yield { type: "step-finished", ...refOf(visit), output, routes: entry.routes && [...entry.routes] };
  }

  private *failed(effect: Effect, { error: { code, message } }: FailedEntry): Generator<RunEventBody> {
    const error = { code, message };
    this.calls.delete(effect.key);
    if (effect.kind === "pause") yield* this.closePause(effect, "expired");
    if (effect.kind === "notify") yield* this.closePause(effect, "withdrawn");
    if (effect.kind === "refuse") {
      // A step that is refused before it begins, or a launch, has had no event so far.
      const step = effect.key.slice(0, effect.key.lastIndexOf("!"));
      this.steps.delete(step);
      yield { type: "step-failed", node: effect.node, step, error };
    } else if (isOfStep(effect) && this.steps.delete(effect.visit.key)) {
      yield { type: "step-failed", ...refOf(effect.visit), error };
    }
  }

  /** What the interpreter has aborted and asked for. */
  private consequences(): RunEventBody[] {
    const { agenda, run } = this.state;
    const events: RunEventBody[] = [];
    // An action that is interrupted still has an outcome, which says whether it acted. An agent has none.
    const stopped = [
      ...agenda.aborted.splice(0),
      ...agenda.interrupted.splice(0).filter(({ effect }) => effect.kind === "tool"),
    ];
    for (const { effect } of stopped) {
      this.calls.delete(effect.key);
      if (effect.kind === "pause" || effect.kind === "notify") {
        events.push(...this.closePause(effect, "withdrawn"));
      }
      if (isOfStep(effect) && this.steps.delete(effect.visit.key)) {
        events.push({ type: "step-aborted", ...refOf(effect.visit) });
      }
    }
    for (let open = agenda.take(Infinity); open; open = agenda.take(Infinity)) {
      const { effect } = open;
      if (!isOfStep(effect)) continue;
      const { visit } = effect;
      if (!this.steps.has(visit.key) && effect.kind !== "tool") events.push(this.openStep(visit));
      if (effect.kind === "model" && !isReviewed(stagesOf(run, visit))) this.calls.set(effect.key, effect);
      if (effect.kind === "tool") events.push(toolStarted(run, effect));
      if ((effect.kind === "notify" || effect.kind === "pause") && !this.pauses.has(effect.ask)) {
        this.pauses.add(effect.ask);
        const pause = ownersView(askAt(run.journal, effect.ask));
        events.push({ type: "pause-opened", ...refOf(visit), ask: (effect.call ?? visit).key, pause });
      }
    }
    agenda.changedPauses.clear();
    return events;
  }

  private openStep(visit: Visit): RunEventBody {
    const { node, key } = visit;
    this.steps.add(key);
    const kind = known(
      node.kind === "start" || node.kind === "workflow" ? undefined : node.kind,
      "a step's kind",
    );
    return { type: "step-started", ...refOf(visit), kind, isUndo: isUndoing(visit) };
  }

  private *closePause(
    { visit, call, ask }: PauseEffect,
    outcome: Extract<RunEventBody, { type: "pause-closed" }>["outcome"],
  ): Generator<RunEventBody> {
    if (this.pauses.delete(ask)) {
      yield { type: "pause-closed", ...refOf(visit), ask: (call ?? visit).key, outcome };
    }
  }
}

/** A vote and an extract belong to their launch, and a start's stage to its run, though they read a visit. */
function isOfStep(
  effect: Effect,
): effect is Exclude<Effect, { kind: "vote" | "extract" | "timer" | "refuse" }> {
  return (
    "visit" in effect &&
    effect.kind !== "vote" &&
    effect.kind !== "extract" &&
    effect.visit.node.kind !== "start"
  );
}
