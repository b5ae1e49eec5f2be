import { createHash } from "node:crypto";

/** The first 64 bits of a SHA-256: enough to notice a change, and short enough to repeat. */
export function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 16);
}
