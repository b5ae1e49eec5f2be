import type { Readable, Writable } from "node:stream";
import { invalid } from "@agboss/runtime";
import type { StdioOptions } from "./options.js";

export interface Streams extends StdioOptions {
  readonly input?: Readable | undefined;
  readonly output?: Writable | undefined;
}

export const STDIO_OPTIONS = ["principal", "input", "output", "maxBytes"];

export function checkStreams<Options extends StdioOptions>(
  caller: string,
  options: Options,
): asserts options is Options & Streams {
  const { input, output, maxBytes } = options;
  const lacks = (stream: unknown, method: string): boolean =>
    stream !== undefined && typeof Reflect.get(Object(stream) as object, method) !== "function";
  if (lacks(input, "read")) throw invalid(`\`input\` of ${caller}`, "a readable stream of Node's");
  if (lacks(output, "write")) throw invalid(`\`output\` of ${caller}`, "a writable stream of Node's");
  if (maxBytes !== undefined && !(Number.isInteger(maxBytes) && maxBytes > 0)) {
    throw invalid(`\`maxBytes\` of ${caller}`, "a whole number above 0");
  }
}
