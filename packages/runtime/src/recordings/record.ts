import { excerptOf, type JournalEntry, type OutcomeEntry, type StartedEntry } from "@agboss/core";
import type { App } from "../app/app.js";
import type { Assembly } from "../app/assembly.js";
import { checkCall, checkId } from "../app/call-options.js";
import { insideOf } from "../app/inside.js";
import { iso } from "../app/views/paging.js";
import type { ViewOptions } from "../app/views/views.js";
import { RunState } from "../engine/run-state.js";
import { IncompatibleVersionError } from "../errors/app-errors.js";
import { memoryOf } from "../memory/thread.js";
import { checkOwner, journalOf, replayed, unknownRun } from "../runs/load.js";
import type { ExecutionRecord } from "../store/records.js";
import { masked } from "./masking/mask.js";
import { promptOf } from "./prompts.js";
import { type RecordedStep, type Recording, RECORDING_FORMAT } from "./recording.js";
import { begunBy, calledIn, endOf, stepOf } from "./steps.js";

export interface Recorded {
  /** The file's text. */
  readonly text: string;
  readonly steps: number;
  /** Where masking has met a limit. They quote no value. */
  readonly warnings: readonly string[];
}

/** A stored run as a masked recording. It performs nothing and writes nothing. */
export async function record(given: App, executionId: string, options: ViewOptions = {}): Promise<Recorded> {
  const app = insideOf(given, "recordingOf").assembly;
  checkId("The id of the run to record", executionId);
  const tenantId = checkCall("recordingOf", options, []);
  const stored = await app.store.executions.find(executionId);
  if (stored?.tenantId !== tenantId) throw unknownRun(executionId);
  if (options.owner !== undefined) checkOwner(stored, options.owner);
  const journal = await journalOf(app, executionId);
  if (!journal[0]) throw unknownRun(executionId);

  const memory = await memoryOf(app, stored, stored.earlierTurns, journal[0]);
  const { recording, warnings } = await masked(app, plainRecording(app, stored, journal), {
    journal,
    memory,
  });
  return { text: `${JSON.stringify(recording, undefined, 2)}\n`, steps: recording.steps.length, warnings };
}

function plainRecording(app: Assembly, stored: ExecutionRecord, journal: readonly JournalEntry[]): Recording {
  const { run, plan } = fitting(app, stored, journal);
  const state = new RunState(run, plan);
  const asked = new Set(begunBy(state).map(({ effect }) => effect.key));
  const prompts = new Map<string, string>();
  const steps = (run.journal.slice(1) as OutcomeEntry[]).map((entry, index): RecordedStep => {
    const effect = state.replayEntry(index + 1, false)?.effect;
    for (const open of begunBy(state)) asked.add(open.effect.key);
    const step = stepOf(entry);
    if (!effect || step.type === "cancelled") return step;
    asked.delete(effect.key);
    const prompt = promptOf(app, effect);
    if (prompt) prompts.set(prompt.name, prompt.hash);
    if (effect.kind === "model") return { ...step, askedModel: undefined };
    if (effect.kind !== "tool" || step.type !== "succeeded" || "skipped" in entry) return step;
    const called = calledIn(run, effect);
    if (typeof called === "string") {
      throw misfit(stored, `the call "${effect.key}" could no longer run: ${called}`);
    }
    const { result, ...head } = step;
    return { ...head, called, result };
  });

  const { executionId, threadId: thread, tenantId, owner, workflow, startedAt } = stored;
  const first = run.journal[0] as StartedEntry;
  const { version, metadata, tenant, execution, forkedAt } = first;
  return {
    agboss: "recording",
    format: RECORDING_FORMAT,
    run: {
      ...{ executionId, workflow, version, startedAt: iso(startedAt), thread, tenantId, owner },
      ...{ metadata, tenant, execution, forkedAt: forkedAt && [...forkedAt] },
      start: first.start,
      input: first.value,
    },
    steps,
    unanswered: [...asked],
    end: endOf(state),
    standIns: [],
    prompts: Object.fromEntries(prompts),
  };
}

function fitting(app: Assembly, stored: ExecutionRecord, journal: readonly JournalEntry[]): RunState {
  try {
    return replayed(app, { ...stored, summary: undefined }, excerptOf(journal));
  } catch (error) {
    throw error instanceof IncompatibleVersionError ? misfit(stored, error.reason) : error;
  }
}

function misfit({ executionId }: ExecutionRecord, reason: string): IncompatibleVersionError {
  const advice = "Only the code that ran it can tell what to mask, so export it with that version.";
  return new IncompatibleVersionError(executionId, reason, advice);
}
