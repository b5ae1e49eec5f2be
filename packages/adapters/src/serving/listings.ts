import {
  AgbossError,
  checkId,
  type ExecutionRecord,
  type OpenPause,
  type Page,
  UnknownThreadError,
} from "@agboss/runtime";
import type { Client } from "./principal.js";
import type { RunStatus } from "./run-status.js";
import { type ServedRuns, tenantIdOf } from "./served-runs.js";

export interface PauseQuery {
  /** One that the caller holds. Without it, the pauses of their own runs. */
  readonly role?: string | undefined;
  readonly limit?: number | undefined;
  readonly cursor?: string | undefined;
}

export interface RunFilter {
  readonly thread?: string | undefined;
  readonly status?: RunStatus["status"] | undefined;
  readonly cursor?: number | undefined;
}

const RUNS_A_READ = 250;

/** The run that is running or paused on one of the caller's threads. */
export async function activeOn(
  runs: ServedRuns,
  client: Client,
  threadId: string,
): Promise<string | undefined> {
  const thread = await runs.findThread(client, threadId);
  return thread?.owner === client?.owner ? thread?.activeExecutionId : undefined;
}

/** The run that began last on one of the caller's threads. */
export async function latestOn(runs: ServedRuns, client: Client, threadId: string): Promise<string> {
  checkId("The thread", threadId);
  const query = { tenantId: tenantIdOf(client), threadId, limit: 1 };
  const [run] = await runs.reading(({ store }) => store.executions.list(query));
  if (!run || run.owner !== client?.owner || !runs.serves(run)) throw new UnknownThreadError(threadId);
  return run.executionId;
}

/** What the caller can answer. A page may be short, or empty, and still have a `next`. */
export async function listPauses(
  runs: ServedRuns,
  client: Client,
  { role, ...page }: PauseQuery,
): Promise<Page<OpenPause>> {
  if (role !== undefined && !client?.roles?.includes(role)) {
    throw new AgbossError("pause.wrong-answerer", "The caller does not hold that role.");
  }
  const scope = role === undefined ? { owner: client?.owner } : { role };
  return runs.reading(async ({ store }) => {
    const { items, next } = await runs.app.pauses.list({ ...scope, ...page, tenant: tenantIdOf(client) });
    // No one answers for a role on their own run.
    const theirs = items.filter(({ owner }) => role === undefined || owner !== client?.owner);
    const records = await Promise.all(theirs.map(async (one) => store.executions.find(one.executionId)));
    return { items: theirs.filter((_pause, index) => runs.serves(records[index])), next };
  });
}

/** The caller's own runs, newest first. `cursor` is the `position` of the last one that they have. */
export async function* listRuns(
  runs: ServedRuns,
  client: Client,
  { thread, status, cursor }: RunFilter,
): AsyncGenerator<ExecutionRecord> {
  if (thread !== undefined) checkId("The thread", thread);
  const query = {
    tenantId: tenantIdOf(client),
    owner: client?.owner,
    threadId: thread,
    status,
    limit: RUNS_A_READ,
  };
  for (let after = cursor; ;) {
    const page = { ...query, cursor: after };
    const records = await runs.reading(({ store }) => store.executions.list(page));
    // To the store, no owner means any owner.
    yield* records.filter((record) => record.owner === client?.owner && runs.serves(record));
    if (records.length < RUNS_A_READ) return;
    after = records.at(-1)?.position;
  }
}
