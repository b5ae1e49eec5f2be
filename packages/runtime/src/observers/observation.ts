import {
  type Effect,
  type Execution,
  type JournalEntry,
  isReviewed,
  known,
  type Notice,
  resolve,
  type SucceededEntry,
  type Visit,
} from "@agboss/core";
import type { Attempt } from "../engine/attempt.js";
import type { RunState } from "../engine/run-state.js";
import type { Run } from "../engine/run.js";
import type { AgbossError } from "../errors/agboss-error.js";
import type { Rested } from "../runs/outcome.js";
import { stagesOf } from "../stages/stage-kind.js";
import { Activity, announce, type Audience, type Closing } from "./activity.js";
import { closingOf, STEP_KINDS, stepClosing, workOf } from "./effects.js";
import type { Observers } from "./observers.js";
import { type Fields, Outbox } from "./outbox.js";
import { opensStep, stepKeyOf, visitOf } from "./steps.js";
import { shownInput, shownResult, shownRunInput } from "./values.js";
import { idsOf, startWork } from "./work.js";

/** How one of several workers comes to a run: it begins it, ends its pause, or finds it under way. */
export type Stretch = "new" | "resumed" | "continued";

/**
 * Follows one run while one engine drives it, as a tree of activities. It hears only of what that engine performs, so
 * a replay tells nobody anything.
 */
export class Observation {
  readonly audience: Audience;
  private readonly run: Run;
  private readonly top: Execution;
  private readonly root: Activity;
  /** Of work that another worker began, only this much is known: whether the run has been answered or retried. */
  private hasResumed: boolean;
  private readonly nested = new WeakMap<Execution, Activity>();
  /** By the key of the visit. */
  private readonly steps = new Map<string, Activity>();
  private readonly effects = new Map<Effect, Activity>();

  constructor(
    observers: Observers,
    private readonly state: RunState,
    /** Absent if this process drives the run alone. */
    private readonly stretch?: Stretch,
  ) {
    this.run = state.run;
    this.audience = { observers, outbox: new Outbox(observers, state.run) };
    this.top = { workflow: state.plan.id, startedBy: undefined, input: { kind: "entry", entry: 0 } };
    this.hasResumed = stretch === "resumed" || (stretch === "continued" && state.run.journal.some(resumes));
    const isResumed = stretch ? this.hasResumed : state.isReplayed;
    this.root = this.enter(this.top, isResumed, stretch === "continued", undefined);
    // A fork is new, and begins part of the way through.
    if (stretch === "resumed" || (stretch === "new" && state.isReplayed)) this.takeUp("announced");
    this.readNotices();
  }

  /** Starts whatever the effect is part of, and performs it inside that. */
  perform<Result>(effect: Effect, perform: () => Result): Result {
    if (!("visit" in effect) || this.root.isOver) return perform();
    const { visit } = effect;
    const whole = this.stepOf(effect) ?? this.executionOf(visit.execution);
    const work = workOf(this.run, effect);
    if (!work) return whole.within(perform);
    const own = startWork(this.audience, this.run, visit, work, whole, () => this.effects.delete(effect));
    this.effects.set(effect, own);
    return own.within(perform);
  }

  /** What the attempt's model calls and searches are part of. */
  around({ effect }: Attempt, visit: Visit): Activity | undefined {
    if (this.root.isOver) return undefined;
    return this.effects.get(effect) ?? this.steps.get(visit.key) ?? this.executionOf(visit.execution);
  }

  /** The interpreter has taken an entry: an effect's outcome, or a cancel. */
  took(attempt: Attempt | undefined, entry: number): void {
    const ended = new Set<string>();
    if (attempt) this.settle(attempt, this.run.journal[entry]);
    if (attempt && this.run.journal[entry]?.type === "failed") ended.add(stepKeyOf(attempt.effect));
    for (const { effect } of this.state.agenda.aborted) {
      this.effects.get(effect)?.end({ status: "aborted" });
      const key = stepKeyOf(effect);
      // A judge that fails takes the others with it, and has ended the step by now.
      if (!ended.has(key)) this.stepUnderWay(effect)?.end({ status: "aborted" });
      ended.add(key);
    }
    this.readNotices();
  }

  /** Another worker has stored an entry, and has announced the end of all that it could know of. */
  overheard(settled: Effect | undefined): void {
    const { agenda } = this.state;
    if (settled) {
      this.hasResumed ||= settled.kind === "pause";
      const key = stepKeyOf(settled);
      const step = this.steps.get(key);
      this.effects.get(settled)?.end({ status: settled.kind === "notify" ? "finished" : "aborted" });
      if (step) step.isShared = true;
      if (!this.isAtWork({ key })) step?.leave();
    }
    for (const { effect } of agenda.aborted) this.steps.get(stepKeyOf(effect))?.leave();
    for (const { effect } of agenda.aborted) this.effects.get(effect)?.leave();
    for (const notice of agenda.notices?.splice(0) ?? []) {
      if (notice.kind === "finished" || notice.kind === "left") this.nested.get(notice.execution)?.leave();
    }
  }

  leave(): void {
    this.root.leave();
  }

  /** Ends everything when the run comes to rest, or is stopped short. */
  async until(resting: Promise<Rested>): Promise<Rested> {
    if (this.stretch && this.state.interpreter.end) this.root.leaveParts();
    else if (this.stretch) this.takeUp("continued");
    try {
      const result = await resting;
      this.rest(result);
      return result;
    } catch (thrown) {
      const error = thrown as AgbossError;
      const isHalted = error.code === "app.stopping" || error.code === "run.lease-lost";
      this.root.end({ status: isHalted ? "aborted" : "failed", error, facts: { spend: error.spend } });
      throw thrown;
    }
  }

  private rest(result: Rested): void {
    const { run, top } = this;
    const { spend, finish } = result;
    const { end } = this.state.interpreter;
    if (finish !== undefined && end?.status === "finished") {
      const content = (): Fields => ({
        output: shownResult(run, top, finish, resolve(run.journal, end.output)),
      });
      this.root.end({ status: "finished", facts: { finish, spend }, content });
      return;
    }
    const pauses = result.pauses.map(({ kind, node, tool, expiresAt }) => ({ kind, node, tool, expiresAt }));
    this.root.end({ status: "paused", facts: { spend } }, () =>
      announce(this.audience, "onExecutionPause", { facts: { ...idsOf(run, top), pauses } }),
    );
  }

  private settle({ effect, isAborted }: Attempt, entry: JournalEntry | undefined): void {
    if (entry?.type !== "succeeded" && entry?.type !== "failed") return;
    const own = this.effects.get(effect);
    own?.end(closingOf(this.run, effect, own.opening.kind, entry));
    const step = this.stepUnderWay(effect);
    if (!step) return;
    step.isShared = true;
    if (entry.type === "failed") return step.end({ status: "failed", error: entry.error });
    if (!("visit" in effect)) return;
    const { visit } = effect;
    if (
      effect.kind === "step" ||
      (effect.kind === "model" && entry.gave !== undefined && !isReviewed(stagesOf(this.run, visit)))
    ) {
      step.end(stepClosing(this.run, visit, entry));
    } else if (effect.kind === "stage" && effect.answer && !this.isAtWork(visit)) {
      step.end(stepClosing(this.run, visit, this.run.journal[effect.answer.entry] as SucceededEntry));
    } else if (effect.kind === "tool" && isAborted && !this.isAtWork(visit)) {
      // The agent has an undo, so its tool was waited for.
      step.end({ status: "aborted" });
    }
  }

  private isAtWork({ key }: Pick<Visit, "key">): boolean {
    for (const { effect } of this.state.agenda.open.values()) if (stepKeyOf(effect) === key) return true;
    return false;
  }

  /** The steps and nested workflows that a run has open where it pauses, or goes on. Any worker may have begun them. */
  private takeUp(how: "announced" | "continued"): void {
    for (const { effect } of this.state.agenda.open.values()) {
      const visit = visitOf(effect);
      if (!visit) continue;
      this.executionOf(visit.execution, true, how === "continued");
      if (!opensStep(effect)) this.stepOf(effect, how === "continued");
    }
  }

  /** The step of an effect that has ended. The worker that began its first effect is the only one to know of that. */
  private stepUnderWay(effect: Effect): Activity | undefined {
    return this.stretch && !opensStep(effect) ? this.stepOf(effect) : this.steps.get(stepKeyOf(effect));
  }

  private stepOf(effect: Effect, isContinued = !!this.stretch && !opensStep(effect)): Activity | undefined {
    const visit = visitOf(effect);
    const kind = visit && STEP_KINDS[visit.node.kind];
    if (!kind || stepKeyOf(effect) !== visit.key) return undefined;
    const { key } = visit;
    let step = this.steps.get(key);
    if (!step) {
      const content = (): Fields => ({ input: shownInput(this.run, visit) });
      const work = { kind, facts: {}, content, isContinued };
      step = startWork(this.audience, this.run, visit, work, this.executionOf(visit.execution), () =>
        this.steps.delete(key),
      );
      step.isShared ||= !opensStep(effect);
      this.steps.set(key, step);
    }
    return step;
  }

  /** An undo may come after its workflow has ended, and is then part of the nearest that has not. */
  private executionOf(
    execution: Execution,
    isResumed = true,
    isContinued = isResumed && !!this.stretch,
  ): Activity {
    const { startedBy } = execution;
    if (!startedBy) return this.root;
    const entered = this.nested.get(execution);
    if (entered) return entered.isOver ? this.executionOf(startedBy.execution) : entered;
    const whole = this.executionOf(startedBy.execution, true, isResumed ? isContinued : undefined);
    const activity = this.enter(execution, isContinued ? this.hasResumed : isResumed, isContinued, whole);
    this.nested.set(execution, activity);
    return activity;
  }

  private enter(
    execution: Execution,
    isResumed: boolean,
    isContinued: boolean,
    whole: Activity | undefined,
  ): Activity {
    const ids = idsOf(this.run, execution);
    const content = (): Fields => ({ input: whole ? undefined : shownRunInput(this.run, execution) });
    const activity = new Activity(
      this.audience,
      { kind: "Execution", facts: { ...ids, isResumed }, content, isContinued },
      whole,
    );
    if (isResumed && !isContinued) announce(this.audience, "onExecutionResume", { facts: ids });
    return activity;
  }

  private readNotices(): void {
    for (const notice of this.state.agenda.notices?.splice(0) ?? []) {
      if (notice.kind === "entered") {
        this.executionOf(notice.execution, false);
      } else if (notice.kind === "finished" || notice.kind === "left") {
        if (this.stretch) this.executionOf(notice.execution);
        this.nested.get(notice.execution)?.end(this.closingOf(notice));
      } else {
        const { kind, execution, key, ...facts } = notice;
        const hook = kind === "quorum" ? "onQuorumDecided" : "onLaunchItemsTruncated";
        announce(this.audience, hook, { facts: { ...idsOf(this.run, execution), step: key, ...facts } });
      }
    }
  }

  private closingOf(notice: Extract<Notice, { kind: "finished" | "left" }>): Closing {
    const { run } = this;
    if (notice.kind === "finished") {
      const { execution, finish, output } = notice;
      const content = (): Fields => ({
        output: shownResult(run, execution, finish, resolve(run.journal, output)),
      });
      return { status: "finished", facts: { finish }, content };
    }
    const entry = notice.failure === undefined ? undefined : known(run.journal[notice.failure], "a failure");
    return entry?.type === "failed" ? { status: "failed", error: entry.error } : { status: "aborted" };
  }
}

function resumes(entry: JournalEntry): boolean {
  return entry.type === "retried" || ("key" in entry && entry.key.endsWith("!answer"));
}
