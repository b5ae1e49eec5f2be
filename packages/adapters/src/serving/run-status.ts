import {
  type Ask,
  type Assembly,
  type ExecutionRecord,
  type ExecutionStatus,
  load,
  openPausesOf,
  ownersView,
  type Pause,
  resultOf,
  type StoredTurn,
  type Summary,
} from "@agboss/runtime";

/** How a run stands, as its owner may see it. Times are in ISO 8601. */
export interface RunStatus {
  readonly executionId: string;
  readonly thread: string;
  readonly workflow: string;
  /** A paused run that has been answered, or told to stop, is `running`. */
  readonly status: ExecutionStatus;
  readonly startedAt: string;
  readonly updatedAt: string;
  /** Other branches may be running while these are open. */
  readonly pauses: readonly Pause[];
  readonly finish?: string | undefined;
  readonly output?: unknown;
  readonly error?: { readonly code: string; readonly message: string } | undefined;
}

/** `hasInbox` was read before the record. */
export async function statusOf(
  app: Assembly,
  record: ExecutionRecord,
  hasInbox: boolean,
): Promise<RunStatus> {
  const { executionId, threadId: thread, workflow } = record;
  const { finish, error } = (record.summary ?? {}) as Partial<Summary>;
  const isActive = record.status === "running" || record.status === "paused";
  const pauses = isActive ? await openPausesOf(app, executionId) : [];
  const isWaking = record.status === "paused" && (hasInbox || pauses.length === 0);
  return {
    executionId,
    thread,
    workflow,
    status: isWaking ? "running" : record.status,
    startedAt: new Date(record.startedAt).toISOString(),
    updatedAt: new Date(record.updatedAt).toISOString(),
    pauses: pauses.map(({ ask }) => ownersView(ask as Ask)),
    ...(record.status === "finished" && { finish, output: await outputOf(app, record) }),
    ...(error && { error: { code: error.code, message: error.message } }),
  };
}

/** Its thread has it, whatever today's code is, unless a guardrail kept the run out of the thread. */
async function outputOf(app: Assembly, record: ExecutionRecord): Promise<unknown> {
  const [found] = await app.store.executions.listTurns(record, { upTo: record.earlierTurns + 1, limit: 1 });
  const turn = found?.turn as StoredTurn | undefined;
  return turn?.executionId === record.executionId ? turn.output : resultOf(await load(app, record)).output;
}
