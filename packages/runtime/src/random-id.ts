/** How many ids come from the system's device, before Web Crypto takes over. */
const FIRST_IDS = 64;
const ID_BYTES = 16;

let unused: Buffer | undefined;

/** A cryptographically random UUID. Loading Web Crypto takes up to a quarter of a cold start, so the first do without it. */
export function randomId(): string {
  unused ??= systemRandomBytes(FIRST_IDS * ID_BYTES);
  if (unused.length < ID_BYTES) return crypto.randomUUID();
  const bytes = unused.subarray(0, ID_BYTES);
  unused = unused.subarray(ID_BYTES);
  // Version 4, and the variant of RFC 9562.
  bytes[6] = ((bytes[6] ?? 0) & 0x0f) | 0x40;
  bytes[8] = ((bytes[8] ?? 0) & 0x3f) | 0x80;
  const hex = (start: number, end: number): string => bytes.toString("hex", start, end);
  return `${hex(0, 4)}-${hex(4, 6)}-${hex(6, 8)}-${hex(8, 10)}-${hex(10, 16)}`;
}

/** Gives none where there is no such device, or no right to read it. */
function systemRandomBytes(count: number): Buffer {
  const none = Buffer.alloc(0);
  // Elsewhere the path may be an ordinary file's.
  if (process.platform !== "linux" && process.platform !== "darwin") return none;
  const fs = process.getBuiltinModule("node:fs");
  try {
    const device = fs.openSync("/dev/urandom", "r");
    try {
      const bytes = Buffer.alloc(count);
      return bytes.subarray(0, fs.readSync(device, bytes));
    } finally {
      fs.closeSync(device);
    }
  } catch {
    return none;
  }
}
