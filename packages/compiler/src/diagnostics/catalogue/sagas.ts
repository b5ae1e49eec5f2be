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
    "flow.uncompensated-action": {
      rule: "A finish commits every step that is still open. So in paths, a side path that reaches a finish runs the undo of each step that was open when its handler took the failure. One that rejoins the main line owes nothing, and without a handler the runner undoes.",
      fix: "Run the undo on the side path, name a `committedBy`, or remove the handler.",
    },
    "flow.compensation-out-of-order": {
      rule: "A later step may rest on an earlier one, so a side path undoes the newest first. The steps of parallel branches may go in any order among themselves.",
      fix: "Reorder the undos on the side path.",
    },
  },
} as const satisfies CatalogueSection;
