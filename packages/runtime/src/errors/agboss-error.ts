import type { Compensation, Spend } from "../app/result.js";

/** The base of every error that agboss throws. `agboss explain <code>` tells more about each. */
export class AgbossError extends Error {
  override name = "AgbossError";

  // Set on the error that a failed run rejects with.
  declare readonly executionId?: string;
  declare readonly thread?: string;
  /** The nodes that the run visited, the one that failed included. */
  declare readonly path?: readonly string[];
  declare readonly spend?: Spend;
  declare readonly compensations?: readonly Compensation[];

  constructor(
    /** Stable across versions, unlike the message. */
    readonly code: string,
    message: string,
    // Not `ErrorOptions`, which a project whose `lib` is older than ES2022 does not have.
    options?: { readonly cause?: unknown },
  ) {
    super(message, options);
  }
}

/** The message of whatever was thrown. It is never empty, and reading it never throws. */
export function messageOf(thrown: unknown): string {
  try {
    if (typeof thrown !== "object" || thrown === null) return String(thrown) || '""';
    if (!("message" in thrown)) return JSON.stringify(thrown);
    return String(thrown.message) || thrown.constructor.name;
  } catch {
    return "an object that is not an Error";
  }
}

/** For a fault that no caller waits to hear of. */
export function warn(message: string): void {
  process.emitWarning(message, "AgbossWarning");
}
