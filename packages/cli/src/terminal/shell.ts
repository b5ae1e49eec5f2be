import { printableLine } from "./printable.js";

/** One argument, written so that a shell passes it on unchanged. */
export function shellWord(text: string): string {
  if (/^(?!@)[\p{L}\p{M}\p{N}_.:/@-]+$/u.test(text)) return text;
  if (process.platform === "win32") return `"${printableLine(text).replaceAll('"', '""')}"`;
  if (printableLine(text) === text) return `'${text.replaceAll("'", "'\\''")}'`;
  // Bytes, because a shell reads `\u` by its locale.
  const bytes = [...Buffer.from(text)].map((byte) => `\\x${byte.toString(16).padStart(2, "0")}`);
  return `$'${bytes.join("")}'`;
}
