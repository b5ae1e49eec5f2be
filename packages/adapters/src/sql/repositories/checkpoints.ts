import {
  BaseCheckpointSaver,
  type Commit,
  type Duration,
  type Lease,
  type NewExecution,
  type Release,
  type StoredDocument,
} from "@agboss/runtime";
import type { Database, Dialect } from "../database.js";
import { type Sql, sql } from "../sql.js";
import { firstRow, onlyRow, rows, run, type Steps } from "../steps.js";
import { HAS_MAIL, hasText, IS_ACTIVE, isUnheld } from "./clauses.js";
import { documentOf, textOf } from "./rows.js";
import { addingTurn } from "./turns.js";

interface ExecutionKeys {
  readonly position: number;
  readonly thread: number;
}

/**
 * An execution's row is the lock on its journal, its pauses and its inbox. A thread's row is the lock on which
 * execution is active. Whoever holds a thread never waits for its active execution, so the two cannot deadlock.
 */
export class SqlCheckpointSaver extends BaseCheckpointSaver {
  constructor(
    private readonly database: Database,
    readonly lease: Duration,
  ) {
    super();
  }

  begin(
    execution: NewExecution,
    first: StoredDocument,
    lease: Lease,
  ): Promise<{ earlierTurns: number } | "foreign" | "busy"> {
    return this.database.write(() => this.beginning(execution, first, lease));
  }

  commit(commit: Commit): Promise<"committed" | "signalled" | "lost"> {
    const { entries, opened, closed, takesCancel, release } = commit;
    if (release || takesCancel || opened?.length || closed?.length || entries.length === 0) {
      return this.database.write(() => this.committing(commit));
    }
    return this.database.append(commit).then((isHeld) => (isHeld ? "committed" : "lost"));
  }

  acquire(lease: Lease): Promise<"paused" | "running" | undefined> {
    return this.database.write(() => this.acquiring(lease));
  }

  reopen(lease: Lease): Promise<"reopened" | "busy" | "notFailed"> {
    return this.database.write(() => this.reopening(lease));
  }

  async renew(leases: readonly Lease[]): Promise<string[]> {
    return leases.length === 0 ? [] : this.database.write(() => this.renewing(leases));
  }

  async read(executionId: string, from = 0): Promise<StoredDocument[]> {
    const journal = await this.database.read<{ entry: string }>(
      this.database.dialect.journal(executionId, from),
    );
    return journal.map(({ entry }) => documentOf(entry));
  }

  private *beginning(
    { executionId, tenantId, threadId, owner, workflow, startedAt }: NewExecution,
    first: StoredDocument,
    lease: Lease,
  ): Steps<{ earlierTurns: number } | "foreign" | "busy"> {
    const { dialect } = this.database;
    // The update changes nothing. It locks a thread that exists, with no gap in which that could be erased.
    const thread = yield* onlyRow<{
      id: number;
      owner: string | null;
      active: string | null;
      turns: number;
    }>(sql`
      INSERT INTO agboss_threads AS t (tenant_id, thread_id, owner, created_at, updated_at)
      VALUES (${tenantId}, ${threadId}, ${owner}, ${startedAt}, ${startedAt})
      ON CONFLICT (tenant_id, ${dialect.indexed(sql`thread_id`)}) DO UPDATE SET turn_count = t.turn_count
      RETURNING id, owner, active_execution_id AS active, turn_count AS turns`);
    if (thread.owner !== null && thread.owner !== owner) return "foreign";
    if (thread.active !== null) return "busy";

    const { position } = yield* onlyRow<{ position: number }>(sql`
      INSERT INTO agboss_executions (execution_id, thread, tenant_id, owner, workflow, status, started_at,
        updated_at, earlier_turns, token, lease_until)
      VALUES (${executionId}, ${thread.id}, ${tenantId}, ${owner}, ${workflow}, 'running', ${startedAt},
        ${startedAt}, ${thread.turns}, ${lease.token}, ${this.leaseEnd()})
      RETURNING position`);
    yield* run(sql`
      UPDATE agboss_threads SET active_execution_id = ${executionId}, position = ${position}, updated_at = ${startedAt}
      WHERE id = ${thread.id}`);
    yield* dialect.append({ lease, from: 0, entries: [first] });
    return { earlierTurns: thread.turns };
  }

  private *committing(commit: Commit): Steps<"committed" | "signalled" | "lost"> {
    const { dialect } = this.database;
    const { lease, entries, opened = [], closed = [], takesCancel, release } = commit;
    const execution = yield* firstRow<ExecutionKeys>(sql`
      SELECT position, thread FROM agboss_executions
      WHERE execution_id = ${lease.executionId} AND token = ${lease.token} ${dialect.forUpdate}`);
    if (!execution) return "lost";
    const { position } = execution;

    if (entries.length > 0) yield* dialect.append(commit);
    for (const { pauseId, role, expiresAt, ask } of opened) {
      yield* run(sql`
        INSERT INTO agboss_pauses (execution, tenant_id, owner, pause_id, role, expires_at, ask)
        SELECT position, tenant_id, owner, ${pauseId}, ${role}, ${expiresAt}, ${textOf(ask)}
        FROM agboss_executions WHERE position = ${position}
        ON CONFLICT DO NOTHING`);
    }
    for (const pauseId of closed) {
      yield* run(sql`
        DELETE FROM agboss_pauses WHERE execution = ${position} AND ${hasText(dialect, sql`pause_id`, pauseId)}`);
    }
    if (takesCancel) {
      yield* run(sql`UPDATE agboss_executions SET is_cancel_requested = 0 WHERE position = ${position}`);
    }
    return release ? yield* releasing(dialect, execution, release) : "committed";
  }

  private *acquiring(lease: Lease): Steps<"paused" | "running" | undefined> {
    const { dialect } = this.database;
    const execution = yield* firstRow<{ status: "paused" | "running" }>(sql`
      SELECT status FROM agboss_executions e
      WHERE execution_id = ${lease.executionId} AND ${IS_ACTIVE} AND ${isUnheld(dialect)} ${dialect.forUpdate}`);
    if (execution) yield* this.taking(lease, execution.status);
    return execution?.status;
  }

  private *reopening(lease: Lease): Steps<"reopened" | "busy" | "notFailed"> {
    const { executionId } = lease;
    const thread = yield* firstRow<{ id: number; active: string | null }>(sql`
      SELECT id, active_execution_id AS active FROM agboss_threads
      WHERE id = (SELECT thread FROM agboss_executions WHERE execution_id = ${executionId} AND status = 'failed')
      ${this.database.dialect.forUpdate}`);
    if (!thread || thread.active === executionId) return "notFailed";
    if (thread.active !== null) return "busy";
    if (!(yield* this.taking(lease, "failed"))) return "notFailed";
    yield* run(sql`UPDATE agboss_threads SET active_execution_id = ${executionId} WHERE id = ${thread.id}`);
    return "reopened";
  }

  private *taking({ executionId, token }: Lease, status: "paused" | "running" | "failed"): Steps<boolean> {
    const count = yield* run(sql`
      UPDATE agboss_executions SET status = 'running', summary = NULL, token = ${token}, lease_until = ${this.leaseEnd()}
      WHERE execution_id = ${executionId} AND status = ${status}`);
    return count > 0;
  }

  private *renewing(leases: readonly Lease[]): Steps<string[]> {
    const { dialect } = this.database;
    const ids = leases.map(({ executionId }) => executionId);
    const standing = yield* rows<{ id: string; token: string | null }>(sql`
      SELECT execution_id AS id, token FROM agboss_executions
      WHERE ${dialect.isAmong(sql`execution_id`, ids)} ORDER BY position ${dialect.forUpdate}`);
    const tokens = new Map(standing.map(({ id, token }) => [id, token]));
    const held: string[] = [];
    const lost: string[] = [];
    for (const { executionId, token } of leases) {
      (tokens.get(executionId) === token ? held : lost).push(executionId);
    }
    yield* run(sql`
      UPDATE agboss_executions SET lease_until = ${this.leaseEnd()} WHERE ${dialect.isAmong(sql`execution_id`, held)}`);
    return lost;
  }

  private leaseEnd(): Sql {
    return sql`${this.database.dialect.now()} + ${this.lease.milliseconds}`;
  }
}

function* releasing(
  dialect: Dialect,
  { position, thread }: ExecutionKeys,
  release: Release,
): Steps<"committed" | "signalled"> {
  const giveUp = sql`UPDATE agboss_executions AS e SET token = NULL, lease_until = NULL`;
  if (release.status === "running") {
    yield* run(sql`${giveUp} WHERE position = ${position}`);
    return "committed";
  }

  const stop = sql`${giveUp}, status = ${release.status}, updated_at = ${release.at}, summary = ${textOf(release.summary)}`;
  if (release.status === "paused") {
    const count = yield* run(
      sql`${stop}, wake_at = ${release.wakeAt} WHERE position = ${position} AND NOT ${HAS_MAIL}`,
    );
    return count > 0 ? "committed" : "signalled";
  }

  yield* run(sql`${stop}, wake_at = NULL, is_cancel_requested = 0 WHERE position = ${position}`);
  yield* run(sql`DELETE FROM agboss_pauses WHERE execution = ${position}`);
  yield* run(sql`
    UPDATE agboss_threads
    SET active_execution_id = NULL, updated_at = ${release.at}, turn_count = turn_count + ${release.turn ? 1 : 0}
    WHERE id = ${thread}`);
  if (release.turn) yield* addingTurn(dialect, thread, position, release.turn);
  return "committed";
}
