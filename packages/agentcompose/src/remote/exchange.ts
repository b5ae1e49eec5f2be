// One request to a remote agent, with everything that can go wrong turned into an `AgentError`.
import { MAX_REPLY_DEPTH } from "../client/replies.js";
import { JsonError, readJsonBody } from "../http/json-body.js";
import { isRecord } from "../support/json.js";
import { AgentError, ErrorCodes } from "../wire/errors.js";

/** A failure of the network or of a gateway, which may pass. */
export class Unreachable extends AgentError {
  constructor(url: URL, reason: string) {
    super(ErrorCodes.InternalError, `Cannot reach the agent at ${url.origin}: ${reason}.`);
  }
}

export function networkError(url: URL, error: unknown, signal: AbortSignal): unknown {
  if (signal.aborted) return signal.reason;
  const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  return new Unreachable(url, code ?? message);
}

/** Redirects are not followed, because they would take the credentials elsewhere. */
export async function send(url: URL, init: RequestInit, signal: AbortSignal): Promise<Response> {
  try {
    return await fetch(url, { ...init, signal, redirect: "manual" });
  } catch (error) {
    throw networkError(url, error, signal);
  }
}

/** The JSON of a response that is a success or carries a JSON-RPC error. */
export async function bodyOf(
  url: URL,
  response: Response,
  maxBytes: number,
  signal: AbortSignal,
): Promise<unknown> {
  let body: unknown;
  try {
    body = await readJsonBody(response, { maxBytes, maxDepth: MAX_REPLY_DEPTH });
  } catch (error) {
    if (!(error instanceof JsonError)) throw networkError(url, error, signal);
    if (response.ok) {
      throw new AgentError(
        ErrorCodes.InternalError,
        `The reply from ${url.origin} cannot be read. ${error.message}`,
      );
    }
  }
  if (response.ok || (isRecord(body) && body.jsonrpc === "2.0")) return body;

  const { status } = response;
  if (status >= 500) throw new Unreachable(url, `HTTP status ${status}`);
  const code = CODES[status] ?? ErrorCodes.InternalError;
  throw new AgentError(code, `${url.origin}${url.pathname} answered with HTTP status ${status}.`, { status });
}

const CODES: Readonly<Record<number, number>> = {
  401: ErrorCodes.AuthRequired,
  403: ErrorCodes.AuthRequired,
  429: ErrorCodes.RateLimited,
};
