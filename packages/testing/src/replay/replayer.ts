import {
  type ComponentId,
  type FailedEntry,
  JOURNAL_FORMAT,
  type JournalEntry,
  type OutcomeEntry,
} from "@agboss/core";
import { AgbossError, type Assembly, messageOf } from "@agboss/runtime";
import {
  begunBy,
  endOf,
  entryOf,
  fitted,
  Forms,
  makeRun,
  type OpenEffect,
  promptOf,
  readStartInput,
  readValues,
  type RecordedStep,
  type Recording,
  revive,
  RunState,
  stepOf,
} from "@agboss/runtime/recordings";
import type { ManualClock } from "../clock.js";
import { Comparer } from "./comparer.js";
import { endDifference, endText, misfitOf, outcomeDifference } from "./differences.js";
import { coderOf, isCircumstantial, performed } from "./live.js";

export interface ReplaySettings {
  /** How messages refer to the recording. */
  readonly name: string;
  readonly clock: ManualClock;
  /** The components whose outcomes are taken from the recording. */
  readonly recorded: ReadonlySet<ComponentId>;
  readonly comparesPrompts: boolean;
  readonly executionContext: unknown;
}

/** Feeds a recording to today's interpreter, one step at a time. It has no engine, and stores nothing. */
export class Replayer {
  private readonly comparer: Comparer;
  private readonly state: RunState;
  /** The keys of all that the recorded run asked for. */
  private readonly keys: ReadonlySet<string>;

  constructor(
    private readonly app: Assembly,
    private readonly recording: Recording,
    private readonly settings: ReplaySettings,
  ) {
    const { run, steps, unanswered, standIns } = recording;
    this.comparer = new Comparer(standIns, new Forms(app.links));
    this.comparer.note(Object.values(run), "recording");
    this.keys = new Set([...unanswered, ...steps.flatMap((step) => ("key" in step ? [step.key] : []))]);
    this.state = this.begin();
  }

  /** Throws at the first difference. Gives the run as it stands at the recording's end. */
  async replay(): Promise<RunState> {
    const { state, recording } = this;
    const { journal } = state.run;
    for (const [index, step] of recording.steps.entries()) {
      this.refuseNewSteps(index);
      const entry =
        step.type === "cancelled" ? this.recordedEntry(step, undefined) : await this.entryFor(step, index);
      state.replayEntry(journal.push(entry) - 1, false);
    }
    this.refuseNewSteps(recording.steps.length);
    this.check("its end", endDifference(this.comparer, recording.end, endOf(state)));
    return state;
  }

  private begin(): RunState {
    const { app, settings } = this;
    const {
      executionId,
      thread: threadId,
      tenantId,
      owner,
      workflow,
      start,
      input,
      ...run
    } = this.recording.run;
    const where = `its start, "${start}"`;
    const entrance = [...app.entrances.values()].find(
      (one) => one.workflow.name === workflow && one.node === start,
    );
    if (!entrance) throw this.failure(where, [`this app has no workflow "${workflow}" that starts there`]);
    const at = Date.parse(run.startedAt);
    let first: JournalEntry;
    try {
      first = {
        ...{ type: "started", format: JOURNAL_FORMAT, at, workflow, version: run.version, start },
        ...{ maxSteps: app.settings.maxSteps, undoWaitMs: app.undoWait.milliseconds, forkedAt: run.forkedAt },
        ...readStartInput(entrance.start, input, app.validators, "lenient"),
        ...readValues(app, run, "lenient"),
      };
    } catch (error) {
      throw this.failure(where, ["the recorded input no longer fits", messageOf(error)]);
    }
    const made = makeRun(app, { executionId, threadId, tenantId, owner, workflow, startedAt: at }, [first]);
    made.executionContext = settings.executionContext;
    return new RunState(made, app.planOf(entrance.workflow.id));
  }

  /** A timer that the recording lacks never fires, and so changes nothing. */
  private refuseNewSteps(index: number): void {
    const novel = begunBy(this.state).find(
      ({ effect }) => effect.kind !== "timer" && !this.keys.has(effect.key),
    );
    if (!novel) return;
    const { steps, end } = this.recording;
    const next = steps[index];
    const recorded = !next ? endText(end) : "key" in next ? `goes on with "${next.key}"` : "is cancelled";
    throw this.failure(`step ${index + 1}, "${novel.effect.key}"`, [
      "it is new: today's code comes to it, and the recorded run did not",
      `recorded: ${recorded}`,
      `today:    ${endText(endOf(this.state))}`,
    ]);
  }

  private async entryFor(
    step: RecordedStep & { readonly key: string },
    index: number,
  ): Promise<OutcomeEntry> {
    const { state, comparer, settings } = this;
    const where = `step ${index + 1}, "${step.key}"`;
    const open = state.agenda.open.get(step.key);
    if (!open) {
      throw this.failure(where, [
        "it is missing: the recorded run came to it, and today's code does not",
        `recorded: goes on with "${step.key}"`,
        `today:    ${endText(endOf(state))}`,
      ]);
    }
    if (settings.comparesPrompts) this.check(where, this.promptDifference(open));

    const coder = coderOf(open);
    const isLive = coder !== undefined && !settings.recorded.has(coder) && !isCircumstantial(open, step);
    let today: OutcomeEntry | undefined;
    if (isLive || open.effect.kind === "refuse") {
      settings.clock.set(new Date(state.run.journal[open.askedBy]?.at ?? step.at));
      const { entry, error } = await performed(open, settings.clock);
      const lines = outcomeDifference(comparer, open, step, stepOf(entry));
      if (lines.length > 0) throw this.failure(where, [...lines, ...this.adviceOn(open, coder)], error);
      today = entry;
    } else {
      this.check(where, misfitOf(comparer, open, step));
    }
    comparer.note(Object.values(step), today ? "code" : "recording");

    // The run goes on from the recorded value, which has the stand-ins that later steps have.
    const entry = this.recordedEntry(step, open);
    if (entry.type === "cancelled") return entry;
    try {
      const classes = today?.type === "failed" && { classes: today.classes };
      return fitted(state.run, open.effect, { ...entry, ...classes });
    } catch (error) {
      throw this.failure(where, ["the recorded answer no longer fits", messageOf(error)]);
    }
  }

  /** A failure has the classes that today's handlers would know its error by. */
  private recordedEntry(step: RecordedStep, open: OpenEffect | undefined): OutcomeEntry {
    const entry = entryOf(this.state.run, step, open?.effect);
    if (entry.type === "succeeded") return entry;
    const [recorded = [], ...causes]: FailedEntry["classes"] = entry.classes;
    const [today = []] = this.app.errors.classesOf(revive(entry.error));
    const own = [...recorded.filter((name) => !today.includes(name)), ...today];
    return { ...entry, classes: [own, ...causes] };
  }

  private promptDifference({ effect }: OpenEffect): string[] {
    const prompt = promptOf(this.app, effect);
    if (!prompt || this.recording.prompts[prompt.name] === prompt.hash) return [];
    return [`the prompt of "${prompt.name}" has changed, so a model might answer otherwise`];
  }

  private adviceOn({ effect }: OpenEffect, coder: ComponentId | undefined): string[] {
    if (coder === undefined || effect.kind !== "step" || effect.visit.node.kind === "finish") return [];
    const { className } = this.app.links.get(coder).part;
    return [`If it depends on the world, on chance or on a masked value, pass { recorded: [${className}] }.`];
  }

  private check(where: string, lines: readonly string[]): void {
    if (lines.length > 0) throw this.failure(where, lines);
  }

  private failure(where: string, [headline = "", ...lines]: readonly string[], cause?: Error): AgbossError {
    const message = [`Today's code differs from ${this.settings.name} at ${where}: ${headline}.`, ...lines];
    return new AgbossError("replay.differs", message.join("\n  "), cause && { cause });
  }
}
