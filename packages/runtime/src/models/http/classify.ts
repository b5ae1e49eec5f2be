import type { Json } from "@agboss/core";
import { messageOf } from "../../errors/agboss-error.js";
import type { Failure, FailureKind } from "./failure.js";
import { type Headers, retryAfterMs } from "./retry-after.js";
import { type Fields, fieldsOf, parseJson, textOf, unwrapped } from "./wire.js";

const NO_CREDIT = /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_exceeded|billing_error/;
const TRANSIENT: readonly FailureKind[] = ["timeout", "rate-limited", "server-error"];
/** Server errors that turn a request away before any work. After the others, a model may have run. */
const TURNED_AWAY = [501, 503, 529];
const NO_CONNECTION = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/;
const BAD_TLS = /CERT|^UNABLE_TO_VERIFY|^ERR_SSL_WRONG_VERSION_NUMBER$/;

/** A response whose status is not a success. */
export function statusFailure(status: number, headers: Headers, body: string): Failure {
  const fields = unwrapped(parseJson(body));
  const error = errorFields(fields?.error ?? fields);
  const kind = kindOf(status, error);
  const told = headers["x-should-retry"];
  return {
    kind,
    what: `the server answered HTTP ${status}`,
    quote: wordsOf(error) ?? body,
    status,
    retryable: kind !== "no-credit" && told !== "false" && (told === "true" || TRANSIENT.includes(kind)),
    retryAfterMs: retryAfterMs(headers, Date.now()),
    usage: status === 408 || (status >= 500 && !TURNED_AWAY.includes(status)) ? {} : undefined,
  };
}

/** An error inside a response whose status was a success. */
export function reportedFailure(reported: Json): Failure {
  const error = errorFields(reported);
  const kind = kindOf(impliedStatus(error), error);
  return {
    kind,
    what: "the server reported an error in its reply",
    quote: wordsOf(error) ?? JSON.stringify(reported),
    retryable: TRANSIENT.includes(kind),
  };
}

/** What the transport threw before a response began. */
export function connectionFailure(thrown: unknown, local: boolean): Failure {
  const code = thrown instanceof Error && "code" in thrown ? String(thrown.code) : "";
  const quote = messageOf(thrown) || code;
  if (local && code === "ECONNREFUSED") {
    return { kind: "network", what: "nothing is listening there", quote, retryable: false, unsent: true };
  }
  if (BAD_TLS.test(code)) {
    return { kind: "network", what: "the TLS handshake failed", quote, retryable: false, unsent: true };
  }
  if (NO_CONNECTION.test(code)) {
    return { kind: "network", what: "no connection could be made", quote, retryable: true, unsent: true };
  }
  return { kind: "network", what: "the connection broke", quote, retryable: true, usage: {} };
}

function kindOf(status: number, error: Fields): FailureKind {
  if (status === 402 || NO_CREDIT.test(labelsOf(error))) return "no-credit";
  // Anthropic labels this one an invalid request.
  if (/credit balance is too low/i.test(textOf(error.message))) return "no-credit";
  // OpenRouter's moderation answers 403, with its reasons.
  if (error.code === "content_filter" || fieldsOf(error.metadata)?.reasons !== undefined) return "refused";
  if (status === 401 || status === 403) return "auth";
  if (status === 408) return "timeout";
  if (status === 429) return "rate-limited";
  return status === 409 || status >= 500 ? "server-error" : "bad-request";
}

function impliedStatus(error: Fields): number {
  const code = Number(error.code);
  if (code >= 400 && code < 600) return code;
  const labels = labelsOf(error);
  if (labels.includes("rate_limit")) return 429;
  if (/authentication|invalid_api_key|permission_error/.test(labels)) return 401;
  if (labels.includes("timeout_error")) return 408;
  return /invalid_request|context_length|not_found_error|request_too_large/.test(labels) ? 400 : 500;
}

function errorFields(error: Json | undefined): Fields {
  return fieldsOf(error) ?? { message: textOf(error) };
}

function labelsOf(error: Fields): string {
  return `${textOf(error.type)} ${textOf(error.code)}`;
}

/** OpenRouter's message is often just "Provider returned error", with the reason in `metadata.raw`. */
function wordsOf(error: Fields): string | undefined {
  return `${textOf(error.message)} ${textOf(fieldsOf(error.metadata)?.raw)}`.trim() || undefined;
}
