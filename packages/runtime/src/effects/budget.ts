import type { ComponentId, Execution, SpendRecord } from "@agboss/core";
import { AgbossError } from "../errors/agboss-error.js";
import { BudgetExceededError } from "../errors/step-errors.js";

export interface CostLimit {
  readonly workflow: string;
  readonly usd: number;
}

/** Sums are compared in whole billionths of a dollar, so that 0.1 + 0.2 reaches a limit of 0.3 and no more. */
export function nanoDollars(usd: number): number {
  return Math.round(usd * 1e9);
}

/** Holds a run's executions to their cost limits. A nested workflow's spend counts for its parents too. */
export class Budget {
  private spent: Map<Execution, number> | undefined;
  private unpriced: string | undefined;

  constructor(private readonly limits: ReadonlyMap<ComponentId, CostLimit>) {}

  /** Throws unless another model call may start. */
  admit(execution: Execution, node: string): void {
    for (const [limited, { workflow, usd }] of this.limitsOver(execution)) {
      this.requirePrice(workflow);
      const spent = this.spent?.get(limited) ?? 0;
      if (spent < nanoDollars(usd)) continue;
      const message = `"${workflow}" has spent $${spent / 1e9} of its $${usd}, so "${node}" cannot call a model.`;
      throw new BudgetExceededError(message, { node });
    }
  }

  /** Counts a call that answered. Throws if it has no price under a limit: it is never counted as free. */
  record(execution: Execution, { costUsd, model }: SpendRecord): void {
    for (const [limited, { workflow }] of this.limitsOver(execution)) {
      if (costUsd === undefined) this.unpriced = model;
      this.requirePrice(workflow);
      (this.spent ??= new Map()).set(limited, (this.spent.get(limited) ?? 0) + nanoDollars(costUsd ?? 0));
    }
  }

  private requirePrice(workflow: string): void {
    if (this.unpriced === undefined) return;
    throw new AgbossError(
      "model.no-price",
      `"${workflow}" has a cost limit, but the provider reported no cost for ${this.unpriced}. Set \`price\` beside that model.`,
    );
  }

  private *limitsOver(innermost: Execution): Generator<[Execution, CostLimit]> {
    for (let at: Execution | undefined = innermost; at; at = at.startedBy?.execution) {
      const limit = this.limits.get(at.workflow);
      if (limit) yield [at, limit];
    }
  }
}
