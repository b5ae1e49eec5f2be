import { type Duration, type Store, StoreError } from "@agboss/runtime";
import { migrate } from "../sql/migrate.js";
import { sql } from "../sql/sql.js";
import { onlyRow } from "../sql/steps.js";
import { storeOn } from "../sql/store.js";
import type { Address } from "./address.js";
import { PostgresDatabase } from "./database.js";
import { POSTGRES } from "./dialect.js";
import { MIGRATIONS } from "./schema.js";
import { Sessions } from "./sessions.js";

/** The key is "agboss" in ASCII. */
const LOCK_SCHEMA = "SELECT pg_advisory_xact_lock(x'6167626f7373'::bigint)";

export async function openPostgres(address: Address, lease: Duration): Promise<Store> {
  const sessions = await Sessions.to(address);
  try {
    await checkServer(sessions);
    await migrate(
      {
        subject: address.subject,
        dialect: POSTGRES,
        inspect: (steps) => sessions.retrying((session) => session.perform(steps())),
        alter: (steps) =>
          sessions.retrying(async (session) => {
            await session.begin(LOCK_SCHEMA);
            const result = await session.perform(steps());
            await session.commit();
            return result;
          }),
      },
      MIGRATIONS,
    );
  } catch (error) {
    await sessions.end();
    throw error;
  }
  return storeOn(new PostgresDatabase(sessions), lease);
}

/** It is tried only once: at startup, a wrong URL is likelier than a restart. */
async function checkServer(sessions: Sessions): Promise<void> {
  const { encoding } = await sessions.once((session) =>
    session.perform(
      onlyRow<{ encoding: string }>(sql`SELECT current_setting('server_encoding') AS encoding`),
    ),
  );
  // SQL_ASCII keeps whatever bytes it is given.
  if (encoding === "UTF8" || encoding === "SQL_ASCII") return;
  throw new StoreError(
    "store.unavailable",
    `${sessions.address.subject} has the encoding ${encoding}, which cannot hold every text. ` +
      "Use a database that was created with ENCODING 'UTF8'.",
  );
}
