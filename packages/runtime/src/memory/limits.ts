// Lengths are in UTF-16 code units.

/** Of a turn's input, and of its output. */
const MAX_SIDE_LENGTH = 32_000;
/** Of a remembered call's arguments, and of its result. */
export const MAX_CALL_LENGTH = 16_000;
/** Of the calls that one agent keeps of one turn. */
export const MAX_CALLS_LENGTH = 64_000;
export const MAX_CALLS = 100;
/** Of the turns in one request, with their calls. */
export const MAX_HISTORY_LENGTH = 400_000;
/** Of the turns that one model call summarises. */
export const MAX_PIECE_LENGTH = 100_000;
export const MAX_PIECE_TURNS = 100;
/** The summaries that one compaction writes in one run. */
export const MAX_PIECES = 8;

export function clipped(text: string, limit = MAX_SIDE_LENGTH): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit).replace(/\p{Surrogate}$/u, "")} [truncated]`;
}

/** The latest items whose lengths add up to `limit` at most. */
export function latestWithin<Item>(
  items: readonly Item[],
  limit: number,
  lengthOf: (item: Item) => number,
): Item[] {
  let left = limit;
  return items.slice(items.findLastIndex((item) => (left -= lengthOf(item)) < 0) + 1);
}
