import type { BudgetScope } from "../authoring/budgets.js";
import { BudgetExceededError } from "../errors/step-errors.js";
import type { Standing } from "../store/records.js";
import { usd } from "../units/units.js";

/** Sums are compared in whole billionths of a dollar, so that 0.1 + 0.2 reaches a limit of 0.3 and no more. */
export function nanoDollars(dollars: number): number {
  return Math.round(dollars * 1e9);
}

/** A budget, or a workflow's `perRun.cost`, as it holds for one execution, tenant or application. */
export interface Limit {
  readonly budget: string;
  readonly scope: BudgetScope;
  readonly key: string;
  readonly maxNanoUsd: number;
}

/** The most that a request can cost. */
export interface Claim {
  /** 0 if that is not known. */
  readonly nanoUsd: number;
  /** Its author chose `maxTokens`, so it is refused if it might pass a limit. Any other may then run alone. */
  readonly isStrict: boolean;
}

export const NO_CLAIM: Claim = { nanoUsd: 0, isStrict: false };

/**
 * The most that may be spent and held once the claim is granted. For a claim beyond what is left, that leaves room
 * for no other. Throws if the claim cannot be granted, however the calls in flight end. `node` is absent at admission.
 */
export function ceilingFor(limit: Limit, { spentNanoUsd }: Standing, claim: Claim, node?: string): number {
  const { budget, scope, key, maxNanoUsd } = limit;
  const isExhausted = spentNanoUsd >= maxNanoUsd;
  const worst = spentNanoUsd + claim.nanoUsd;
  if (!isExhausted && !(claim.isStrict && worst > maxNanoUsd)) return Math.max(maxNanoUsd, worst);

  const [spent, maxSpend] = [usd(spentNanoUsd / 1e9), usd(maxNanoUsd / 1e9)];
  const refused = node === undefined ? "no run can start" : `"${node}" cannot call a model`;
  const why = isExhausted
    ? ""
    : ` that may cost $${claim.nanoUsd / 1e9}. Lower its \`maxTokens\`, or raise the limit`;
  const message = `"${budget}" has spent $${spent.usd} of its $${maxSpend.usd}, so ${refused}${why}.`;
  throw new BudgetExceededError(message, { node, budget, scope, key, maxSpend, spent });
}
