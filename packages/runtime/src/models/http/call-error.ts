import { milliseconds } from "../../units/units.js";
import { ModelCallError, ModelFailure } from "../model-errors.js";
import { withoutSecrets } from "../secrets.js";
import type { Endpoint } from "./endpoint.js";
import type { Failure, FailureKind } from "./failure.js";

const LONGEST_QUOTE = 400;

/** The others are passing only where a server says so, and then count as its errors. */
const PASSING: Partial<Record<FailureKind, ModelFailure>> = {
  network: ModelFailure.NetworkError,
  "rate-limited": ModelFailure.RateLimited,
  timeout: ModelFailure.Timeout,
};

/** The transport's own error is quoted, not kept as the cause: it can hold the raw bytes of a response. */
export function callError(endpoint: Endpoint, model: string, failure: Failure): ModelCallError {
  const { kind, what, status, retryable, retryAfterMs, usage, unsent } = failure;
  const quote = quotable(failure.quote ?? "", endpoint.secrets);
  const message = [
    `The call to ${calleeOf(endpoint, model)} failed: ${what}`,
    quote === "" ? ". " : ` (${quote}). `,
    retryAfterMs ? `It asked for a wait of ${Math.ceil(retryAfterMs / 1000)} s. ` : "",
    failure.advice ?? advice(failure, endpoint),
  ].join("");
  return new ModelCallError(`model.${kind}`, message, {
    failure: retryable ? (PASSING[kind] ?? ModelFailure.ServerError) : undefined,
    retryAfter: retryAfterMs === undefined ? undefined : milliseconds(Math.ceil(retryAfterMs)),
    status,
    usage,
    contacted: unsent !== true,
  });
}

/** Who is called, for a message. */
export function calleeOf({ host, provider }: Pick<Endpoint, "host" | "provider">, model: string): string {
  return `"${model}" at ${host} (provider "${provider}")`;
}

function quotable(text: string, secrets: readonly string[]): string {
  const line = withoutSecrets(text, secrets)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line;
}

function advice({ kind, status }: Failure, { settings, local, isOwnService, protocol }: Endpoint): string {
  switch (kind) {
    case "auth":
      return `Set ${settings.apiKey} to a key that may use this model.`;
    case "bad-request":
      if (status !== undefined && status < 400) {
        return `Set ${settings.baseUrl} to the address that it redirects to.`;
      }
      if (status === 404 && !isOwnService) {
        return `Check the model id, and ${settings.baseUrl}, which usually ends in /v1.`;
      }
      return "Check the model id, that the model takes these settings and tools, and that the prompt fits its context.";
    case "invalid-response":
      return `Check that the server speaks ${protocol} at this base URL.`;
    case "network":
      return local
        ? `Check that the server is running, and that ${settings.baseUrl} names it.`
        : "Check the network and the address, then try again.";
    case "no-credit":
      return "Add credit, or raise the key's spending limit.";
    case "rate-limited":
      return "Try again later, or make fewer calls at once.";
    case "refused":
      return "Change the prompt or the input, or use another model.";
    case "server-error":
    case "timeout":
      return local ? "Look at the server's log, then try again." : "Try again later, or use another model.";
    case "truncated":
      return "Raise `maxTokens`, lower `reasoning`, or shorten the prompt.";
  }
}
