import type { JournalEntry, StartedEntry } from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import { checkCall, checkId, invalid } from "../app/call-options.js";
import type { ForkOptions, ForkPlan } from "../app/views/fork.js";
import { timelineOf } from "../app/views/timeline.js";
import type { ViewOptions } from "../app/views/views.js";
import { EmbeddedEngine } from "../engine/embedded-engine.js";
import { JournalWriter } from "../engine/journal-writer.js";
import type { RunState } from "../engine/run-state.js";
import { messageOf, warn } from "../errors/agboss-error.js";
import { IncompatibleVersionError, ThreadBusyError } from "../errors/app-errors.js";
import { memoryOf, type ThreadMemory } from "../memory/thread.js";
import type { ExecutionRecord } from "../store/records.js";
import { StoreError } from "../store/store-error.js";
import { prospectsOf } from "./fork-plan.js";
import { placeOf, replayPrefix } from "./fork-prefix.js";
import { checkOwner, contextFor, journalOf, unknownRun } from "./load.js";
import { tenantOf } from "./make-run.js";
import type { Rested } from "./outcome.js";
import { cancelledBy, type Runner } from "./runner.js";

/** A stored run, up to the step that it is forked from. */
interface Original {
  readonly record: ExecutionRecord;
  readonly step: string;
  readonly first: JournalEntry & StartedEntry;
  readonly earlier: readonly JournalEntry[];
  readonly memory: ThreadMemory;
}

/** It performs nothing and writes nothing. */
export async function planFork(
  app: Assembly,
  executionId: string,
  step: string,
  options: ViewOptions,
): Promise<ForkPlan> {
  const tenantId = checkCall("runs.planFork", options, []);
  const original = await originalOf(app, "runs.planFork", {
    executionId,
    step,
    tenantId,
    owner: options.owner,
  });
  const head = { executionId, step, rememberedTurns: original.memory.turns.length };
  let state: RunState;
  try {
    state = stateOf(app, original, original.record);
  } catch (error) {
    if (!(error instanceof IncompatibleVersionError)) throw error;
    return { ...head, refusal: error.reason, reused: [], runsNow: [], mayRun: [], undos: [] };
  }
  const timeline = (await app.privacy?.showTimeline(state.run)) ?? timelineOf(state.run.journal);
  const reused = timeline.slice(1).map(({ type, key, detail }) => ({ type, key, detail }));
  return { ...head, refusal: undefined, reused, ...prospectsOf(state, original.record) };
}

/** Begins a run on a new thread, whose journal starts with another's, and drives it. */
export async function fork(
  runner: Runner,
  executionId: string,
  step: string,
  options: ForkOptions,
): Promise<Rested> {
  const { app, dispatcher } = runner;
  const tenantId = checkCall("runs.fork", options, ["executionContext", "signal", "onStored"]);
  const { signal, onStored, executionContext } = options;
  if (onStored !== undefined && typeof onStored !== "function") {
    throw invalid("`onStored` of runs.fork", "a function");
  }
  const original = await originalOf(app, "runs.fork", { executionId, step, tenantId, owner: options.owner });
  await dispatcher?.admit(executionContext, signal);
  const tenant = tenantOf(app, tenantId, original.first.tenant);
  const maxSpend = app.budgets.isEmpty ? undefined : await app.budgets.admit(tenant);

  const { owner, workflow } = original.record;
  const threadId = app.ids.next();
  const record = { executionId: app.ids.next(), tenantId, threadId, owner, workflow, startedAt: app.now() };
  const state = stateOf(app, original, { ...original.record, ...record }, maxSpend);
  if (!dispatcher) state.run.executionContext = await contextFor(state.run, executionContext);
  if (signal?.aborted) throw cancelledBy(signal);

  const lease = runner.newLease(record.executionId);
  const begun = await app.store.checkpoints.begin(record, state.run.journal[0] as StartedEntry, lease);
  if (typeof begun === "string") throw new ThreadBusyError(threadId);
  const writer = new JournalWriter(state, lease, 1, false);
  if ((await writer.write(dispatcher && { status: "running" })) === "lost") {
    throw new StoreError(
      "store.failed",
      `The store lost the fork ${record.executionId} before it had the steps that it reuses.`,
    );
  }
  await dispatcher?.wake(record, "begun");
  const rested = dispatcher
    ? dispatcher.follow(record, signal)
    : runner.drive(new EmbeddedEngine(state, writer), signal);
  try {
    onStored?.({ executionId: record.executionId, thread: threadId });
  } catch (error) {
    warn(`\`onStored\` threw, and the fork ${record.executionId} goes on: ${messageOf(error)}`);
  }
  return rested;
}

async function originalOf(
  app: Assembly,
  method: string,
  wanted: Pick<ExecutionRecord, "executionId" | "tenantId" | "owner"> & { readonly step: string },
): Promise<Original> {
  const { executionId, step, tenantId, owner } = wanted;
  checkId(`The run's id in ${method}`, executionId);
  if (typeof step !== "string" || step === "") {
    throw invalid(`The step of ${method}`, "a key of the run's timeline");
  }
  const record = await app.store.executions.find(executionId);
  if (record?.tenantId !== tenantId) throw unknownRun(executionId);
  if (owner !== undefined) checkOwner(record, owner);
  const journal = await journalOf(app, executionId);
  const first = journal[0] as Original["first"] | undefined;
  if (!first) throw unknownRun(executionId);
  const earlier = journal.slice(1, placeOf(executionId, journal, step));
  return { record, step, first, earlier, memory: await memoryOf(app, record, record.earlierTurns, first) };
}

/** The fork as it begins. It has the original's input and values, and today's version and limits. */
function stateOf(
  app: Assembly,
  { record: { executionId }, step, first, earlier, memory }: Original,
  record: ExecutionRecord,
  maxSpend?: StartedEntry["maxSpend"],
): RunState {
  const { maxSpend: _spent, ...kept } = first;
  const today = [...app.entrances.values()].find(({ workflow }) => workflow.name === first.workflow);
  const turns = memory.turns.map(({ number, stored }) => ({ number, turn: stored }));
  const started: Original["first"] = {
    ...kept,
    version: today?.workflow.version ?? first.version,
    maxSteps: app.settings.maxSteps,
    undoWaitMs: app.undoWait.milliseconds,
    ...(maxSpend && { maxSpend }),
    forkedFrom: { executionId, step, ...(memory.length > 0 && { memory: { length: memory.length, turns } }) },
  };
  try {
    const state = replayPrefix(app, { ...record, summary: undefined }, [started, ...earlier]);
    state.run.memory = memory;
    // To observers it is a new run.
    state.isReplayed = false;
    return state;
  } catch (error) {
    if (!(error instanceof IncompatibleVersionError)) throw error;
    throw new IncompatibleVersionError(executionId, error.reason, "Fork it from an earlier step.");
  }
}
