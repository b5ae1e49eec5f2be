import type { StartedEntry } from "@agboss/core";
import { copy } from "../../dto/copy.js";
import type { Ask } from "../../effects/pauses/ask.js";
import type { StoredTurn } from "../../engine/release.js";
import { AgbossError } from "../../errors/agboss-error.js";
import { ThreadBusyError, ThreadOwnerError } from "../../errors/app-errors.js";
import { cancel } from "../../runs/cancel.js";
import { checkOwner, journalOf } from "../../runs/load.js";
import { ownersView } from "../../runs/outcome.js";
import type { Runner } from "../../runs/runner.js";
import type { ThreadRecord } from "../../store/records.js";
import type { Assembly } from "../assembly.js";
import { checkCall, checkId } from "../call-options.js";
import type { Compensation } from "../result.js";
import { iso, PAGE_OPTIONS, paged, queryOf } from "./paging.js";
import { openPausesOf } from "./pauses.js";
import type { PageOptions, Thread, Threads, ThreadSummary, ViewOptions } from "./views.js";

export function threadsOf(runner: Runner): Threads {
  const { app } = runner;
  return {
    list: (options = {}) =>
      runner.admit(() => {
        const query = { tenantId: checkCall("threads.list", options, PAGE_OPTIONS), owner: options.owner };
        return paged(options, (page) => app.store.executions.listThreads({ ...query, ...page }), summaryOf);
      }, "whileDraining"),
    get: (thread, options = {}) => runner.admit(() => get(app, thread, options), "whileDraining"),
    delete: (thread, options = {}) => runner.admit(() => erase(runner, thread, options)),
  };
}

function summaryOf({
  threadId,
  owner,
  createdAt,
  updatedAt,
  activeExecutionId,
  turnCount,
}: ThreadRecord): ThreadSummary {
  return {
    thread: threadId,
    owner,
    createdAt: iso(createdAt),
    updatedAt: iso(updatedAt),
    activeExecutionId,
    turnCount,
  };
}

async function get(app: Assembly, threadId: string, options: PageOptions): Promise<Thread | undefined> {
  checkId("The thread of threads.get", threadId);
  const key = { tenantId: checkCall("threads.get", options, PAGE_OPTIONS), threadId };
  const { limit, cursor } = queryOf(options);
  const record = await app.store.executions.findThread(key);
  if (!record) return undefined;
  checkOwner(record, options.owner);

  const found = await app.store.executions.listTurns(key, {
    upTo: cursor ?? record.turnCount,
    limit: limit + 1,
  });
  const turns = found.slice(-limit).map(({ turn }) => {
    const { at, memory: _memory, ...rest } = turn as StoredTurn;
    return { ...copy(rest), finishedAt: iso(at) };
  });
  const next = found.length > limit ? String(found[0]?.number) : undefined;
  return { ...summaryOf(record), turns, next, active: await activeOf(app, record, options.owner) };
}

async function activeOf(
  app: Assembly,
  thread: ThreadRecord,
  owner: string | undefined,
): Promise<Thread["active"]> {
  const { activeExecutionId: executionId } = thread;
  if (executionId === undefined) return undefined;
  const [record, [first], pauses] = await Promise.all([
    app.store.executions.find(executionId),
    journalOf(app, executionId),
    openPausesOf(app, executionId),
  ]);
  // A run on a thread without an owner may have one of its own.
  if (!record || !first || (record.owner ?? owner) !== owner) return undefined;
  if (record.status !== "running" && record.status !== "paused") return undefined;
  const { start, value } = first as StartedEntry;
  return {
    executionId,
    status: record.status,
    start,
    input: copy(value),
    pauses: pauses.map(({ ask }) => ownersView(ask as Ask)),
  };
}

async function erase(runner: Runner, threadId: string, options: ViewOptions): Promise<{ deleted: boolean }> {
  const { executions } = runner.app.store;
  checkId("The thread of threads.delete", threadId);
  const key = { tenantId: checkCall("threads.delete", options, []), threadId };
  let outcome = await executions.deleteThread(key, options.owner);
  if (outcome === "busy" && (await executions.list({ ...key, status: "paused", limit: 1 })).length > 0) {
    const { notUndone } = await cancel(runner, threadId, options);
    if (notUndone) throw leftUndone(threadId, notUndone);
    outcome = await executions.deleteThread(key, options.owner);
  }
  if (outcome === "foreign") throw new ThreadOwnerError(threadId);
  if (outcome === "busy") throw new ThreadBusyError(threadId);
  return { deleted: outcome === "deleted" };
}

/** Erasing would leave no trace of a charge that was not refunded. */
function leftUndone(thread: string, compensations: readonly Compensation[]): AgbossError {
  const steps = compensations
    .slice(0, 10)
    .map(({ key }) => `"${key}"`)
    .join(", ");
  const message = `The run on the thread "${thread}" was cancelled, but ${steps} could not be undone, so the thread is kept. See to that, and delete it again.`;
  return Object.assign(new AgbossError("run.not-undone", message), { thread, compensations });
}
