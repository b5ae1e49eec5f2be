import { AgbossError } from "./agboss-error.js";

/** A summary could not be written. No step has run, and the thread's next run compacts the same turns. */
export class CompactionError extends AgbossError {
  override name = "CompactionError";

  constructor(message: string, options: { readonly cause?: unknown } = {}) {
    super("compaction", message, options);
  }
}
