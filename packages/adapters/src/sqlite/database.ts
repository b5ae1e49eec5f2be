import type { Commit } from "@agboss/runtime";
import type { Database } from "../sql/database.js";
import { InFlight } from "../sql/in-flight.js";
import { type Sql, sql } from "../sql/sql.js";
import { onlyRow, rows, type Steps } from "../sql/steps.js";
import type { Connection } from "./connection.js";
import { SQLITE } from "./dialect.js";
import { storeErrorOf, subjectOf } from "./errors.js";
import { patiently } from "./patience.js";
import { WriteQueue } from "./write-queue.js";

export class SqliteDatabase implements Database {
  readonly dialect = SQLITE;
  private readonly queue: WriteQueue;
  private readonly inFlight: InFlight;

  constructor(
    private readonly connection: Connection,
    private readonly path: string,
  ) {
    this.queue = new WriteQueue(connection);
    this.inFlight = new InFlight(subjectOf(path));
  }

  read<Row>(query: Sql): Promise<Row[]> {
    const { connection } = this;
    return this.operate(() =>
      patiently(() => connection.reading(() => connection.perform(rows<Row>(query)))),
    );
  }

  write<Result>(steps: () => Steps<Result>): Promise<Result> {
    return this.operate(() => this.queue.add(steps, false));
  }

  append(commit: Commit): Promise<boolean> {
    return this.operate(() => this.queue.add(() => SQLITE.append(commit), commit.entries.length === 1));
  }

  scrub(): Promise<void> {
    return this.operate(() => patiently(() => this.emptyLog()));
  }

  close(): Promise<void> {
    return this.inFlight.close(() => {
      try {
        // So that the file alone is a whole copy.
        this.emptyLog();
      } catch {
        // The log is as durable as the file, and whoever opens the database next reads it.
      }
      this.connection.close();
    });
  }

  /** Moves the write-ahead log into the file, and cuts it to nothing. */
  private emptyLog(): void {
    const { busy } = this.connection.perform(onlyRow<{ busy: number }>(sql`PRAGMA wal_checkpoint(TRUNCATE)`));
    if (busy) throw Object.assign(new Error("the write-ahead log is in use"), { code: "SQLITE_BUSY" });
  }

  private operate<Result>(operation: () => Promise<Result>): Promise<Result> {
    return this.inFlight.track(operation).catch((error: unknown) => {
      throw storeErrorOf(this.path, error);
    });
  }
}
