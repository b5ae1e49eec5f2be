import { ExecutionRecordRepository } from "../contracts.js";
import type { ExecutionRecord, ThreadKey, ThreadRecord, TurnRecord } from "../records.js";
import { matches, pageOf, type QueryOf } from "./queries.js";
import { hasMail, isHeld, type Tables } from "./tables.js";

export class MemoryExecutionRecordRepository extends ExecutionRecordRepository {
  constructor(private readonly tables: Tables) {
    super();
  }

  find(executionId: string): ExecutionRecord | undefined {
    const row = this.tables.executions.get(executionId);
    return row && { ...row.record };
  }

  list(query: QueryOf<ExecutionRecordRepository["list"]>): ExecutionRecord[] {
    const records = [...this.tables.executions.values()].map(({ record }) => record);
    const wanted = records.filter((record) =>
      matches(record, query, ["tenantId", "threadId", "owner", "status"]),
    );
    return pageOf(wanted, query, "newestFirst");
  }

  listDue(query: QueryOf<ExecutionRecordRepository["listDue"]>): ExecutionRecord[] {
    const due = [...this.tables.executions.values()].filter((row) => {
      const { status, workflow } = row.record;
      if (!query.workflows.includes(workflow)) return false;
      if (status === "running") return !isHeld(row);
      return status === "paused" && ((row.wakeAt ?? Infinity) <= query.now || hasMail(row));
    });
    return pageOf(
      due.map(({ record }) => record),
      query,
      "oldestFirst",
    );
  }

  findThread(thread: ThreadKey): ThreadRecord | undefined {
    const row = this.tables.thread(thread);
    return row && { ...row.record };
  }

  listThreads(query: QueryOf<ExecutionRecordRepository["listThreads"]>): ThreadRecord[] {
    const records = this.tables.threads.map(({ record }) => record);
    const wanted = records.filter(
      ({ tenantId, owner }) => tenantId === query.tenantId && owner === query.owner,
    );
    return pageOf(wanted, query, "newestFirst");
  }

  listTurns(thread: ThreadKey, { upTo, limit }: { upTo: number; limit: number }): TurnRecord[] {
    const turns = this.tables.thread(thread)?.turns ?? [];
    const end = turns.findLastIndex(({ number }) => number <= upTo) + 1;
    return turns.slice(Math.max(0, end - limit), end);
  }

  deleteThread(thread: ThreadKey, owner: string | undefined): "deleted" | "unknown" | "foreign" | "busy" {
    const row = this.tables.thread(thread);
    if (!row) return "unknown";
    if (row.record.owner !== undefined && row.record.owner !== owner) return "foreign";
    if (row.record.activeExecutionId !== undefined) return "busy";
    this.tables.deleteThread(row);
    return "deleted";
  }

  prune(query: QueryOf<ExecutionRecordRepository["prune"]>): { executions: number; threads: number } {
    const { tables } = this;
    const isOld = (record: ExecutionRecord | ThreadRecord): boolean =>
      record.updatedAt < query.before && matches(record, query, ["tenantId"]);
    const executions = [...tables.executions.values()].filter(
      ({ record }) => isOld(record) && record.status !== "running" && record.status !== "paused",
    );
    for (const row of executions) tables.deleteExecution(row);
    const threads = tables.threads.filter(
      (row) => query.threads && isOld(row.record) && row.executions.length === 0,
    );
    for (const row of threads) tables.deleteThread(row);
    return { executions: executions.length, threads: threads.length };
  }
}
