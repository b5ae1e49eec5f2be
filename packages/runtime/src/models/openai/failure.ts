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
  readonly retryable: boolean;
  readonly retryAfterMs?: number | undefined;
  readonly status?: number;
  /** Set when the attempt may have been billed. */
  readonly usage?: Usage | undefined;
  /** The request cannot have reached the server. */
  readonly unsent?: boolean;
}
