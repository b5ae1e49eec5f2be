import type { CatalogueSection } from "./entry.js";

/** Reported at build time where the ids are static and an application lists the providers, and otherwise at startup. */
export const providerCodes = {
  title: "Model providers",
  entries: {
    "model.unserved": {
      rule: "Every model in use has a provider, and an agent's has one with `chat`. Listing any provider removes the two defaults.",
      fix: "Correct the id, add it to a provider's `serves`, or list a provider for it, such as `OpenRouterModelProvider` or `DecisionsModelProvider`.",
    },
    "model.ambiguous-provider": {
      rule: "A model has one provider for chat and one for decisions, not counting those that they fall back on. The order of `providers` means nothing.",
      fix: "Narrow the `serves` of one of them, or name one as the other's `fallback`.",
    },
    "model.invalid-fallback": {
      rule: "A circuit breaker falls back on a model that is served, or on a listed provider that serves the same model. No chain of fallbacks returns to where it began.",
      fix: "List the provider, widen its `serves`, or change the `fallback`.",
    },
    "model.duplicate-provider": {
      rule: "Spend and errors name a provider, so no two in an app have the same name.",
      fix: "Rename one of them.",
    },
  },
} as const satisfies CatalogueSection;

/** The codes of a `ModelCallError`. */
export const modelCodes = {
  title: "Model calls",
  entries: {
    "model.not-configured": {
      rule: "A model call needs a provider, with its address and its key. A URL or a key that cannot be sent counts as none.",
      fix: "Set the variable that the message names. Without providers of your own, set `OPENROUTER_API_KEY`, or set `AGBOSS_MODEL_URL` to an OpenAI-compatible base URL, with `AGBOSS_MODEL_KEY` if it needs a key and `AGBOSS_MODEL` to replace every model id.",
    },
    "model.unknown-model": {
      rule: "A provider's `capabilities` is asked before a model's first call, and said that there is no such model.",
      fix: "Correct the model's id, or make the model available at the provider.",
    },
    "model.no-tool-calling": {
      rule: "Tools, typed answers and a chat model's decisions all travel as tool calls, and the provider's `capabilities` says that this model makes none.",
      fix: "Use a model that calls tools.",
    },
    "model.circuit-open": {
      rule: "After too many failed calls of a model, its provider's circuit breaker refuses further ones for a while, and then lets one through to try.",
      fix: "Try again later, or give the provider's `circuitBreakerPolicy` a `fallback`.",
    },
    "model.provider-failed": {
      rule: "A provider's own code threw something other than a `ModelCallError`. The call is not retried, and its cost is unknown.",
      fix: "Mend the provider. To have a failure retried, throw a `ModelCallError` with a `failure`.",
    },
    "model.unsupported-setting": {
      rule: "A setting is sent, or the call fails: it is never dropped. Either the provider's protocol has no field for it, or its `capabilities` says that the model does not take it.",
      fix: "Remove or change the setting that the message names, or use another model.",
    },
    "model.unsupported-attachment": {
      rule: "A model takes PNG, JPEG, GIF, WebP, PDF and text. agboss never fetches an attachment's `url`, so it must be one that the provider fetches.",
      fix: "Give the attachment's `content`, convert it in an action, or keep it out of what the model reads.",
    },
    "model.auth": {
      rule: "The provider did not accept the key (HTTP 401 or 403). `OPENROUTER_API_KEY` is never sent to `AGBOSS_MODEL_URL`.",
      fix: "Check the variable that the message names.",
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
      rule: "The provider still answered HTTP 429 at the last attempt, or asked for a longer wait than its `retryPolicy` allows.",
      fix: "Try again later, or give the provider a `rateLimitPolicy`.",
    },
    "model.server-error": {
      rule: "The provider failed at the last attempt, with HTTP 409 or 5xx, or with an error inside its reply.",
      fix: "Try again later, or use another model. With a local server, look at its log.",
    },
    "model.timeout": {
      rule: "An attempt ends when the provider sends nothing for its `timeout`, or answers HTTP 408. The last attempt ended so.",
      fix: "Try again later, or use a faster model or a shorter prompt.",
    },
    "model.network": {
      rule: "No connection could be made, or it broke before the reply was whole. Part of a reply is never used.",
      fix: "Check the network, that the server is running, and that the base URL names it.",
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
      rule: "A successful response holds a reply in the provider's protocol, of at most 64 MiB. What a provider's `chat` or `routeTo` returns fits its type.",
      fix: "Check the base URL, which usually ends in `/v1`, or mend what the provider returns.",
    },
    "model.closed": {
      rule: "Closing the model client ends the calls that are in flight.",
      fix: "Await or cancel every run before closing the app.",
    },
  },
} as const satisfies CatalogueSection;
