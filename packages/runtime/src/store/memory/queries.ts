import type { PageQuery, Positioned } from "../records.js";

export type QueryOf<Method extends (query: never) => unknown> = Parameters<Method>[0];

/** Whether the record has each of those values that the query gives. */
export function matches<Key extends string>(
  record: Partial<Record<Key, unknown>>,
  query: Partial<Record<Key, unknown>>,
  keys: readonly Key[],
): boolean {
  return keys.every((key) => query[key] === undefined || query[key] === record[key]);
}

export function pageOf<Item extends Positioned>(
  records: readonly Item[],
  { limit, cursor }: PageQuery,
  order: "oldestFirst" | "newestFirst",
): Item[] {
  const sign = order === "oldestFirst" ? 1 : -1;
  return records
    .filter(({ position }) => cursor === undefined || sign * (position - cursor) > 0)
    .sort((a, b) => sign * (a.position - b.position))
    .slice(0, limit)
    .map((record) => ({ ...record }));
}
