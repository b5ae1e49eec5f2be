import type { ComponentId, Execution, JournalEntry, SpendRecord } from "@agboss/core";
import { BudgetExceededError } from "../errors/step-errors.js";
import { ModelCostError } from "../models/model-errors.js";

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
  /** By the key of the visit that is the execution; the root's is empty. */
  private spent: Map<string, number> | undefined;
  private unpriced: string | undefined;

  constructor(private readonly limits: ReadonlyMap<ComponentId, CostLimit>) {}

  /** Throws unless another model call may start. */
  admit(execution: Execution, node: string): void {
    for (const [limited, { workflow, usd }] of this.limitsOver(execution)) {
      this.requirePrice(workflow);
      const spent = this.spent?.get(limited.startedBy?.key ?? "") ?? 0;
      if (spent < nanoDollars(usd)) continue;
      const message = `"${workflow}" has spent $${spent / 1e9} of its $${usd}, so "${node}" cannot call a model.`;
      throw new BudgetExceededError(message, { node });
    }
  }

  /** Counts a call that answered. Throws if it has no price under a limit: it is never counted as free. */
  record(execution: Execution, key: string, { costUsd, model }: SpendRecord): void {
    this.add(key, costUsd);
    for (const [, { workflow }] of this.limitsOver(execution)) {
      if (costUsd === undefined) this.unpriced = model;
      this.requirePrice(workflow);
    }
  }

  /** Counts what a run spent before it was resumed. */
  restore(journal: readonly JournalEntry[]): void {
    for (const entry of journal) {
      if ("spend" in entry) for (const { costUsd } of entry.spend ?? []) this.add(entry.key, costUsd);
    }
  }

  /** Counts a cost without a check. An effect's key begins with the keys of the executions around it. */
  add(key: string, costUsd = 0): void {
    if (this.limits.size === 0) return;
    const spent = (this.spent ??= new Map<string, number>());
    for (const end of [0, ...[...key.matchAll(/\//g)].map(({ index }) => index)]) {
      const execution = key.slice(0, end);
      spent.set(execution, (spent.get(execution) ?? 0) + nanoDollars(costUsd));
    }
  }

  private requirePrice(workflow: string): void {
    if (this.unpriced === undefined) return;
    throw new ModelCostError(
      `"${workflow}" has a cost limit, but the provider reported no cost for ${this.unpriced}. Set \`price\` beside that model, or \`cost\` on its provider.`,
    );
  }

  private *limitsOver(innermost: Execution): Generator<[Execution, CostLimit]> {
    for (
      let at: Execution | undefined = innermost;
      at;
      at = at.isUndo ? undefined : at.startedBy?.execution
    ) {
      const limit = this.limits.get(at.workflow);
      if (limit) yield [at, limit];
    }
  }
}
