import type { CatalogueSection } from "./entry.js";

export const undoCodes = {
  title: "Undo",
  entries: {
    "undo.invalid": {
      rule: "A step has one undo: another action, or a workflow. An undo is never undone, so an action that is one has none of its own.",
      fix: "Name one other action or workflow in `compensate`.",
    },
    "undo.never-committed": {
      rule: "`committedBy` names an action that can follow the step in the same flow. Any other would never commit it.",
      fix: "Name a later action of the flow, or remove `committedBy`, so that the run's finish commits.",
    },
  },
} as const satisfies CatalogueSection;
