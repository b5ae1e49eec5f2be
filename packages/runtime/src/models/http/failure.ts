import type { Usage } from "../chat-model.js";

export type FailureKind =
  | "auth"
  | "bad-request"
  | "invalid-response"
  | "network"
  | "no-credit"
  | "rate-limited"
  | "refused"
  | "server-error"
  | "timeout"
  | "truncated";

/** Why one attempt gave no reply. */
export interface Failure {
  readonly kind: FailureKind;
  /** In our words, to follow "failed: ". */
  readonly what: string;
  /** In the server's or the system's words, which may hold secrets and be of any length. */
  readonly quote?: string;
  /** What to do, where the usual advice for its kind would mislead. */
  readonly advice?: string;
  readonly retryable: boolean;
  readonly retryAfterMs?: number | undefined;
  readonly status?: number;
  /** Set when the attempt may have been billed. */
  readonly usage?: Usage | undefined;
  /** The request cannot have reached the server. */
  readonly unsent?: boolean;
}

export function invalidResponse(what: string, quote?: string): Failure {
  return { kind: "invalid-response", what, ...(quote !== undefined && { quote }), retryable: false };
}

export const TRUNCATED: Failure = {
  kind: "truncated",
  what: "the reply reached the token limit",
  retryable: false,
};
