import type { ComponentId } from "./common.js";
import type { NamedPart } from "./parts.js";

export interface BudgetPart extends NamedPart {
  readonly kind: "budget";
  readonly scope: "execution" | "tenant" | "application";
  /** Present unless the scope is `execution`. */
  readonly period?: "day" | "week" | "month";
  /** Absent for the default among the budgets of executions. */
  readonly workflow?: ComponentId;
}
