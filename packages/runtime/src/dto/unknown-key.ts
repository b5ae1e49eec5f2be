import type { DtoPart } from "@agboss/core";
import type { Fields } from "./data.js";

/** Says that a DTO has no such field, and which of those that the value lacks was probably meant. */
export function unknownKeyReason(key: string, { className, fields }: DtoPart, value: Fields): string {
  let meant: string | undefined;
  let least = Math.max(1, Math.floor(key.length / 3)) + 1;
  for (const { name } of fields) {
    if (Object.hasOwn(value, name) || Math.abs(name.length - key.length) >= least) continue;
    const distance = editDistance(key.toLowerCase(), name.toLowerCase());
    if (distance < least) [meant, least] = [name, distance];
  }
  return `is not a field of ${className} (${meant === undefined ? "remove it" : `did you mean \`${meant}\`?`})`;
}

/** Counts insertions, deletions, substitutions, and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let row = Array.from({ length: b.length + 1 }, (_unused, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = a[i] === b[j - 1] && a[i - 1] === b[j] ? (older[j - 1] ?? 0) + 1 : Infinity;
      next.push(
        Math.min((row[j] ?? 0) + Number(a[i] !== b[j]), (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1, swap),
      );
    }
    [older, row] = [row, next];
  }
  return row[b.length] ?? 0;
}
