import type { Awaitable } from "../../authoring/handlers.js";
import type { PageQuery, Positioned } from "../../store/records.js";
import { invalid } from "../call-options.js";
import type { Page, PageOptions } from "./views.js";

const MAX_LIMIT = 1000;

export const PAGE_OPTIONS = ["limit", "cursor"];

export function queryOf({ limit = 50, cursor }: PageOptions): PageQuery {
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_LIMIT) {
    throw invalid("`limit`", `a whole number from 1 to ${MAX_LIMIT}`);
  }
  if (cursor === undefined) return { limit };
  if (typeof cursor !== "string" || !/^\d{1,15}$/.test(cursor)) {
    throw invalid("`cursor`", "the `next` of an earlier page");
  }
  return { limit, cursor: Number(cursor) };
}

/** It reads one record more than it shows, to tell whether there is a next page. */
export async function paged<Found extends Positioned, Item>(
  options: PageOptions,
  find: (query: PageQuery) => Awaitable<readonly Found[]>,
  show: (record: Found) => Item,
): Promise<Page<Item>> {
  const { limit, cursor } = queryOf(options);
  const records = await find({ limit: limit + 1, cursor });
  const next = records.length > limit ? String(records[limit - 1]?.position) : undefined;
  return { items: records.slice(0, limit).map(show), next };
}

export function iso(time: number): string {
  return new Date(time).toISOString();
}
