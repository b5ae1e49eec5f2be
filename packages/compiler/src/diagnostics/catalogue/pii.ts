import type { CatalogueSection } from "./entry.js";

export const piiCodes = {
  title: "PII policies",
  entries: {
    "pii.kind-needs-model": {
      rule: "Names, addresses and some documents' numbers have no form that a pattern could know them by.",
      fix: "Set `detectWithModel` on the policy, or mark the DTO's field `sensitive`.",
    },
    "pii.conflicting-rules": {
      rule: "A policy has one rule for a kind, and one for a group. The kind's rule outranks its group's.",
      fix: "Keep one of the two rules.",
    },
    "pii.missing-refusal": {
      rule: "A block carries the words for whoever is refused: its own, or those of its policy's `refusal` method.",
      fix: 'Write `blockWithRefusal({ refusal: "…" })`, or give the policy a method `refusal(kind)`.',
    },
    "pii.unused-refusal": {
      rule: "A policy's `refusal` method is called only for a `blockWithRefusal()` that has no text.",
      fix: "Remove the method, or the rule's text.",
    },
    "pii.missing-key": {
      rule: "A token is a keyed hash. Without a secret key, anyone could find its value by trying them all.",
      fix: "Name a Secret field of the environment in `@Application({ pseudonymKey })`, or give the policy a `pseudonymKey`.",
    },
    "pii.exclude-not-inherited": {
      rule: "`excludePiiPolicies` drops a policy that the application, or a workflow around the node, lists.",
      fix: "Remove the entry.",
    },
  },
} as const satisfies CatalogueSection;

export const piiRunCodes = {
  title: "Personal data in a run",
  entries: {
    "pii.refused": {
      rule: "`PiiRefusedError`: a node's input or answer holds a value that a `blockWithRefusal` is for.",
      fix: "Show the error's `refusal`, or take it in the flow with `.onError(PiiRefusedError)`.",
    },
    "pii.detection-failed": {
      rule: "`PiiDetectionFailedError`: a policy's code or model failed, so the text was not sent on.",
      fix: "See the error's `cause`.",
    },
  },
} as const satisfies CatalogueSection;
