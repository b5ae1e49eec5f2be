import type { Usage } from "../chat-model.js";
import type { Endpoint } from "../endpoint.js";
import { ModelCallError } from "../model-errors.js";
import type { Failure } from "../http/failure.js";

const LONGEST_QUOTE = 400;

/** What all the attempts of a call came to. */
export interface Tally {
  readonly attempts: number;
  readonly usage: Usage | undefined;
  readonly contacted: boolean;
}

/** The transport's own error is quoted, not kept as the cause: it can hold the raw bytes of a response. */
export function callError(endpoint: Endpoint, model: string, failure: Failure, tally: Tally): ModelCallError {
  const { kind, what, status, retryAfterMs } = failure;
  const quote = quotable(failure.quote ?? "", endpoint.secrets);
  const message = [
    `The call to "${model}" at ${endpoint.host} failed`,
    tally.attempts > 1 ? ` after ${tally.attempts} attempts` : "",
    `: ${what}`,
    quote === "" ? ". " : ` (${quote}). `,
    retryAfterMs ? `It asked for a wait of ${Math.ceil(retryAfterMs / 1000)} s. ` : "",
    advice(failure, endpoint),
  ].join("");
  return new ModelCallError(`model.${kind}`, message, {
    status,
    usage: tally.usage,
    contacted: tally.contacted,
  });
}

function quotable(text: string, secrets: readonly string[]): string {
  const spellings = secrets
    .flatMap((secret) => [
      secret,
      encodeURIComponent(secret),
      JSON.stringify(secret).slice(1, -1),
      secret.replaceAll("/", "\\/"),
    ])
    .sort((a, b) => b.length - a.length)
    .map((spelling) => spelling.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  // Before shortening, which could leave half of a secret.
  const scrubbed =
    spellings.length === 0 ? text : text.replace(new RegExp(spellings.join("|"), "g"), "[hidden]");
  const line = scrubbed.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line;
}

function advice({ kind, status }: Failure, { keyVariable, local }: Endpoint): string {
  switch (kind) {
    case "auth":
      return `Set ${keyVariable} to a key that may use this model.`;
    case "bad-request":
      if (status !== undefined && status < 400) {
        return "Set AGBOSS_MODEL_URL to the address that it redirects to.";
      }
      if (status === 404 && keyVariable === "AGBOSS_MODEL_KEY") {
        return "Check the model id, which AGBOSS_MODEL can replace, and AGBOSS_MODEL_URL, which usually ends in /v1.";
      }
      return "Check the model id, that the model takes these settings and tools, and that the prompt fits its context.";
    case "invalid-response":
      return "Check that the server speaks the OpenAI Chat Completions protocol at this base URL.";
    case "network":
      return local
        ? "Check that the server is running, and that AGBOSS_MODEL_URL names it."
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
