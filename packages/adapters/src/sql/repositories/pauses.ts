import {
  type Inbox,
  PausedExecutionRepository,
  type PauseRecord,
  type StoredDocument,
} from "@agboss/runtime";
import type { Database } from "../database.js";
import { sql } from "../sql.js";
import { firstRow, run } from "../steps.js";
import { hasText, IS_ACTIVE, isThread, page, type QueryOf } from "./clauses.js";
import { documentOf, recordsOf, textOf } from "./rows.js";

const PAUSES = sql`
  SELECT p.pause_id AS "pauseId", p.role, p.expires_at AS "expiresAt", p.ask, e.execution_id AS "executionId",
    p.tenant_id AS "tenantId", t.thread_id AS "threadId", p.owner, p.position, p.decision
  FROM agboss_pauses p
    JOIN agboss_executions e ON e.position = p.execution
    JOIN agboss_threads t ON t.id = e.thread`;

type MailRow = { readonly executionId: string; readonly isCancelRequested: number } & (
  | { readonly pauseId: string; readonly decision: string }
  | { readonly pauseId: null; readonly decision: null }
);

export class SqlPausedExecutionRepository extends PausedExecutionRepository {
  constructor(private readonly database: Database) {
    super();
  }

  async findByExecution(executionId: string): Promise<PauseRecord[]> {
    return recordsOf(
      await this.database.read(sql`${PAUSES} WHERE e.execution_id = ${executionId} ORDER BY p.position`),
    );
  }

  async listOpen(query: QueryOf<PausedExecutionRepository["listOpen"]>): Promise<PauseRecord[]> {
    const { dialect } = this.database;
    const { tenantId, threadId, owner, role, now } = query;
    const open = page(
      sql`p.position`,
      "oldestFirst",
      query,
      threadId === undefined ? sql`p.tenant_id = ${tenantId}` : isThread(dialect, { tenantId, threadId }),
      role === undefined
        ? sql`p.role IS NULL AND ${hasText(dialect, sql`p.owner`, owner)}`
        : sql`p.role IS NOT NULL AND ${hasText(dialect, sql`p.role`, role)}`,
      sql`p.decision IS NULL AND (p.expires_at IS NULL OR p.expires_at > ${now})`,
    );
    return recordsOf(await this.database.read(sql`${PAUSES} ${open}`));
  }

  async decide(
    executionId: string,
    pauseId: string,
    decision: StoredDocument,
  ): Promise<StoredDocument | undefined> {
    const { dialect } = this.database;
    const standing = await this.database.write(function* () {
      // With this lock, a commit that pauses either sees the decision or has ended before it.
      const execution = yield* firstRow<{ position: number }>(
        sql`SELECT position FROM agboss_executions WHERE execution_id = ${executionId} ${dialect.forUpdate}`,
      );
      if (!execution) return undefined;
      return yield* firstRow<{ decision: string }>(sql`
        UPDATE agboss_pauses SET decision = coalesce(decision, ${textOf(decision)})
        WHERE execution = ${execution.position} AND ${hasText(dialect, sql`pause_id`, pauseId)}
        RETURNING decision`);
    });
    return standing && documentOf(standing.decision);
  }

  async requestCancel(executionId: string): Promise<boolean> {
    const count = await this.database.write(() =>
      run(
        sql`UPDATE agboss_executions AS e SET is_cancel_requested = 1 WHERE execution_id = ${executionId} AND ${IS_ACTIVE}`,
      ),
    );
    return count > 0;
  }

  async findInboxes(executionIds: readonly string[]): Promise<Inbox[]> {
    const mail = await this.database.read<MailRow>(sql`
      SELECT e.execution_id AS "executionId", e.is_cancel_requested AS "isCancelRequested", p.pause_id AS "pauseId",
        p.decision
      FROM agboss_executions e LEFT JOIN agboss_pauses p ON p.execution = e.position AND p.decision IS NOT NULL
      WHERE ${this.database.dialect.isAmong(sql`e.execution_id`, executionIds)}
        AND (e.is_cancel_requested = 1 OR p.decision IS NOT NULL)
      ORDER BY p.position`);
    const inboxes = new Map<string, Inbox & { decisions: Inbox["decisions"][number][] }>();
    for (const { executionId, isCancelRequested, pauseId, decision } of mail) {
      const inbox = inboxes.get(executionId) ?? {
        executionId,
        isCancelRequested: isCancelRequested === 1,
        decisions: [],
      };
      if (pauseId !== null) inbox.decisions.push({ pauseId, decision: documentOf(decision) });
      inboxes.set(executionId, inbox);
    }
    return executionIds.flatMap((executionId) => inboxes.get(executionId) ?? []);
  }
}
