import { AgbossError, messageOf } from "../errors/agboss-error.js";

/** The store failed. What it had acknowledged is kept, and a run that this stopped can be recovered. */
export class StoreError extends AgbossError {
  override name = "StoreError";
}

/** A store of the user's own may throw anything. */
export function asStoreError(cause: unknown): AgbossError {
  if (cause instanceof AgbossError) return cause;
  return new StoreError("store.failed", `The store failed: ${messageOf(cause)}`, { cause });
}
