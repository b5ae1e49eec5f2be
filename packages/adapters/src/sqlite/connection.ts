import type Libsql from "libsql";
import type { Sql } from "../sql/sql.js";
import type { Step, Steps } from "../sql/steps.js";
import { isBusy } from "./errors.js";

/**
 * Runs steps on a libsql connection, without ever waiting. It throws libsql's own errors.
 *
 * A prepared statement that meets a lock stays in progress, which blocks every later commit, and libsql has no way
 * to reset one without running it. So locks are taken by `exec`, which leaves nothing behind.
 */
export class Connection {
  private readonly prepared = new Map<string, Libsql.Statement>();
  /** Spares most statements the writing and hashing of their text. */
  private byTemplate = new WeakMap<object, Libsql.Statement>();

  constructor(private readonly database: Libsql.Database) {}

  exec(text: string): void {
    this.database.exec(text);
  }

  /** Within `reading` or `writing`, unless no statement can meet a lock. */
  perform<Result>(steps: Steps<Result>): Result {
    let next = steps.next();
    while (!next.done) next = steps.next(this.step(next.value));
    return next.value;
  }

  reading<Result>(body: () => Result): Result {
    // BEGIN alone takes no lock.
    return this.transaction("BEGIN; PRAGMA schema_version", body);
  }

  writing<Result>(body: () => Result): Result {
    return this.transaction("BEGIN IMMEDIATE", body);
  }

  /** For steps of one statement, which is a transaction by itself, and a third cheaper. */
  writeAlone<Result>(steps: () => Steps<Result>): Result {
    try {
      return this.perform(steps());
    } catch (error) {
      if (isBusy(error)) this.halt(steps());
      throw error;
    }
  }

  rollBack(): void {
    // After some errors, such as a full disk, SQLite has rolled back by itself.
    if (this.database.inTransaction) this.exec("ROLLBACK");
  }

  close(): void {
    // libsql lets go of the file only when these have been collected.
    this.prepared.clear();
    this.byTemplate = new WeakMap();
    this.database.close();
  }

  private transaction<Result>(begin: string, body: () => Result): Result {
    try {
      this.exec(begin);
      const result = body();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      this.rollBack();
      throw error;
    }
  }

  /** Ends a write that is in progress, by running it again where it is sure to be refused. */
  private halt(steps: Steps<unknown>): void {
    this.exec("PRAGMA query_only = ON");
    try {
      this.perform(steps);
    } catch {
      // The refusal.
    }
    this.exec("PRAGMA query_only = OFF");
  }

  private step({ statement, wants }: Step): unknown {
    const values = statement
      .values()
      .map((value) => (typeof value === "object" ? JSON.stringify(value) : (value ?? null)));
    const prepared = this.preparedFor(statement);
    // Never `get`, which after one failure goes on with the values that failed.
    return wants === "rows" ? prepared.all(values) : prepared.run(values).changes;
  }

  private preparedFor(statement: Sql): Libsql.Statement {
    const { template } = statement;
    let prepared = template && this.byTemplate.get(template);
    if (prepared) return prepared;
    const text = statement.render(() => "?");
    this.prepared.set(text, (prepared = this.prepared.get(text) ?? this.database.prepare(text)));
    if (template) this.byTemplate.set(template, prepared);
    return prepared;
  }
}
