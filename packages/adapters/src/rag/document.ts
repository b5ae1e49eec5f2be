import { readFile, stat } from "node:fs/promises";
import { stripVTControlCharacters } from "node:util";
import { unreadable } from "./folder.js";

const MOST_MEGABYTES = 5;
const BINARY = "it is not a text file";
const RESAVE = "if it is text, save it as UTF-8";
/**
 * These are never opened. A PDF can look like text, and closing a SQLite file drops every lock that this process has
 * on it.
 */
const BINARY_NAME = /\.(pdf|db|sqlite3?)$|-(wal|shm)$|\.\w+-journal$/i;

/** A file's text, with LF and in NFC, or why it is skipped. */
export async function readDocument(path: string): Promise<{ text: string } | { reason: string }> {
  if (BINARY_NAME.test(path)) return { reason: BINARY };
  let bytes: Buffer;
  try {
    if ((await stat(path)).size > MOST_MEGABYTES * 1024 * 1024) {
      return { reason: `it is larger than ${MOST_MEGABYTES} MB` };
    }
    bytes = await readFile(path);
  } catch (error) {
    return { reason: unreadable(error) };
  }
  const mark = bytes.toString("hex", 0, 2);
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return { reason: bytes.includes(0) ? BINARY : `it is not UTF-8 or UTF-16; ${RESAVE}` };
  }
  if (text.includes("\0")) return { reason: `it has NUL bytes; ${RESAVE} without them` };
  // A colour code would become part of the word after it.
  return { text: stripVTControlCharacters(text).replace(/\r\n?/g, "\n").normalize("NFC") };
}
