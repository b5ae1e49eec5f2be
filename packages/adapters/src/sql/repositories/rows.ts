import type { StoredDocument } from "@agboss/runtime";

export type Row = Readonly<Record<string, unknown>>;

const DOCUMENTS = new Set(["ask", "decision", "summary"]);

/** JSON text keeps the order of keys, and escapes `\0` and lone surrogates, which a text column cannot hold. */
export function textOf(document: StoredDocument | undefined): string | undefined {
  return document && JSON.stringify(document);
}

export function documentOf(text: string): StoredDocument {
  return JSON.parse(text) as StoredDocument;
}

/** The records of rows whose columns are named as their fields: without the NULLs, and with documents parsed. */
export function recordsOf<Result>(rows: readonly Row[]): Result[] {
  return rows.map((row) => {
    const record: Record<string, unknown> = {};
    for (const [field, value] of Object.entries(row)) {
      if (value !== null) record[field] = DOCUMENTS.has(field) ? documentOf(value as string) : value;
    }
    return record as Result;
  });
}
