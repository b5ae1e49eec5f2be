import type { CatalogueSection } from "./entry.js";

export const a2aCodes = {
  title: "Clients of remote agents",
  entries: {
    "a2a.invalid-client": {
      rule: "An `@A2AAgent` extends `A2AClient`, and an `@AgentComposeAgent` extends `AgentComposeClient`. Neither is abstract.",
      fix: "Declare it as `export class YourAgent extends A2AClient {}`.",
    },
    "a2a.duplicate-name": {
      rule: "Errors and descriptions tell remote agents apart by name, so no two in an app share one.",
      fix: "Rename one of the two.",
    },
  },
} as const satisfies CatalogueSection;

/** All but the first are codes of `A2ARemoteError`. */
export const a2aCallCodes = {
  title: "Remote agents",
  entries: {
    "a2a.missing-sdk": {
      rule: "Calling or serving A2A needs `@a2a-js/sdk`, which agboss does not install.",
      fix: "Run `npm install @a2a-js/sdk`.",
    },
    "a2a.unavailable": {
      rule: "The agent could not be reached or started, or its reply could not be read. Input is never sent twice, and may have arrived.",
      fix: "Check `url`, or `command` and `args`, and that the agent is running.",
    },
    "a2a.caller-rejected": {
      rule: "The agent answered with HTTP status 401 or 403. The error is an `A2ACallerRejectedError`.",
      fix: "Give credentials that it accepts, from `getHeaders` or, for AgentCompose, `getCredentials`.",
    },
    "a2a.foreign-origin": {
      rule: "Input and credentials go only to the origin of `url`, whatever the agent's card or a redirect says.",
      fix: "If you trust the other address, make it the `url`. Otherwise correct the address in the agent's card.",
    },
    "a2a.refused": {
      rule: "The agent answered with an error of its protocol, as it does for invalid input or an unknown task.",
      fix: "Correct the call. The message has the agent's words.",
    },
    "a2a.not-completed": {
      rule: "`execute` needs a task that completes. This one failed, was rejected or cancelled, or waits for the caller.",
      fix: "Read the error's `reply`, or call `send`, which gives any status.",
    },
    "a2a.invalid-answer": {
      rule: "The task completed, but neither its JSON nor its text fits the DTO that `execute` was given.",
      fix: "Correct the DTO. For an agent that answers prose, use `PlainTextDto`.",
    },
    "a2a.not-connected": {
      rule: "A client can be called once its app has constructed every component. One that is made with `new` is never connected.",
      fix: "List it in `providers`, and call it from a handler or a lifecycle hook. In a test, give a fake with `override`.",
    },
  },
} as const satisfies CatalogueSection;
