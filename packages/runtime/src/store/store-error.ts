import { AgbossError } from "../errors/agboss-error.js";

/** The store failed. What it had acknowledged is kept, and a run that this stopped can be recovered. */
export class StoreError extends AgbossError {
  override name = "StoreError";

  constructor(code: `store.${string}`, message: string, options?: { readonly cause?: unknown }) {
    super(code, message, options);
  }
}
