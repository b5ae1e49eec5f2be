import type { Dialect } from "../sql/database.js";
import { sql } from "../sql/sql.js";
import { run } from "../sql/steps.js";

export const SQLITE: Dialect = {
  // A write holds the whole database.
  forUpdate: sql``,
  now: () => sql`${Date.now()}`,
  indexed: (text) => text,
  isAmong: (column, values) => sql`${column} IN (SELECT value FROM json_each(${values}))`,

  *append({ lease, from, entries }) {
    let index = from;
    for (const entry of entries) {
      const count = yield* run(sql`INSERT INTO agboss_journal (id, entry)
        SELECT position << 28 | ${index++}, ${JSON.stringify(entry)}
        FROM agboss_executions WHERE execution_id = ${lease.executionId} AND token = ${lease.token}`);
      if (count === 0) return false;
    }
    return true;
  },

  journal: (executionId, from) => sql`
    SELECT j.entry FROM agboss_executions e
      JOIN agboss_journal j ON j.id >= (e.position << 28) + CAST(${from} AS INTEGER) AND j.id < (e.position + 1) << 28
    WHERE e.execution_id = ${executionId} ORDER BY j.id`,

  firstEntry: (position) => sql`(SELECT entry FROM agboss_journal WHERE id = ${position} << 28)`,

  findSchemaTable: sql`SELECT 1 FROM sqlite_schema WHERE name = 'agboss_schema'`,
};
