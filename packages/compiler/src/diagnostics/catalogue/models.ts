import type { CatalogueSection } from "./entry.js";

/** The codes of a `ModelCallError`. */
export const modelCodes = {
  title: "Model calls",
  entries: {
    "model.not-configured": {
      rule: "A model call needs a provider, which the environment names. A URL or a key that cannot be sent counts as none.",
      fix: "Set `OPENROUTER_API_KEY`, or set `AGBOSS_MODEL_URL` to an OpenAI-compatible base URL, with `AGBOSS_MODEL_KEY` if it needs a key and `AGBOSS_MODEL` to replace every model id.",
    },
    "model.decision-unsupported": {
      rule: "Decision models (`typesafe/…`) have a protocol of their own on OpenRouter, which is not supported yet.",
      fix: "Name a chat model, in `model` or in `AGBOSS_MODEL`.",
    },
    "model.unsupported-setting": {
      rule: "A setting is sent, or the call fails: it is never dropped. Only OpenRouter takes a reasoning budget, and a number of tokens is whole and above zero.",
      fix: "Use `Reasoning.on({ effort })` in place of a budget, or correct the number.",
    },
    "model.unsupported-attachment": {
      rule: "A model takes PNG, JPEG, GIF, WebP, PDF and text. agboss never fetches an attachment's `url`, so it must be one that the provider fetches.",
      fix: "Give the attachment's `content`, convert it in an action, or keep it out of what the model reads.",
    },
    "model.auth": {
      rule: "The provider did not accept the key (HTTP 401 or 403). `OPENROUTER_API_KEY` is never sent to `AGBOSS_MODEL_URL`.",
      fix: "Check `OPENROUTER_API_KEY`, or `AGBOSS_MODEL_KEY` if `AGBOSS_MODEL_URL` is set.",
    },
    "model.no-credit": {
      rule: "The account has no credit left, or has reached a spending limit. The call is not retried.",
      fix: "Add credit, or raise the limit.",
    },
    "model.bad-request": {
      rule: "The provider rejected the request, or redirected it. Usual causes are an unknown model id, a setting or tools that the model does not take, a prompt longer than its context, and a base URL without `/v1`.",
      fix: "Correct what the provider's words, quoted in the message, point to.",
    },
    "model.rate-limited": {
      rule: "The provider still answered HTTP 429 at the last attempt, or asked for a wait of more than 20 seconds.",
      fix: "Try again later, or make fewer calls at once.",
    },
    "model.server-error": {
      rule: "The provider failed at the last attempt, with HTTP 409 or 5xx, or with an error inside its reply.",
      fix: "Try again later, or use another model. With a local server, look at its log.",
    },
    "model.timeout": {
      rule: "An attempt ends when the provider sends nothing for two minutes, or answers HTTP 408. The last attempt ended so.",
      fix: "Try again later, or use a faster model or a shorter prompt.",
    },
    "model.network": {
      rule: "No connection could be made, or it broke before the reply was whole. Part of a reply is never used.",
      fix: "Check the network, that the server is running, and that `AGBOSS_MODEL_URL` names it.",
    },
    "model.truncated": {
      rule: "The reply reached the token limit, which reasoning counts towards. Its text and tool calls are not used, since they may be incomplete.",
      fix: "Raise `maxTokens`, lower `reasoning`, or shorten the prompt.",
    },
    "model.refused": {
      rule: "The model refused, or the provider's content filter stopped the request or the reply. No tool call of such a reply is run.",
      fix: "Change the prompt or the input, or use another model.",
    },
    "model.invalid-response": {
      rule: "A successful response holds a Chat Completions reply, as an event stream or as JSON, of at most 64 MiB.",
      fix: "Check that `AGBOSS_MODEL_URL` is the base URL of an OpenAI-compatible API. It usually ends in `/v1`.",
    },
    "model.closed": {
      rule: "Closing the model client ends the calls that are in flight.",
      fix: "Await or cancel every run before closing the app.",
    },
  },
} as const satisfies CatalogueSection;
