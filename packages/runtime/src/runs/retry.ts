import { type JournalEntry, voidsFor } from "@agboss/core";
import { checkCall, checkId, type RetryOptions } from "../app/call-options.js";
import type { Summary } from "../engine/release.js";
import { AgbossError } from "../errors/agboss-error.js";
import { ThreadBusyError } from "../errors/app-errors.js";
import { checkOwner, contextFor, journalOf, replayed, unknownRun } from "./load.js";
import type { Rested } from "./outcome.js";
import { cancelledBy, type Runner } from "./runner.js";
import { engineFor } from "./take-over.js";

/** Appends an entry that voids the run's failure, and goes on as if the failed effects had not answered yet. */
export async function retry(runner: Runner, executionId: string, options: RetryOptions): Promise<Rested> {
  const { app, dispatcher } = runner;
  const { signal } = options;
  checkId("The run's id in retry", executionId);
  const tenantId = checkCall("retry", options, ["executionContext", "signal"]);
  if (signal?.aborted) throw cancelledBy(signal);
  const record = await app.store.executions.find(executionId);
  if (record?.tenantId !== tenantId) throw unknownRun(executionId);
  checkOwner(record, options.owner);
  if (record.status !== "failed") throw notFailed(executionId, record.status);
  const { failure, isUndone } = record.summary as Summary;
  if (isUndone) {
    throw new AgbossError(
      "run.undone",
      `The steps of the run ${executionId} have been undone, so it cannot go on. Start a new run.`,
    );
  }

  await dispatcher?.admit(options.executionContext, signal);
  const journal = await journalOf(app, executionId);
  const state = replayed(app, record, journal.slice(0, failure));
  // That has shown today's code to fit. So what is not asked for now followed from something that is void.
  const voids = failure === undefined ? [] : voidsFor(journal, failure);
  const maxSpend = app.budgets.isEmpty ? undefined : await app.budgets.admit(state.run.tenant);
  const marker = (defers: readonly number[]): JournalEntry => ({
    type: "retried",
    at: app.now(),
    voids,
    defers,
    ...(maxSpend && { maxSpend }),
  });
  const defers: number[] = [];
  replayed(app, record, [...journal, marker([])], (index) => defers.push(index));
  const retried = replayed(app, record, [...journal, marker(defers)]);
  state.run.executionContext = await contextFor(state.run, options.executionContext);

  const lease = runner.newLease(executionId);
  const reopened = await app.store.checkpoints.reopen(lease);
  if (reopened === "busy") throw new ThreadBusyError(record.threadId);
  if (reopened === "notFailed") throw notFailed(executionId, "being retried already");
  const engine = await engineFor(runner, { record, state }, lease, { retried });
  if (!dispatcher) return runner.drive(engine, signal);
  await engine.writer.write({ status: "running" });
  await dispatcher.wake(record, "other");
  return dispatcher.follow(record, signal);
}

function notFailed(executionId: string, status: string): AgbossError {
  return new AgbossError(
    "run.not-failed",
    `The run ${executionId} is ${status}. Only a failed run can be retried.`,
  );
}
