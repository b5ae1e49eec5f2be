import { invalid } from "../app/call-options.js";

const ALL_EVENTS = 36 ** 8 - 1;

/** How much a reader has seen of the model call that it last had text from. */
export interface TextMark {
  /** Hashes of the call's key and of its text, so that a cursor stays short and holds none of either. */
  readonly call: number;
  readonly length: number;
  readonly hash: number;
  /** The reader has also seen text of other calls that were in flight. */
  readonly hasOthers: boolean;
}

/** A place among a run's events. */
export interface Cursor {
  readonly executionId: string;
  /** The journal's entry, and how many of its events have been seen. A result counts as one more. */
  readonly entry: number;
  readonly seen: number;
  readonly text: TextMark | undefined;
}

export function cursorText({ executionId, entry, seen, text }: Cursor): string {
  const numbers = [entry, seen, ...(text ? [text.call, text.length, text.hash, Number(text.hasOthers)] : [])];
  return `${numbers.map((number) => number.toString(36)).join(".")}~${encodeURIComponent(executionId)}`;
}

/** The place after every event of a journal's first entries; with none, the run's start. */
export function cursorAfter(executionId: string, entries: number): string {
  const place = entries === 0 ? { entry: 0, seen: 0 } : { entry: entries - 1, seen: ALL_EVENTS };
  return cursorText({ executionId, ...place, text: undefined });
}

export function parseCursor(given: unknown): Cursor {
  const [, numbers, id] =
    (typeof given === "string" && /^(\w{1,8}\.\w{1,8}(?:(?:\.\w{1,8}){4})?)~(.{1,5000})$/.exec(given)) || [];
  const parsed = (numbers?.split(".") ?? []).map((number) => parseInt(number, 36));
  const [entry, seen, call, length = 0, hash = 0, hasOthers] = parsed;
  const executionId = decoded(id);
  if (entry === undefined || seen === undefined || parsed.some(Number.isNaN) || executionId === undefined) {
    throw invalid("`after` of watch", 'the `cursor` of an event, or "now"');
  }
  return {
    executionId,
    entry,
    seen,
    text: call === undefined ? undefined : { call, length, hash, hasOthers: !!hasOthers },
  };
}

function decoded(id: string | undefined): string | undefined {
  try {
    return id === undefined ? undefined : decodeURIComponent(id);
  } catch {
    return undefined;
  }
}

/** FNV-1a, which can go on from the hash of an earlier part. */
export function hashOf(text: string, before = 0x811c9dc5): number {
  let hash = before;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return hash >>> 0;
}
