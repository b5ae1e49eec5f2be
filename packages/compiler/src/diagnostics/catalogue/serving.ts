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
    "serve.internal": {
      rule: "The server failed in a way that is not the caller's doing. Callers are told no more, and `onError` is given the cause.",
      fix: "Read the server's log.",
    },
  },
} as const satisfies CatalogueSection;
