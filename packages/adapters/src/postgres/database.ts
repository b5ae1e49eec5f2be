import { randomUUID } from "node:crypto";
import type { Commit } from "@agboss/runtime";
import type { Database } from "../sql/database.js";
import { InFlight } from "../sql/in-flight.js";
import { type Sql, sql } from "../sql/sql.js";
import { rows, run, type Steps } from "../sql/steps.js";
import { POSTGRES } from "./dialect.js";
import type { Session } from "./session.js";
import type { Sessions } from "./sessions.js";

const MILLISECONDS_BETWEEN_SWEEPS = 60_000;

/** A receipt is needed only while its write is tried again, which ends within a minute. */
const SWEEP_RECEIPTS = sql`
  DELETE FROM agboss_receipts WHERE id IN (
    SELECT id FROM agboss_receipts WHERE written_at < now() - interval '10 minutes' FOR UPDATE SKIP LOCKED)`;

export class PostgresDatabase implements Database {
  readonly dialect = POSTGRES;
  private readonly inFlight: InFlight;
  private nextSweep = 0;

  constructor(private readonly sessions: Sessions) {
    this.inFlight = new InFlight(sessions.address.subject);
  }

  read<Row>(query: Sql): Promise<Row[]> {
    return this.operate((session) => session.perform(rows<Row>(query)));
  }

  /**
   * If the answer to COMMIT is lost, the data cannot tell what happened, since others may have moved on from it. So the
   * transaction also writes a receipt. The next attempt waits for that row's fate, and if it stands, gives the result
   * that it had.
   */
  write<Result>(steps: () => Steps<Result>): Promise<Result> {
    const writeReceipt = `INSERT INTO agboss_receipts (id) VALUES ('${randomUUID()}') ON CONFLICT DO NOTHING`;
    let result: Result;
    return this.operate(async (session) => {
      await this.sweep(session);
      if ((await session.begin(writeReceipt)) > 0) result = await session.perform(steps());
      await session.commit();
      return result;
    });
  }

  append(commit: Commit): Promise<boolean> {
    return this.operate((session) => session.perform(POSTGRES.append(commit)));
  }

  scrub(): Promise<void> {
    // Dead rows and the write-ahead log are the server's to reclaim.
    return Promise.resolve();
  }

  close(): Promise<void> {
    return this.inFlight.close(() => this.sessions.end());
  }

  private async sweep(session: Session): Promise<void> {
    if (performance.now() < this.nextSweep) return;
    this.nextSweep = performance.now() + MILLISECONDS_BETWEEN_SWEEPS;
    await session.perform(run(SWEEP_RECEIPTS));
  }

  private operate<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    return this.inFlight.track(() => this.sessions.retrying(work));
  }
}
