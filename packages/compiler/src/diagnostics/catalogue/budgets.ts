import type { CatalogueSection } from "./entry.js";

export const budgetCodes = {
  title: "Budgets",
  entries: {
    "budget.not-a-budget": {
      rule: "An application's `budgets` lists classes with `@Budget`.",
      fix: "Add the decorator, or take the class off the list.",
    },
    "budget.duplicate-name": {
      rule: "A run keeps each budget's amount by its name, so no two of an application's share one.",
      fix: "Rename one of them.",
    },
    "budget.duplicate-execution-budget": {
      rule: "A workflow has at most one budget with `BudgetScope.Execution`.",
      fix: "Keep one, and let its `maxSpend` return the lower amount.",
    },
    "budget.duplicate-default-execution-budget": {
      rule: "At most one budget with `BudgetScope.Execution` names no `workflow`. It is the default.",
      fix: "Give one of them a `workflow`, or remove it.",
    },
    "budget.unknown-workflow": {
      rule: "A budget's `workflow` is one that the application lists, or that is nested in one.",
      fix: "List the workflow, or take the budget off the list.",
    },
  },
} as const satisfies CatalogueSection;

export const spendCodes = {
  title: "Budgets, while running",
  entries: {
    "budget.max-spend-failed": {
      rule: "A budget's `maxSpend` threw, or returned no amount, so the run was neither started nor retried.",
      fix: "Return an amount such as `usd(5)`. It can read `TenantContext`, but not `ExecutionContext`.",
    },
    "spend.outside-step": {
      rule: "`SpendRecorder` bills the step that is running, and none was.",
      fix: "Record the cost in a tool or an action, before it returns.",
    },
  },
} as const satisfies CatalogueSection;
