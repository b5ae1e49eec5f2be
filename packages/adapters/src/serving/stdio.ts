import type { Readable, Writable } from "node:stream";
import { invalid } from "@agboss/runtime";
import type { Principal } from "./principal.js";

/** Over stdio there is one caller, the host, and no authentication. */
export interface StdioOptions {
  /** Who the host is. Without it, it sees only runs that have no owner. */
  readonly principal?: Principal | undefined;
  /** `process.stdin` by default. */
  readonly input?: Readable | undefined;
  /** `process.stdout` by default, in which case the process's other output goes to stderr from then on. */
  readonly output?: Writable | undefined;
  /** The most bytes in one line: 4 MiB by default. */
  readonly maxBytes?: number | undefined;
}

export const STDIO_OPTIONS = ["principal", "input", "output", "maxBytes"];

export function checkStreams(caller: string, { input, output, maxBytes }: StdioOptions): void {
  const lacks = (stream: unknown, method: string): boolean =>
    stream !== undefined && typeof Reflect.get(Object(stream) as object, method) !== "function";
  if (lacks(input, "read")) throw invalid(`\`input\` of ${caller}`, "a readable stream of Node's");
  if (lacks(output, "write")) throw invalid(`\`output\` of ${caller}`, "a writable stream of Node's");
  if (maxBytes !== undefined && !(Number.isInteger(maxBytes) && maxBytes > 0)) {
    throw invalid(`\`maxBytes\` of ${caller}`, "a whole number above 0");
  }
}
