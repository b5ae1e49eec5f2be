import type Libsql from "libsql";
import type { Step, Steps } from "../sql/steps.js";

/** Runs steps on a libsql connection, without ever waiting. It throws libsql's own errors. */
export class Connection {
  private readonly prepared = new Map<string, Libsql.Statement>();

  constructor(private readonly database: Libsql.Database) {}

  exec(text: string): void {
    this.database.exec(text);
  }

  perform<Result>(steps: Steps<Result>): Result {
    let next = steps.next();
    while (!next.done) next = steps.next(this.step(next.value));
    return next.value;
  }

  transaction<Result>(body: () => Result): Result {
    this.exec("BEGIN IMMEDIATE");
    try {
      const result = body();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      // After some errors, such as a full disk, SQLite has rolled back by itself.
      if (this.database.inTransaction) this.exec("ROLLBACK");
      throw error;
    }
  }

  close(): void {
    // libsql lets go of the file only when these have been collected.
    this.prepared.clear();
    this.database.close();
  }

  private step({ statement, wants }: Step): unknown {
    const values: (string | number | null)[] = [];
    const text = statement.render((value) => {
      values.push(typeof value === "object" ? JSON.stringify(value) : (value ?? null));
      return "?";
    });
    let prepared = this.prepared.get(text);
    if (!prepared) this.prepared.set(text, (prepared = this.database.prepare(text)));
    try {
      // Never `get`, which after one failure goes on with the values that failed.
      return wants === "rows" ? prepared.all(values) : prepared.run(values).changes;
    } catch (error) {
      // libsql leaves a failed statement in progress, which blocks every later commit. This resets it, and runs nothing.
      prepared.iterate(values);
      throw error;
    }
  }
}
