import type { Span } from "../../pii/json-spans.js";

const PREFIX = 2;
/** A text this long is found inside other words too. */
const DISTINCT = 8;
/** Scripts that set no space between words have no word's edge to look for. */
const WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u;

/** Finds any of many texts in another, whatever their case. */
export class Finder<Item> {
  private readonly items = new Map<string, { readonly item: Item; readonly isWord: boolean }>();
  /** Longest first. */
  private readonly lengths = new Map<string, number[]>();

  add(text: string, item: Item, isWord = text.length < DISTINCT): void {
    const [key, prefix] = [text.toLowerCase(), text.slice(0, PREFIX).toLowerCase()];
    if (text === "" || this.items.has(key)) return;
    this.items.set(key, { item, isWord });
    const lengths = new Set(this.lengths.get(prefix)).add(text.length);
    this.lengths.set(
      prefix,
      [...lengths].sort((a, b) => b - a),
    );
  }

  /** In order, and apart. Of those that begin at one place, the longest wins. */
  findIn(text: string): (Span & { readonly item: Item })[] {
    const found: (Span & { readonly item: Item })[] = [];
    if (this.items.size === 0) return found;
    const isEdge = (at: number): boolean => !WORD.test(text.charAt(at - 1)) || !WORD.test(text.charAt(at));
    const lengthsAt = (at: number, size: number): number[] =>
      this.lengths.get(text.slice(at, at + size).toLowerCase()) ?? [];
    for (let start = 0; start < text.length; start++) {
      for (const length of [...lengthsAt(start, PREFIX), ...lengthsAt(start, 1)]) {
        const end = start + length;
        const match = end <= text.length && this.items.get(text.slice(start, end).toLowerCase());
        if (!match || (match.isWord && !(isEdge(start) && isEdge(end)))) continue;
        found.push({ start, end, item: match.item });
        start = end - 1;
        break;
      }
    }
    return found;
  }
}
