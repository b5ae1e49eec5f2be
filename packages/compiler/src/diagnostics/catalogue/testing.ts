import type { CatalogueSection } from "./entry.js";

/** The codes of the errors that `agboss/testing` throws. */
export const testCodes = {
  title: "Errors in tests",
  entries: {
    "test.unscripted": {
      rule: "A test calls no live model, so every model call needs a scripted reply. A missing one fails the test even if the flow handles the error.",
      fix: "Add a reply with `mockLlm(Class).thenReturn(…)`, or answer every call with `.always(…)`.",
    },
    "test.invalid": {
      rule: "A reply fits the class that it is scripted for, and mocks, overrides and matchers are given the kind of thing that they work on.",
      fix: "Change the test as the message says. To script what a model should not say, use `rawReply`.",
    },
    "replay.differs": {
      rule: "`replayFrom` fails at the first step where today's code does something other than the recorded run did.",
      fix: "Mend the code; or, if the change is meant, export a new run. List an action that depends on the world or on chance in `recorded`.",
    },
    "test.missing-vitest": {
      rule: "`agboss/testing` runs on Vitest, which agboss does not install.",
      fix: "Run `npm install --save-dev vitest`.",
    },
  },
} as const satisfies CatalogueSection;
