import type { CatalogueSection } from "./entry.js";

/** The codes that a served app answers with, beside those of its runs. */
export const servingCodes = {
  title: "Serving",
  entries: {
    "serve.choose-start": {
      rule: "A request begins a run at one start. It named none that is served, or named none where several could take its input.",
      fix: "Name one of the starts that the message lists.",
    },
    "serve.needs-data": {
      rule: "Plain text is enough only for a start that takes WorkflowStartTextDto, and for a pause that takes words.",
      fix: "Send JSON that fits the schema in the service's description.",
    },
    "serve.bad-request": {
      rule: "A request's body is JSON, sent as `application/json`, within `maxBodyBytes` and 64 levels, in the form that its route takes.",
      fix: "Send what the message asks for. /openapi.json describes each route.",
    },
    "serve.key-reused": {
      rule: "An `Idempotency-Key` stands for one request. A repeat has the same start and input.",
      fix: "Make a new key for each new request.",
    },
    "serve.no-route": {
      rule: "A request's path, below `basePath`, and its method are those of a route.",
      fix: "Look the route up in /openapi.json. If the handler is mounted below a path, set `basePath` to it.",
    },
    "serve.unauthenticated": {
      rule: "Where `authenticate` is set, it gives a principal for every request but those for health and descriptors.",
      fix: "Send the credential in the way that the `WWW-Authenticate` header names.",
    },
    "serve.foreign": {
      rule: "`Host` is a loopback name or an allowed one, and `Origin` is the server's own or an allowed one. Otherwise any web page could call a server on its visitor's machine.",
      fix: "Add the name to `allowedHosts`, or the page's origin to `allowedOrigins`.",
    },
    "serve.needs-authentication": {
      rule: "A server without authentication listens on loopback, answers only to loopback names, and is not open to every web page.",
      fix: "Set `authenticate`. For `agboss serve`, set AGBOSS_TOKENS.",
    },
    "serve.bad-tokens": {
      rule: "If AGBOSS_TOKENS is set, it lists one or more callers, each with an owner and a token of its own.",
      fix: "Write it as owner:token,owner:token, or as a JSON list of { owner, token, tenant, roles }.",
    },
    "serve.cannot-listen": {
      rule: "The host is one of this machine's addresses, and the port is free for this user.",
      fix: "Choose another host or port. Port 0 takes a free one.",
    },
    "serve.internal": {
      rule: "The server failed in a way that is not the caller's doing. Callers are told no more, and `onError` is given the cause.",
      fix: "Read the server's log.",
    },
  },
} as const satisfies CatalogueSection;
