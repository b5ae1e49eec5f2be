import { StoreError } from "@agboss/runtime";
import type { Dialect } from "./database.js";
import { Sql, sql } from "./sql.js";
import { firstRow, run, type Steps } from "./steps.js";

/** The statements that raise a schema's version by one. A migration that was released never changes. */
export type Migration = readonly string[];

export interface Migratable {
  /** The database, as the start of a sentence. */
  readonly subject: string;
  readonly dialect: Dialect;
  /** Runs steps that only read, and leaves the database as it is. */
  inspect<Result>(steps: () => Steps<Result>): Promise<Result>;
  /** Runs a transaction while no other process changes the schema. */
  alter<Result>(steps: () => Steps<Result>): Promise<Result>;
}

/** Applies the migrations that the database lacks, each in a transaction. It writes nothing to a newer schema. */
export async function migrate(database: Migratable, migrations: readonly Migration[]): Promise<void> {
  function* readVersion(): Steps<number> {
    if (!(yield* firstRow(database.dialect.findSchemaTable))) return 0;
    const { version = 0 } =
      (yield* firstRow<{ version: number }>(sql`SELECT version FROM agboss_schema`)) ?? {};
    if (version <= migrations.length) return version;
    throw new StoreError(
      "store.newer-schema",
      `${database.subject} has schema version ${version}, and this version of agboss knows only up to ` +
        `${migrations.length}. Nothing was changed. Upgrade agboss, or use another database.`,
    );
  }

  function* applyNext(): Steps<number> {
    // Another process may have got there first.
    const version = yield* readVersion();
    const migration = migrations[version];
    if (!migration) return version;
    for (const statement of migration) yield* run(new Sql([statement]));
    yield* run(sql`CREATE TABLE IF NOT EXISTS agboss_schema (version INTEGER PRIMARY KEY)`);
    yield* run(sql`DELETE FROM agboss_schema`);
    yield* run(sql`INSERT INTO agboss_schema (version) VALUES (${version + 1})`);
    return version + 1;
  }

  let version = await database.inspect(readVersion);
  while (version < migrations.length) version = await database.alter(applyNext);
}
