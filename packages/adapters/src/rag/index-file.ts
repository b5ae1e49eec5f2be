import { mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { AgbossError, messageOf } from "@agboss/runtime";
import { type Sql, sql } from "../sql/sql.js";
import { rows, run } from "../sql/steps.js";
import { Connection } from "../sqlite/connection.js";
import { loadLibsql } from "../sqlite/driver.js";
import { patiently } from "../sqlite/patience.js";

/** "agbr", which marks a database as an index of ours. */
const APPLICATION_ID = 0x61_67_62_72;
/** Raise it with any change to the tables, the chunks or the terms. An index of another version is built again. */
const VERSION = 1;
const SMALLEST_DATABASE = 512;

const SCHEMA = `
  CREATE TABLE documents (id INTEGER PRIMARY KEY, source TEXT NOT NULL UNIQUE, hash TEXT NOT NULL, chunks INTEGER NOT NULL);
  CREATE VIRTUAL TABLE passages USING fts5(terms, text UNINDEXED, tokenize = 'porter ascii');
  CREATE TABLE built (folder TEXT NOT NULL);
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${VERSION}`;

/** A passage's rowid is its document's id, shifted by this many bits, plus its place in the document. */
export const PLACE_BITS = 24;

/** One connection to an index. */
export class IndexFile {
  private constructor(
    private readonly connection: Connection,
    private readonly path: string,
    private readonly inode: bigint | undefined,
  ) {}

  /** Creates the index, or empties one of another version. It writes nothing to any other file. */
  static async open(path: string): Promise<IndexFile> {
    const Libsql = await loadLibsql("agboss/rag");
    mkdirSync(dirname(path), { recursive: true });
    const found = statSync(path, { throwIfNoEntry: false });
    // SQLite would take a file of one byte for an empty one.
    if (found && (!found.isFile() || (found.size > 0 && found.size < SMALLEST_DATABASE))) throw foreign(path);
    const file = new IndexFile(new Connection(new Libsql(path)), path, inodeOf(path));
    try {
      await file.prepare();
      return file;
    } catch (error) {
      file.close();
      throw error;
    }
  }

  /** False once the file has been deleted or replaced, or another version of agboss has rebuilt it. */
  async isCurrent(): Promise<boolean> {
    return inodeOf(this.path) === this.inode && (await this.reading(() => this.hasOurSchema()));
  }

  reading<Result>(body: () => Result): Promise<Result> {
    return patiently(() => this.connection.reading(body));
  }

  /** The body may wait. Other connections read what was there before, until it has ended. */
  async writing(body: () => Promise<void> | void): Promise<void> {
    await patiently(() => this.connection.exec("BEGIN IMMEDIATE"));
    try {
      await body();
      await patiently(() => this.connection.exec("COMMIT"));
    } catch (error) {
      this.connection.rollBack();
      throw error;
    }
  }

  /** Within `reading` or `writing`, as `run` is. */
  rows<Row>(statement: Sql): Row[] {
    return this.connection.perform(rows<Row>(statement));
  }

  run(statement: Sql): void {
    this.connection.perform(run(statement));
  }

  close(): void {
    this.connection.close();
  }

  private async prepare(): Promise<void> {
    const { connection } = this;
    connection.exec("PRAGMA busy_timeout = 5");
    if (!(await this.reading(() => this.hasOurSchema()))) {
      await this.writing(() => {
        if (!this.hasOurSchema()) this.createSchema();
      });
    }
    await patiently(() => connection.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"));
  }

  /** Throws unless the database is ours, or has nothing in it. */
  private hasOurSchema(): boolean {
    const [{ id, version, tables } = {}] = this.rows<Partial<Record<string, number>>>(
      sql`SELECT application_id AS id, user_version AS version, (SELECT count(*) FROM sqlite_master) AS tables
          FROM pragma_application_id, pragma_user_version`,
    );
    if (id === APPLICATION_ID) return version === VERSION;
    if (id === 0 && version === 0 && tables === 0) return false;
    throw foreign(this.path);
  }

  private createSchema(): void {
    // A virtual table goes first, and takes its own tables with it.
    const tables = this.rows<{ name: string }>(
      sql`SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rootpage`,
    );
    for (const { name } of tables) {
      this.connection.exec(`DROP TABLE IF EXISTS "${name.replaceAll('"', '""')}"`);
    }
    this.connection.exec(SCHEMA);
  }
}

function inodeOf(path: string): bigint | undefined {
  return statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
}

function foreign(path: string): AgbossError {
  return new AgbossError(
    "rag.foreign-file",
    `${path} is not an index that agboss made, so it was left as it is. Give \`dbFile\` a path of its own.`,
  );
}

export function indexErrorOf(path: string, cause: unknown): AgbossError {
  if (cause instanceof AgbossError) return cause;
  const code = String((cause as { code?: unknown } | null)?.code);
  if (code === "SQLITE_NOTADB") return foreign(path);
  const fix = code.startsWith("SQLITE_CORRUPT")
    ? "Delete it, and index again."
    : "Check that this user may write to it and to its folder, that its disk has room, and that nothing holds it locked.";
  const message = `The index ${path} cannot be used (${messageOf(cause)}). ${fix}`;
  return new AgbossError("rag.index-unavailable", message, { cause });
}
