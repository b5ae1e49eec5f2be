import type { RagRetrieval } from "@agboss/runtime";
import { sql } from "../sql/sql.js";
import { type IndexFile, PLACE_BITS } from "./index-file.js";
import { matchOf } from "./terms.js";

/** Whether an indexing of this folder has run to its end, and found something. */
export function isBuilt(file: IndexFile, folderKey: string): Promise<boolean> {
  const built = sql`SELECT 1 FROM built WHERE folder = ${folderKey} AND EXISTS (SELECT 1 FROM documents)`;
  return file.reading(() => file.rows(built).length > 0);
}

export async function search(file: IndexFile, query: string, topK: number): Promise<RagRetrieval> {
  const match = matchOf(query);
  if (match === undefined) return { results: [] };
  const hits = await file.reading(() =>
    file.rows<{ text: string; source: string; bm25: number }>(
      sql`WITH best AS MATERIALIZED (
            SELECT rowid AS id, bm25(passages) AS bm25 FROM passages WHERE passages MATCH ${match}
            ORDER BY bm25, id LIMIT CAST(${topK} AS INTEGER)
          )
          SELECT text, source, best.bm25 FROM best
          CROSS JOIN passages ON passages.rowid = best.id
          CROSS JOIN documents ON documents.id = best.id >> ${PLACE_BITS}
          ORDER BY best.bm25, best.id`,
    ),
  );
  // BM25 has no scale of its own, and is next to 0 for every hit in a small index. So the best hit sets the scale.
  const best = hits[0]?.bm25 ?? 1;
  return {
    results: hits.map(({ text, source, bm25 }) => ({
      text,
      source,
      score: Number((bm25 / best).toPrecision(3)),
    })),
  };
}
