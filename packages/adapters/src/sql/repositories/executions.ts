import {
  type ExecutionRecord,
  ExecutionRecordRepository,
  type ThreadKey,
  type ThreadRecord,
  type TurnRecord,
} from "@agboss/runtime";
import type { Database } from "../database.js";
import { type Sql, sql } from "../sql.js";
import { firstRow, run, type Steps } from "../steps.js";
import { bounded, HAS_MAIL, hasText, IS_ACTIVE, isThread, isUnheld, page, type QueryOf } from "./clauses.js";
import { prune } from "./prune.js";
import { recordsOf } from "./rows.js";
import { turnColumns, turnOf, type TurnRow } from "./turns.js";

const EXECUTIONS = sql`
  SELECT e.execution_id AS "executionId", e.tenant_id AS "tenantId", t.thread_id AS "threadId", e.owner, e.workflow,
    e.started_at AS "startedAt", e.updated_at AS "updatedAt", e.status, e.position,
    e.earlier_turns AS "earlierTurns", e.summary
  FROM agboss_executions e JOIN agboss_threads t ON t.id = e.thread`;

const THREADS = sql`
  SELECT tenant_id AS "tenantId", thread_id AS "threadId", owner, created_at AS "createdAt", updated_at AS "updatedAt",
    active_execution_id AS "activeExecutionId", turn_count AS "turnCount", position
  FROM agboss_threads t`;

type Deletion = "deleted" | "unknown" | "foreign" | "busy";

export class SqlExecutionRecordRepository extends ExecutionRecordRepository {
  constructor(private readonly database: Database) {
    super();
  }

  async find(executionId: string): Promise<ExecutionRecord | undefined> {
    const [record] = await this.select<ExecutionRecord>(
      sql`${EXECUTIONS} WHERE e.execution_id = ${executionId}`,
    );
    return record;
  }

  list(query: QueryOf<ExecutionRecordRepository["list"]>): Promise<ExecutionRecord[]> {
    const { dialect } = this.database;
    const { tenantId, threadId, owner, status } = query;
    const wanted = page(
      sql`e.position`,
      "newestFirst",
      query,
      threadId === undefined ? sql`e.tenant_id = ${tenantId}` : isThread(dialect, { tenantId, threadId }),
      owner !== undefined && hasText(dialect, sql`e.owner`, owner),
      status !== undefined && sql`e.status = ${status}`,
    );
    return this.select(sql`${EXECUTIONS} ${wanted}`);
  }

  listDue(query: QueryOf<ExecutionRecordRepository["listDue"]>): Promise<ExecutionRecord[]> {
    const { dialect } = this.database;
    const due = page(
      sql`e.position`,
      "oldestFirst",
      query,
      IS_ACTIVE,
      dialect.isAmong(sql`e.workflow`, query.workflows),
      sql`CASE e.status WHEN 'running' THEN ${isUnheld(dialect)} ELSE e.wake_at <= ${query.now} OR ${HAS_MAIL} END`,
    );
    return this.select(sql`${EXECUTIONS} ${due}`);
  }

  async findThread(thread: ThreadKey): Promise<ThreadRecord | undefined> {
    const [record] = await this.select<ThreadRecord>(
      sql`${THREADS} WHERE ${isThread(this.database.dialect, thread)}`,
    );
    return record;
  }

  listThreads(query: QueryOf<ExecutionRecordRepository["listThreads"]>): Promise<ThreadRecord[]> {
    const isOwned = hasText(this.database.dialect, sql`owner`, query.owner);
    return this.select(
      sql`${THREADS} ${page(sql`position`, "newestFirst", query, sql`tenant_id = ${query.tenantId}`, isOwned)}`,
    );
  }

  async listTurns(
    thread: ThreadKey,
    { upTo, limit }: { upTo: number; limit: number },
  ): Promise<TurnRecord[]> {
    const newestFirst = await this.database.read<TurnRow>(sql`
      SELECT ${turnColumns(this.database.dialect)} FROM agboss_turns
      WHERE thread = (SELECT id FROM agboss_threads t WHERE ${isThread(this.database.dialect, thread)})
        AND number <= ${bounded(upTo)}
      ORDER BY number DESC LIMIT ${bounded(limit)}`);
    return newestFirst.reverse().map(turnOf);
  }

  async deleteThread(thread: ThreadKey, owner: string | undefined): Promise<Deletion> {
    const outcome = await this.database.write(() => this.deleting(thread, owner));
    // An unknown thread may be one whose deletion failed at this very step.
    if (outcome === "deleted" || outcome === "unknown") await this.database.scrub();
    return outcome;
  }

  prune(
    query: QueryOf<ExecutionRecordRepository["prune"]>,
  ): Promise<{ executions: number; threads: number }> {
    return prune(this.database, query);
  }

  private *deleting(key: ThreadKey, owner: string | undefined): Steps<Deletion> {
    const { dialect } = this.database;
    const thread = yield* firstRow<{ id: number; owner: string | null; active: string | null }>(sql`
      SELECT id, owner, active_execution_id AS active FROM agboss_threads t
      WHERE ${isThread(dialect, key)} ${dialect.forUpdate}`);
    if (!thread) return "unknown";
    if (thread.owner !== null && thread.owner !== owner) return "foreign";
    if (thread.active !== null) return "busy";
    // The schema takes its turns, executions and journals with it.
    yield* run(sql`DELETE FROM agboss_threads WHERE id = ${thread.id}`);
    return "deleted";
  }

  private async select<Result>(query: Sql): Promise<Result[]> {
    return recordsOf(await this.database.read(query));
  }
}
