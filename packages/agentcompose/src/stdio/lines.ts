export interface Line {
  /** Without the line's end. Of a line that is too long, only the start. */
  readonly bytes: Buffer;
  readonly isTooLong: boolean;
}

const NEWLINE = 0x0a;
const KEPT_OF_LONG_LINE = 1024;

/** The lines of a stream. One that is too long is reported as soon as that is known, and its rest is not kept. */
export async function* linesOf(
  input: AsyncIterable<Buffer | string>,
  maxBytes: number,
): AsyncGenerator<Line> {
  let pieces: Buffer[] = [];
  let size = 0;
  for await (const data of input) {
    const chunk = typeof data === "string" ? Buffer.from(data) : data;
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline === -1 ? chunk.length : newline;
      if (size <= maxBytes) {
        pieces.push(chunk.subarray(start, end));
        size += end - start;
        if (size > maxBytes) {
          yield {
            bytes: Buffer.concat(pieces.splice(0), Math.min(size, KEPT_OF_LONG_LINE)),
            isTooLong: true,
          };
        }
      }
      if (newline !== -1) {
        if (size <= maxBytes) yield { bytes: Buffer.concat(pieces, size), isTooLong: false };
        pieces = [];
        size = 0;
      }
      start = end + 1;
    }
  }
  if (pieces.length > 0) yield { bytes: Buffer.concat(pieces, size), isTooLong: false };
}

export const isBlank = ({ bytes, isTooLong }: Line): boolean =>
  !isTooLong && bytes.every((byte) => byte <= 0x20);
