/** The text of UTF-8, or of UTF-16 with a byte order mark. Nothing, if it is neither: no letter is guessed. */
export function decode(bytes: Buffer): string | undefined {
  const mark = bytes.toString("hex", 0, 2);
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    // UTF-16 without its mark, and UTF-32, decode without an error, into text that is full of zeros.
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}
