import { setTimeout as sleep } from "node:timers/promises";
import type { ExecutionRecordRepository } from "@agboss/runtime";
import type { Database } from "../database.js";
import { allOf, type Sql, sql } from "../sql.js";
import { rows, run, type Steps } from "../steps.js";
import { IS_ACTIVE, page, type QueryOf } from "./clauses.js";
import { keepingInputs } from "./turns.js";

const BATCH_SIZE = 200;
/** Lets a process that waits for SQLite's one lock have its turn. */
const MILLISECONDS_BETWEEN_BATCHES = 5;

export async function prune(
  database: Database,
  { before, tenantId, threads }: QueryOf<ExecutionRecordRepository["prune"]>,
): Promise<{ executions: number; threads: number }> {
  const isOld = allOf(sql`updated_at < ${before}`, tenantId !== undefined && sql`tenant_id = ${tenantId}`);
  const isEnded = sql`${isOld} AND NOT ${IS_ACTIVE}`;
  const isEmpty = sql`${isOld} AND NOT EXISTS (SELECT 1 FROM agboss_executions e WHERE e.thread = t.id)`;
  return {
    executions: await deleteInBatches(
      database,
      sql`agboss_executions AS e`,
      sql`position`,
      isEnded,
      (doomed) => keepingInputs(database.dialect, doomed),
    ),
    threads: threads ? await deleteInBatches(database, sql`agboss_threads AS t`, sql`id`, isEmpty) : 0,
  };
}

/** Searches without a lock, and looks at each batch again once it is locked. */
async function deleteInBatches(
  database: Database,
  table: Sql,
  key: Sql,
  condition: Sql,
  before?: (doomed: Sql) => Steps<void>,
): Promise<number> {
  const { dialect } = database;
  let count = 0;
  let cursor: number | undefined;
  for (;;) {
    const found = await database.read<{ key: number }>(
      sql`SELECT ${key} AS key FROM ${table} ${page(key, "oldestFirst", { cursor, limit: BATCH_SIZE }, condition)}`,
    );
    if (found.length === 0) return count;
    const keys = found.map((row) => row.key);
    const inBatch = dialect.isAmong(key, keys);
    count += await database.write(function* () {
      yield* rows(sql`SELECT 1 FROM ${table} WHERE ${inBatch} ORDER BY ${key} ${dialect.forUpdate}`);
      if (before) yield* before(sql`SELECT ${key} FROM ${table} WHERE ${inBatch} AND ${condition}`);
      return yield* run(sql`DELETE FROM ${table} WHERE ${inBatch} AND ${condition}`);
    });
    if (keys.length < BATCH_SIZE) return count;
    cursor = keys.at(-1);
    await sleep(MILLISECONDS_BETWEEN_BATCHES);
  }
}
