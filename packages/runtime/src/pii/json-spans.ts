import { parseJson } from "../models/http/wire.js";

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A number, or a string without its quotes. */
export interface Scalar extends Span {
  readonly isString: boolean;
}

export interface JsonObject {
  /** Each key, with where its value stands. */
  readonly members: readonly (Span & { readonly key: string })[];
  /** The text ends, or stops being JSON, before the object does. */
  readonly isCut: boolean;
}

export interface JsonSpans {
  /** Those of the valid JSON, in order. */
  readonly scalars: Scalar[];
  readonly objects: JsonObject[];
}

interface Open {
  readonly start: number;
  readonly members: (Span & { key: string })[] | undefined;
  key?: string | undefined;
}

const OPENING = /[[{]/g;
const TOKEN = /\s*([[\]{}:,"]|-?\d[\d.eE+-]*|true|false|null)/y;
const STRING_STOP = /\\.|["\n]/g;

/** Finds the JSON in a text, whole or cut short, in one pass. */
export function jsonIn(text: string): JsonSpans {
  const spans: JsonSpans = { scalars: [], objects: [] };
  for (let at = 0; ;) {
    OPENING.lastIndex = at;
    const start = OPENING.exec(text)?.index;
    if (start === undefined) return spans;
    const before = spans.scalars.length;
    const { end, isClosed } = readValue(text, start, spans);
    if (spans.scalars.length > before && (!isClosed || parseJson(text.slice(start, end)) === undefined)) {
      spans.scalars.length = before;
    }
    at = end;
  }
}

function readValue(
  text: string,
  from: number,
  { scalars, objects }: JsonSpans,
): { end: number; isClosed: boolean } {
  const stack: Open[] = [];
  let at = from;
  const took = (start: number): void => {
    const open = stack.at(-1);
    if (open?.key === undefined) return;
    open.members?.push({ key: open.key, start, end: at });
    open.key = undefined;
  };
  const close = (isCut: boolean): void => {
    const { start = 0, members } = stack.pop() ?? {};
    if (members?.length) objects.push({ members, isCut });
    took(start);
  };
  do {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(text)?.[1];
    if (token === undefined) break;
    at = TOKEN.lastIndex;
    const start = at - token.length;
    if (token === "{" || token === "[") {
      stack.push({ start, members: token === "{" ? [] : undefined });
    } else if (token === "}" || token === "]") {
      close(false);
    } else if (token === '"') {
      const stop = endOfString(text, at);
      const isWhole = text[stop] === '"';
      at = isWhole ? stop + 1 : stop;
      scalars.push({ start: start + 1, end: stop, isString: true });
      const open = stack.at(-1);
      if (open?.members && open.key === undefined) open.key = text.slice(start + 1, stop);
      else took(start);
      if (!isWhole) break;
    } else if (token !== ":" && token !== ",") {
      if (/\d/.test(token)) scalars.push({ start, end: at, isString: false });
      took(start);
    }
  } while (stack.length > 0);
  const isClosed = stack.length === 0;
  while (stack.length > 0) close(true);
  return { end: at, isClosed };
}

function endOfString(text: string, from: number): number {
  STRING_STOP.lastIndex = from;
  for (let stop = STRING_STOP.exec(text); stop; stop = STRING_STOP.exec(text)) {
    if (stop[0].length === 1) return stop.index;
  }
  return text.length;
}

export interface Edit extends Span {
  readonly text: string;
}

/** The edits are in order, and apart. */
export function edited(text: string, edits: readonly Edit[]): string {
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join("") + text.slice(edits.at(-1)?.end ?? 0);
}
