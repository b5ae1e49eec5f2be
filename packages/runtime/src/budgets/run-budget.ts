import {
  type Execution,
  isUndoing,
  type JournalEntry,
  type MaxSpend,
  type SpendRecord,
  type Visit,
} from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import { BudgetScope } from "../authoring/budgets.js";
import { ModelCostError } from "../models/model-errors.js";
import { ceilingFor, type Claim, type Limit, nanoDollars, NO_CLAIM } from "./limit.js";
import { Line } from "./line.js";

/** `execution` is the key of the visit that is the execution; the root's is empty. */
type ExecutionLimit = Limit & { readonly execution: string };

const NONE: MaxSpend = Object.freeze({});

/** Holds a run's executions to their limits, in memory. A nested workflow's spend counts for its parents too. */
export class RunBudget {
  /** What the budgets gave when the run began, or was last retried. */
  readonly maxSpend: MaxSpend = NONE;
  /** Whether the app has any limit on money. */
  readonly isLimited: boolean;
  private spent: Map<string, number> | undefined;
  private held: Map<string, number> | undefined;
  private line: Line | undefined;
  private unpriced: string | undefined;

  constructor(
    private readonly app: Assembly,
    private readonly executionId: string,
    journal: readonly JournalEntry[],
  ) {
    this.isLimited = app.settings.costLimits.size > 0 || !app.budgets.isEmpty;
    for (const entry of journal) if ("maxSpend" in entry && entry.maxSpend) this.maxSpend = entry.maxSpend;
  }

  /** Throws unless the executions around the visit have something left. */
  admit(visit: Visit): void {
    this.requirePrice(visit);
    this.fits(visit, NO_CLAIM);
  }

  /** Sets the claim aside, once it fits beside those of the calls in flight. Gives the function that frees it. */
  async hold(visit: Visit, key: string, claim: Claim, signal: AbortSignal): Promise<() => void> {
    const held = (this.held ??= new Map<string, number>());
    const line = (this.line ??= new Line());
    const take = (): true | undefined => {
      this.requirePrice(visit);
      if (!this.fits(visit, claim)) return undefined;
      addAround(held, key, claim.nanoUsd);
      return true;
    };
    if (!(line.isEmpty && take())) await line.until(take, signal);
    return () => {
      addAround(held, key, -claim.nanoUsd);
      line.notify();
    };
  }

  /** Throws if a call that answered has no price under a limit: it is never counted as free. */
  checkPriced(visit: Visit, { costUsd, model }: SpendRecord): void {
    if (costUsd === undefined && this.anyBudgetOver(visit) !== undefined) this.unpriced = model;
    this.requirePrice(visit);
  }

  /** Counts what a run spent before it was resumed. */
  restore(journal: readonly JournalEntry[]): void {
    for (const entry of journal) {
      if ("spend" in entry) for (const record of entry.spend ?? []) this.add(entry.key, record);
    }
  }

  /** Counts a cost without a check. One that is unknown counts at what was reserved for it. */
  add(key: string, { costUsd, reservedUsd = 0 }: Pick<SpendRecord, "costUsd" | "reservedUsd">): void {
    if (!this.isLimited) return;
    addAround((this.spent ??= new Map<string, number>()), key, nanoDollars(costUsd ?? reservedUsd));
  }

  private fits(visit: Visit, claim: Claim): boolean {
    let fits = true;
    for (const limit of this.limitsOver(visit)) {
      const spentNanoUsd = this.spent?.get(limit.execution) ?? 0;
      const heldNanoUsd = this.held?.get(limit.execution) ?? 0;
      const ceiling = ceilingFor(limit, { spentNanoUsd, heldNanoUsd }, claim, visit.node.name);
      if (spentNanoUsd + heldNanoUsd + claim.nanoUsd > ceiling) fits = false;
    }
    return fits;
  }

  private requirePrice(visit: Visit): void {
    const budget = this.unpriced === undefined ? undefined : this.anyBudgetOver(visit);
    if (budget === undefined) return;
    throw new ModelCostError(
      `"${budget}" has a cost limit, but the provider reported no cost for ${this.unpriced}. Set \`price\` beside that model, or \`cost\` on its provider.`,
    );
  }

  private anyBudgetOver(visit: Visit): string | undefined {
    const [shared] = isUndoing(visit) ? [] : this.app.budgets.sharedAmong(this.maxSpend);
    return this.limitsOver(visit)[0]?.budget ?? shared?.name;
  }

  private limitsOver({ node, execution: innermost }: Visit): ExecutionLimit[] {
    const limits: ExecutionLimit[] = [];
    if (!this.isLimited || node.isUndo) return limits;
    const { settings, budgets } = this.app;
    for (
      let at: Execution | undefined = innermost;
      at;
      at = at.isUndo ? undefined : at.startedBy?.execution
    ) {
      const execution = at.startedBy?.key ?? "";
      const key = at.startedBy ? `${this.executionId}:${execution}` : this.executionId;
      const push = (budget: string | undefined, dollars: number | undefined): void => {
        if (budget === undefined || dollars === undefined) return;
        limits.push({
          budget,
          scope: BudgetScope.Execution,
          key,
          execution,
          maxNanoUsd: nanoDollars(dollars),
        });
      };
      const perRun = settings.costLimits.get(at.workflow);
      push(perRun?.workflow, perRun?.usd);
      const name = budgets.ofExecution(at.workflow, !at.startedBy && !at.isUndo)?.name;
      if (name !== undefined) push(name, this.maxSpend[name]);
    }
    return limits;
  }
}

/** An effect's key begins with the keys of the executions around it. */
function addAround(sums: Map<string, number>, key: string, nanoUsd: number): void {
  for (const end of [0, ...[...key.matchAll(/\//g)].map(({ index }) => index)]) {
    const execution = key.slice(0, end);
    sums.set(execution, (sums.get(execution) ?? 0) + nanoUsd);
  }
}
