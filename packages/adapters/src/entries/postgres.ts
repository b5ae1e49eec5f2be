import { checkOptionKeys, type Duration, StoreProvider } from "@agboss/runtime";
import { addressOf } from "../postgres/address.js";
import { leaseOf } from "../sql/options.js";

export interface PostgresOptions {
  /**
   * As `postgres://user:password@host:5432/database`. It is checked when the store opens, so `process.env.DATABASE_URL`
   * may be unset where another store takes this one's place, as in a test.
   */
  readonly url: string | undefined;
  /** How long a process that has died keeps its runs from others. The default is 30 seconds. */
  readonly lease?: Duration | undefined;
}

/** Keeps runs in PostgreSQL, which many machines can share. List it in `providers`. It needs the package `pg`. */
export function providePostgres(options: PostgresOptions): StoreProvider {
  const name = "providePostgres";
  checkOptionKeys(name, options, ["url", "lease"]);
  const { url } = options;
  const lease = leaseOf(name, options.lease);
  return new StoreProvider(async () =>
    (await import("../postgres/open.js")).openPostgres(addressOf(url), lease),
  );
}
