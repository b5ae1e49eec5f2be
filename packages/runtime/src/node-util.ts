import type * as util from "node:util";

/** An `import` of it reads every lazy getter, and so loads streams and workers: a fifth of a cold start. */
export function nodeUtil(): typeof util {
  return process.getBuiltinModule("node:util");
}
