import type { Commit } from "@agboss/runtime";
import type { Sql } from "./sql.js";
import type { Steps } from "./steps.js";

/** Where the SQL of two databases differs. */
export interface Dialect {
  /** Ends a SELECT whose rows no other transaction may change until this one ends. */
  readonly forUpdate: Sql;
  /** The store's clock, in milliseconds. */
  now(): Sql;
  /** The form in which indexes hold a text that may be long. */
  indexed(text: Sql): Sql;
  isAmong(column: Sql, values: readonly string[] | readonly number[]): Sql;
  /** Adds the entries to the journal if the lease is held, and gives whether it is. */
  append(commit: Commit): Steps<boolean>;
  /** Selects each `entry` of a journal, in order, but for the first `from`. */
  journal(executionId: string, from: number): Sql;
  /** The text of the first entry of the execution at that position. */
  firstEntry(position: Sql): Sql;
  /** Selects a row if the table `agboss_schema` exists. */
  readonly findSchemaTable: Sql;
}

/** What the repositories need of a database. It rejects with a `StoreError`. */
export interface Database {
  readonly dialect: Dialect;
  read<Row>(query: Sql): Promise<Row[]>;
  /** Runs the steps as a transaction that takes effect once, and resolves when it is durable. */
  write<Result>(steps: () => Steps<Result>): Promise<Result>;
  /** The dialect's `append` as a write of its own, which is what most steps of a run cost. */
  append(commit: Commit): Promise<boolean>;
  /** Removes the copies of deleted rows that the database's files still hold, as far as a client can. */
  scrub(): Promise<void>;
  /** Waits for what is in flight. */
  close(): Promise<void>;
}
