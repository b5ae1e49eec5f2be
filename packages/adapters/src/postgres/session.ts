import type { PoolClient, QueryResult } from "pg";
import type { SqlValue } from "../sql/sql.js";
import type { Step, Steps } from "../sql/steps.js";
import type { Address } from "./address.js";
import { DriverError } from "./errors.js";

// The limits are set for each transaction, since a pooler such as PgBouncer refuses them at login. With the first,
// the server takes a frozen client's locks away, and it does so before a client that waits for them gives up.
const BEGIN = `BEGIN ISOLATION LEVEL READ COMMITTED;
  SET LOCAL idle_in_transaction_session_timeout = '5s'; SET LOCAL statement_timeout = '14s'`;

/** One connection, for the length of one attempt. What fails in pg is thrown as a `DriverError`. */
export class Session {
  constructor(
    private readonly client: PoolClient,
    private readonly address: Address,
  ) {}

  /** Begins a transaction and runs a statement, in one round trip. Gives that statement's count of rows. */
  async begin(first: string): Promise<number> {
    const results = (await this.query(`${BEGIN}; ${first}`)) as unknown as QueryResult[];
    return results.at(-1)?.rowCount ?? 0;
  }

  async perform<Result>(steps: Steps<Result>): Promise<Result> {
    let next = steps.next();
    while (!next.done) next = steps.next(await this.step(next.value));
    return next.value;
  }

  async commit(): Promise<void> {
    await this.query("COMMIT");
  }

  private async step({ statement, wants }: Step): Promise<unknown> {
    const values: SqlValue[] = [];
    const text = statement.render((value) => `$${values.push(value)}`);
    const { rows, rowCount } = await this.query(text, values);
    return wants === "rows" ? rows : (rowCount ?? 0);
  }

  private async query(text: string, values?: SqlValue[]): Promise<QueryResult> {
    try {
      return await this.client.query(text, values);
    } catch (error) {
      throw new DriverError(error, this.address);
    }
  }
}
