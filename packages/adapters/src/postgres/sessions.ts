import { setTimeout as sleep } from "node:timers/promises";
import { loadPeer, StoreError } from "@agboss/runtime";
import type { Pool, PoolClient } from "pg";
import type { Address } from "./address.js";
import { DriverError, RETRY_SECONDS, storeErrorOf } from "./errors.js";
import { Session } from "./session.js";

/** The types of number that the schema has: bigint, smallint, integer and double precision. */
const NUMBER_OIDS = new Set([20, 21, 23, 701]);

/** A pool of connections. Its methods reject with a `StoreError`. */
export class Sessions {
  private constructor(
    private readonly pool: Pool,
    readonly address: Address,
  ) {}

  static async to(address: Address): Promise<Sessions> {
    const { default: pg } = await loadPeer(
      () => import("pg"),
      () =>
        new StoreError("store.missing-driver", "agboss/postgres needs pg. Install it with `npm install pg`."),
    );
    const pool = new pg.Pool({
      connectionString: address.url,
      fallback_application_name: "agboss",
      max: 10,
      connectionTimeoutMillis: 5000,
      query_timeout: 15_000,
      keepAlive: true,
      allowExitOnIdle: true,
      // Our own, since an application may have changed pg's, which are global.
      types: { getTypeParser: (oid: number) => (NUMBER_OIDS.has(oid) ? Number : String) },
    });
    // Unheard, these would end the process. The pool drops an idle connection that fails, and a busy one fails its query.
    const ignore = (): void => undefined;
    pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
    return new Sessions(pool, address);
  }

  once<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    return this.attempt(work).catch((error: unknown) => {
      throw storeErrorOf(this.address, error);
    });
  }

  /** Does the work again after a failure that may pass, even one that left it unknown whether it was done. */
  async retrying<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    const deadline = performance.now() + RETRY_SECONDS * 1000;
    for (let delay = 25; ; delay = Math.min(delay * 2, 1000)) {
      try {
        return await this.attempt(work);
      } catch (error) {
        const mayPass = error instanceof DriverError && error.isTransient;
        if (!mayPass || performance.now() >= deadline) throw storeErrorOf(this.address, error);
      }
      await sleep(delay * (0.5 + Math.random() / 2));
    }
  }

  end(): Promise<void> {
    return this.pool.end();
  }

  private async attempt<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    let client: PoolClient;
    try {
      client = await this.pool.connect();
    } catch (error) {
      throw new DriverError(error, this.address);
    }
    try {
      const result = await work(new Session(client, this.address));
      client.release();
      return result;
    } catch (error) {
      // Dropping the connection rolls back, whatever state it is in.
      client.release(true);
      throw error;
    }
  }
}
