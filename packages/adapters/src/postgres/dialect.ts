import type { Dialect } from "../sql/database.js";
import { sql } from "../sql/sql.js";
import { firstRow } from "../sql/steps.js";

export const POSTGRES: Dialect = {
  forUpdate: sql`FOR UPDATE`,
  now: () => sql`date_part('epoch', clock_timestamp()) * 1000`,
  indexed: (text) => sql`agboss_digest(${text})`,
  isAmong: (column, values) => sql`${column} = ANY (${values})`,

  // One statement, which may be repeated. Its lock makes whoever takes the lease next wait, and so see these entries.
  // An entry that stands already is accepted if it is the same; any other becomes a NULL, which the table refuses.
  *append({ lease, from, entries }) {
    const held = yield* firstRow(sql`
      WITH held AS (
        SELECT position FROM agboss_executions
        WHERE execution_id = ${lease.executionId} AND token = ${lease.token} FOR SHARE
      ), added AS (
        INSERT INTO agboss_journal AS j (execution, number, entry)
        SELECT position, ${from} + ordinal - 1, entry
        FROM held, unnest(${entries.map((entry) => JSON.stringify(entry))}::text[]) WITH ORDINALITY AS given (entry, ordinal)
        ON CONFLICT (execution, number) DO UPDATE SET entry = NULL WHERE j.entry <> excluded.entry
      )
      SELECT 1 FROM held`);
    return held !== undefined;
  },

  journal: (executionId, from) => sql`
    SELECT entry FROM agboss_journal
    WHERE execution = (SELECT position FROM agboss_executions WHERE execution_id = ${executionId})
      AND number >= ${from}
    ORDER BY number`,

  firstEntry: (position) =>
    sql`(SELECT entry FROM agboss_journal WHERE execution = ${position} AND number = 0)`,

  findSchemaTable: sql`
    SELECT 1 FROM pg_catalog.pg_tables WHERE tablename = 'agboss_schema' AND schemaname = ANY (current_schemas(false))`,
};
