import { createHash } from "node:crypto";
import { dirname, relative, sep } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { known } from "@agboss/core";
import type { IndexOptions, IndexReport } from "@agboss/runtime";
import { type Sql, sql } from "../sql/sql.js";
import { chunksOf } from "./chunks.js";
import { readDocument } from "./document.js";
import type { Listing } from "./folder.js";
import { type IndexFile, PLACE_BITS } from "./index-file.js";
import { indexedTerms } from "./terms.js";

/** How many chunks are written or deleted between two turns of the event loop. */
const BATCH = 32;

interface Stored {
  readonly id: number;
  readonly hash: string;
  readonly chunks: number;
}

/** How an index names its folder, which still holds when the two are moved together. */
export function folderKey(folder: string, dbFile: string): string {
  return relative(dirname(dbFile), folder).split(sep).join("/");
}

/** Brings an index up to date. Each document is one transaction, so searches and other indexers see it whole. */
export class Indexer {
  constructor(
    private readonly file: IndexFile,
    private readonly signal: AbortSignal,
  ) {}

  async update(listing: Listing, key: string, { onProgress }: IndexOptions): Promise<IndexReport> {
    const { file } = this;
    const skipped = [...listing.skipped];
    const present = new Set<string>();
    const total = listing.files.length;
    let updated = 0;
    for (const [done, { source, path }] of listing.files.entries()) {
      this.signal.throwIfAborted();
      onProgress?.({ done, total });
      const document = await readDocument(path);
      if ("reason" in document) skipped.push({ source, reason: document.reason });
      else {
        present.add(source);
        if (await this.put(source, document.text)) updated++;
      }
    }

    const stored = await file.reading(() => file.rows<{ source: string }>(sql`SELECT source FROM documents`));
    const gone = stored.filter(({ source }) => !present.has(source));
    for (const { source } of gone) await file.writing(() => this.remove(source));
    await file.writing(() => {
      file.run(sql`DELETE FROM built`);
      file.run(sql`INSERT INTO built VALUES (${key})`);
    });
    onProgress?.({ done: total, total });

    const [counts] = await file.reading(() =>
      file.rows<Pick<IndexReport, "documents" | "chunks">>(
        sql`SELECT count(*) AS documents, coalesce(sum(chunks), 0) AS chunks FROM documents`,
      ),
    );
    skipped.sort((a, b) => (a.source < b.source ? -1 : 1));
    return { ...known(counts, "a count"), updated, removed: gone.length, skipped };
  }

  /** Returns whether the document was new or had changed. */
  private async put(source: string, text: string): Promise<boolean> {
    const { file } = this;
    const hash = createHash("sha256").update(text).digest("hex");
    const isStored = (): boolean => this.find(source)?.hash === hash;
    if (await file.reading(isStored)) return false;
    await file.writing(async () => {
      // Another process may have got there first.
      if (isStored()) return;
      await this.remove(source);
      file.run(sql`INSERT INTO documents (source, hash, chunks) VALUES (${source}, ${hash}, 0)`);
      const { id } = known(this.find(source), "a document");
      const title = source.replace(/\.\w+$/, "");
      let count = 0;
      for (const { text: chunk, headings } of chunksOf(text)) {
        const terms = indexedTerms([title, ...headings, chunk].join("\n"));
        file.run(
          sql`INSERT INTO passages (rowid, terms, text) VALUES (${rowid(id, count)}, ${terms}, ${chunk})`,
        );
        if (++count % BATCH === 0) await this.giveWay();
      }
      file.run(sql`UPDATE documents SET chunks = ${count} WHERE id = ${id}`);
    });
    return true;
  }

  private async remove(source: string): Promise<void> {
    const stored = this.find(source);
    if (!stored) return;
    const { id, chunks } = stored;
    for (let from = 0; from < chunks; from += BATCH) {
      this.file.run(
        sql`DELETE FROM passages WHERE rowid >= ${rowid(id, from)} AND rowid < ${rowid(id, from + BATCH)}`,
      );
      await this.giveWay();
    }
    this.file.run(sql`DELETE FROM documents WHERE id = ${id}`);
  }

  private find(source: string): Stored | undefined {
    return this.file.rows<Stored>(sql`SELECT id, hash, chunks FROM documents WHERE source = ${source}`)[0];
  }

  private async giveWay(): Promise<void> {
    await nextTurn();
    this.signal.throwIfAborted();
  }
}

/** libsql binds a number as a real, and FTS5 narrows a scan only by an integer. */
function rowid(document: number, place: number): Sql {
  return sql`CAST(${document * 2 ** PLACE_BITS + place} AS INTEGER)`;
}
