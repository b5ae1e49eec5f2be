import type { Sql } from "./sql.js";

export interface Step {
  readonly statement: Sql;
  readonly wants: "rows" | "count";
}

/**
 * The body of a transaction: it yields statements and is given their results. So one body serves SQLite, which must
 * not wait inside a transaction, and PostgreSQL, which must. It may be run again, so it changes nothing but the database.
 */
export type Steps<Result> = Generator<Step, Result, unknown>;

export function* rows<Row>(statement: Sql): Steps<Row[]> {
  return (yield { statement, wants: "rows" }) as Row[];
}

export function* firstRow<Row>(statement: Sql): Steps<Row | undefined> {
  return (yield* rows<Row>(statement))[0];
}

/** For a statement that is sure to give a row. */
export function* onlyRow<Row>(statement: Sql): Steps<Row> {
  return (yield* firstRow(statement)) as Row;
}

/** Gives the number of rows that the statement changed. */
export function* run(statement: Sql): Steps<number> {
  return (yield { statement, wants: "count" }) as number;
}
