// In every query, `e` is an execution, `t` a thread and `p` a pause.
import type { PageQuery, ThreadKey } from "@agboss/runtime";
import type { Dialect } from "../database.js";
import { allOf, type Sql, sql } from "../sql.js";

export type QueryOf<Method extends (query: never) => unknown> = Parameters<Method>[0];

/** Word for word the condition of the index `agboss_executions_active`. */
export const IS_ACTIVE = sql`e.status IN ('running', 'paused')`;

export const HAS_MAIL = sql`(e.is_cancel_requested = 1
  OR EXISTS (SELECT 1 FROM agboss_pauses p WHERE p.execution = e.position AND p.decision IS NOT NULL))`;

export function isUnheld(dialect: Dialect): Sql {
  return sql`(e.token IS NULL OR e.lease_until <= ${dialect.now()})`;
}

/** Compares a text column in the form that its index has. `undefined` matches NULL. */
export function hasText(dialect: Dialect, column: Sql, text: string | undefined): Sql {
  if (text === undefined) return sql`${dialect.indexed(column)} IS NULL`;
  return sql`${dialect.indexed(column)} = ${dialect.indexed(sql`${text}`)}`;
}

export function isThread(dialect: Dialect, { tenantId, threadId }: ThreadKey): Sql {
  return sql`t.tenant_id = ${tenantId} AND ${hasText(dialect, sql`t.thread_id`, threadId)}`;
}

/** A bound that fits an integer column, though it was `Infinity`. */
export function bounded(count: number): number {
  return Math.min(count, Number.MAX_SAFE_INTEGER);
}

/** The end of a query for one page, from WHERE on. */
export function page(
  position: Sql,
  order: "oldestFirst" | "newestFirst",
  { cursor, limit }: PageQuery,
  ...conditions: readonly (Sql | false)[]
): Sql {
  const [beyond, direction] = order === "oldestFirst" ? [sql`>`, sql`ASC`] : [sql`<`, sql`DESC`];
  return sql`WHERE ${allOf(...conditions, cursor !== undefined && sql`${position} ${beyond} ${cursor}`)}
    ORDER BY ${position} ${direction} LIMIT ${bounded(limit)}`;
}
