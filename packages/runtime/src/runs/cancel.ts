import { type CancelOptions, checkCall, checkId } from "../app/call-options.js";
import type { CancelResult } from "../app/result.js";
import type { Dispatcher } from "../dispatched/dispatcher.js";
import { copy } from "../dto/copy.js";
import { recordOf } from "../engine/recorded-errors.js";
import type { Summary } from "../engine/release.js";
import type { RunState } from "../engine/run-state.js";
import type { AgbossError } from "../errors/agboss-error.js";
import { IncompatibleVersionError, WorkflowCancelledError } from "../errors/app-errors.js";
import type { ExecutionRecord } from "../store/records.js";
import { checkOwner, contextFor, journalOf, load } from "./load.js";
import type { Runner } from "./runner.js";
import { takeOver } from "./take-over.js";

/**
 * Stores the request, so that whichever process has or gets the run takes it. A run that none has is seen to here.
 * With `only`, any other run of the thread is left alone.
 */
export async function cancel(
  runner: Runner,
  threadId: string,
  options: CancelOptions,
  only?: string,
): Promise<CancelResult> {
  const { executions, pauses } = runner.app.store;
  checkId("The thread of cancel", threadId);
  const tenantId = checkCall("cancel", options, ["executionContext", "force"]);
  const thread = await executions.findThread({ tenantId, threadId });
  if (thread) checkOwner(thread, options.owner);
  const record =
    thread?.activeExecutionId === undefined ? undefined : await executions.find(thread.activeExecutionId);
  if (!record || (only ?? record.executionId) !== record.executionId) return { cancelled: false };
  checkOwner(record, options.owner);

  const { executionId } = record;
  if (runner.dispatcher) return dispatch(runner, runner.dispatcher, record, options);
  let state = runner.live.has(executionId) ? undefined : await loadOrRefuse(runner, record, options);
  if (!(await pauses.requestCancel(executionId))) return { cancelled: false };
  const live = runner.live.get(executionId);
  if (live) {
    await runner.heartbeat.poll([live]);
    if (!live.isLeaving) return { cancelled: true };
    // It may have paused without hearing of the request.
    await runner.attend(live, undefined).catch(() => undefined);
    if (live.state.interpreter.end) return reportOn(runner, executionId);
  }
  state ??= await loadOrRefuse(runner, record, options);

  if (state === "discard") await discard(runner, record);
  else if (state !== "leave") await windUp(runner, record, state);
  return reportOn(runner, executionId);
}

/** A run that is under way needs no worker to be told. A paused one is undone by one before this resolves. */
async function dispatch(
  runner: Runner,
  dispatcher: Dispatcher,
  record: ExecutionRecord,
  options: CancelOptions,
): Promise<CancelResult> {
  const { executionId } = record;
  const state = await loadOrRefuse(runner, record, options);
  const isWaitedFor = record.status === "paused" && typeof state !== "string";
  if (isWaitedFor) await dispatcher.admit(options.executionContext);
  if (!(await runner.app.store.pauses.requestCancel(executionId))) return { cancelled: false };
  if (state === "discard") await discard(runner, record);
  await dispatcher.wake(record, "other");
  if (!isWaitedFor) return state === "discard" ? reportOn(runner, executionId) : { cancelled: true };
  await dispatcher.follow(record, undefined).catch((error: unknown) => {
    // The error of a run has its path. How it ended is in its record.
    if (!(error as AgbossError).path) throw error;
  });
  return reportOn(runner, executionId);
}

async function reportOn({ app }: Runner, executionId: string): Promise<CancelResult> {
  const record = await app.store.executions.find(executionId);
  const { compensations = [] } = (record?.summary ?? {}) as Partial<Summary>;
  const notUndone = copy(compensations.filter(({ status }) => status !== "done"));
  return { cancelled: true, ...(notUndone.length > 0 && { notUndone }) };
}

/** A run that today's code cannot replay cannot be undone by it, so it is discarded only if that loses nothing. */
async function loadOrRefuse(
  { app }: Runner,
  record: ExecutionRecord,
  { executionContext, force }: CancelOptions,
): Promise<RunState | "discard" | "leave"> {
  try {
    const state = await load(app, record);
    state.run.executionContext = await contextFor(state.run, executionContext);
    return state;
  } catch (error) {
    if (force && error instanceof IncompatibleVersionError) return "discard";
    // The process that holds it needs nothing from this one.
    if (record.status === "running") return "leave";
    if (!(error instanceof IncompatibleVersionError)) throw error;
    if (!(record.summary as Summary).owesUndo) return "discard";
    const advice =
      "It has steps to undo, which only the version that began it can do; `force` on `cancel` drops it without.";
    throw new IncompatibleVersionError(record.executionId, error.reason, advice);
  }
}

async function windUp(runner: Runner, record: ExecutionRecord, state: RunState): Promise<void> {
  const engine = await takeOver(runner, { record, state });
  if (!engine) return;
  // How the run ends is in its record. The caller hears only if it was stopped short of that.
  await runner.drive(engine, undefined).catch(async (error: unknown) => {
    if (await engine.stopped) throw error;
  });
}

async function discard(runner: Runner, { executionId, summary: paused }: ExecutionRecord): Promise<void> {
  const { app } = runner;
  const lease = runner.newLease(executionId);
  if (!(await app.store.checkpoints.acquire(lease))) return;
  const from = (await journalOf(app, executionId)).length;
  const error = recordOf(
    new WorkflowCancelledError("The run was cancelled by a version that could not replay it."),
  );
  const { compensations = [], owed } = (paused ?? {}) as Partial<Summary>;
  const dropped = (owed?.steps ?? []).map((step) => ({ ...step, status: "unknown" }) as const);
  const summary: Summary = { error, compensations: [...compensations, ...dropped] };
  await app.store.checkpoints.commit({
    lease,
    from,
    entries: [],
    release: { status: "cancelled", at: app.now(), summary },
  });
}
