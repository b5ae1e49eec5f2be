import type { PauseEffect } from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import { type Answer, checkCall, checkId, invalid, type ResumeOptions } from "../app/call-options.js";
import { RunBudget } from "../budgets/run-budget.js";
import { askAt } from "../effects/pauses/ask.js";
import type { Decision } from "../effects/pauses/decision.js";
import { Attempt } from "../engine/attempt.js";
import { ledgerRecords } from "../engine/journal-writer.js";
import type { RunState } from "../engine/run-state.js";
import { AgbossError } from "../errors/agboss-error.js";
import { ApplicationStoppingError } from "../errors/app-errors.js";
import { NotPausedError, PauseExpiredError, UnknownThreadError } from "../errors/pause-errors.js";
import { randomId } from "../random-id.js";
import type { ExecutionRecord } from "../store/records.js";
import { alreadyAnswered, checkAnswer, choosePause, decisionOf } from "./answers.js";
import { checkOwner, contextFor, load, unknownRun } from "./load.js";
import { endOf, type Rested } from "./outcome.js";
import { sleep } from "./real-time.js";
import { cancelledBy, type Runner } from "./runner.js";
import { type Loaded, takeOver } from "./take-over.js";

/** How often a caller looks at a run that another process holds. */
const FOLLOW_MS = 100;

/** Replays the run, checks the answer, stores it, and only then goes on. Until it is stored, nothing has changed. */
export async function resume(
  runner: Runner,
  threadId: string,
  answer: Answer,
  options: ResumeOptions,
  onStored?: () => void,
): Promise<Rested> {
  const { app } = runner;
  const { signal } = options;
  checkId("The thread of resume", threadId);
  const tenantId = checkCall("resume", options, ["answeredBy", "role", "executionContext", "signal"]);
  checkAnswer(answer);
  if (options.answeredBy !== undefined && options.owner !== undefined) {
    throw invalid("The caller of resume", "an `owner` or an `answeredBy`, not both");
  }
  if (options.role !== undefined && options.answeredBy === undefined) {
    throw new AgbossError(
      "pause.wrong-answerer",
      "`role` needs `answeredBy`, to say who answers for the role.",
    );
  }
  if (signal?.aborted) throw cancelledBy(signal);

  const record = await activeRun(app, tenantId, threadId, options);
  let state = await load(app, record);
  let pause = choosePause(state, answer.pauseId, options);
  const { pauseId, expiresAt = Infinity } = askAt(state.run.journal, pause.ask);
  await runner.dispatcher?.admit(options.executionContext, signal);
  const executionContext = await contextFor(state.run, options.executionContext);
  state.run.executionContext = executionContext;

  const isOverdue = record.status === "paused" && (state.nextDeadline ?? Infinity) <= app.now();
  if (isOverdue || expiresAt <= app.now()) {
    const result = await follow(runner, { record, state }, signal);
    state = await load(app, record);
    state.run.executionContext = executionContext;
    const stillOpen = state.pauses.find(({ ask }) => askAt(state.run.journal, ask).pauseId === pauseId);
    if (!stillOpen) throw Object.assign(tooLate(), { result });
    pause = stillOpen;
  }
  await store(state, pause, answer, options);
  onStored?.();
  return follow(runner, { record, state }, signal);
}

async function activeRun(
  app: Assembly,
  tenantId: string,
  threadId: string,
  options: ResumeOptions,
): Promise<ExecutionRecord> {
  const { executions } = app.store;
  const thread = await executions.findThread({ tenantId, threadId });
  if (!thread) throw new UnknownThreadError(threadId);
  const isOwner = options.answeredBy === undefined;
  if (isOwner) checkOwner(thread, options.owner);
  const record =
    thread.activeExecutionId === undefined ? undefined : await executions.find(thread.activeExecutionId);
  if (!record) {
    throw new NotPausedError(`The thread "${threadId}" has no paused run: it has ended, or was cancelled.`);
  }
  if (isOwner) checkOwner(record, options.owner);
  return record;
}

function tooLate(): PauseExpiredError {
  return new PauseExpiredError("The answer came after a deadline, so the run has gone on without it.");
}

/** Throws unless this answer is the one that stands. */
async function store(
  state: RunState,
  pause: PauseEffect,
  answer: Answer,
  { owner, answeredBy }: ResumeOptions,
): Promise<void> {
  const { run } = state;
  const { pauses, ledger } = run.app.store;
  // The run's own budget counts an interpreter's call when it takes the decision, in whichever process.
  const budget = new RunBudget(run.app, run.executionId, run.journal);
  budget.restore(run.journal);
  const attempt = new Attempt({ ...run, budget }, pause);
  const id = randomId();
  let standing: Decision | undefined;
  try {
    const decision = {
      ...(await decisionOf(attempt, pause, answer)),
      id,
      by: answeredBy ?? owner,
      spend: attempt.spend,
    };
    standing = await pauses.decide(run.executionId, askAt(run.journal, pause.ask).pauseId, decision);
  } finally {
    // A model has read a reply that no entry will hold.
    if (attempt.spend && standing?.id !== id) {
      await ledger.saveAll(ledgerRecords(state, id, run.app.now(), attempt.spend));
    }
  }
  if (standing?.id !== id) throw standing?.isExpired ? tooLate() : alreadyAnswered();
}

/** Sees the run to its next rest: here if its lease is free, and otherwise by watching whoever holds it. */
async function follow(runner: Runner, loaded: Loaded, signal: AbortSignal | undefined): Promise<Rested> {
  const { app, dispatcher } = runner;
  if (dispatcher) {
    await dispatcher.wake(loaded.record, "answered");
    return dispatcher.follow(loaded.record, signal);
  }
  const { executionId } = loaded.record;
  let isCancelled = false;
  for (;;) {
    const live = runner.live.get(executionId);
    if (live) {
      await runner.heartbeat.poll([live]);
      // One that is letting go may not have heard the answer.
      if (!live.isLeaving) return runner.attend(live, signal);
    }
    const engine = await takeOver(runner, loaded);
    if (engine) return runner.drive(engine, signal);

    const record = await app.store.executions.find(executionId);
    if (!record) throw unknownRun(executionId);
    if (record.status !== "running" && record.status !== "paused") {
      return endOf(await load(app, record), record);
    }
    if (runner.isStopping) {
      throw new ApplicationStoppingError(
        "The app closed. An answer that was stored stands, and `recover` will take it up.",
      );
    }
    if (signal?.aborted && !isCancelled) isCancelled = await app.store.pauses.requestCancel(executionId);
    await sleep(live ? 1 : FOLLOW_MS);
  }
}
