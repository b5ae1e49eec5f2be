import { readFileSync, statSync } from "node:fs";

const MAX_BYTES = 1024 * 1024;

export type PromptFile =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "missing" }
  | { readonly kind: "unreadable"; readonly reason: string };

/** Decodes strictly: a prompt in another encoding would reach the model with its letters replaced. */
export function readPromptFile(path: string): PromptFile {
  let bytes: Buffer;
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return { kind: "unreadable", reason: "it is not a file" };
    if (stats.size > MAX_BYTES) return { kind: "unreadable", reason: "it is larger than 1 MB" };
    bytes = readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const isMissing = code === "ENOENT" || code === "ENOTDIR";
    return isMissing
      ? { kind: "missing" }
      : { kind: "unreadable", reason: `opening it gives ${code ?? "an error"}` };
  }
  const mark = bytes.subarray(0, 2).toString("hex");
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? { kind: "unreadable", reason: "it is not text" } : { kind: "text", text };
  } catch {
    return { kind: "unreadable", reason: `it is not valid ${encoding.toUpperCase()}` };
  }
}
