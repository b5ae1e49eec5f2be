import { accessSync, constants, existsSync, mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { Duration, Store } from "@agboss/runtime";
import { migrate, type Migration } from "../sql/migrate.js";
import { storeOn } from "../sql/store.js";
import { Connection } from "./connection.js";
import { SqliteDatabase } from "./database.js";
import { SQLITE } from "./dialect.js";
import { loadLibsql } from "./driver.js";
import { storeErrorOf, subjectOf, unavailable } from "./errors.js";
import { patiently } from "./patience.js";
import { MIGRATIONS } from "./schema.js";

export interface SqliteSettings {
  /** Absolute, so that libsql cannot take it for a URL. */
  readonly path: string;
  readonly lease: Duration;
  readonly synchronous: "full" | "normal";
}

export async function openSqlite(
  { path, lease, synchronous }: SqliteSettings,
  migrations: readonly Migration[] = MIGRATIONS,
): Promise<Store> {
  const connection = await connect(path);
  try {
    // SQLite's own wait for a lock blocks the event loop, so it is only long enough for another's commit.
    connection.exec("PRAGMA busy_timeout = 5");
    await patiently(() =>
      connection.exec(
        `PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = ${synchronous}`,
      ),
    );
    await migrate(
      {
        subject: subjectOf(path),
        dialect: SQLITE,
        inspect: (steps) => patiently(() => connection.reading(() => connection.perform(steps()))),
        alter: (steps) => patiently(() => connection.writing(() => connection.perform(steps()))),
      },
      migrations,
    );
    // This writes to the file, so it comes after the check of the schema's version.
    await patiently(() => connection.exec("PRAGMA journal_mode = WAL"));
  } catch (error) {
    connection.close();
    throw storeErrorOf(path, error);
  }
  return storeOn(new SqliteDatabase(connection, path), lease);
}

async function connect(path: string): Promise<Connection> {
  const Libsql = await loadLibsql("agboss/sqlite");
  try {
    mkdirSync(dirname(path), { recursive: true });
    // SQLite would open a read-only file, and fail at the first write.
    if (existsSync(path)) {
      if (statSync(path).isDirectory()) throw new Error("it is a folder");
      accessSync(path, constants.R_OK | constants.W_OK);
    }
    return new Connection(new Libsql(path));
  } catch (error) {
    throw unavailable(path, error);
  }
}
