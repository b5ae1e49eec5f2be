import type { BudgetPart, ComponentId, MaxSpend } from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import { type BudgetHandler, BudgetScope } from "../authoring/budgets.js";
import type { TenantContext } from "../context/levels.js";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import type { LinkedOf } from "../link/link.js";
import { budgetsOf } from "../link/members.js";
import { MONEY } from "../settings/rules.js";
import type { LedgerLimit, Reservation, Standing } from "../store/records.js";
import { asStoreError } from "../store/store-error.js";
import { ceilingFor, type Claim, type Limit, nanoDollars, NO_CLAIM } from "./limit.js";
import { Line } from "./line.js";
import { dayOf, periodAround } from "./period.js";

const POLL_MS = 100;
const NOTHING: Standing = { spentNanoUsd: 0, heldNanoUsd: 0 };

/** A budget of a tenant or of the application, which runs share through the ledger. */
type SharedPart = BudgetPart & Required<Pick<BudgetPart, "period">>;

/** A request that is about to be sent. */
export interface Claimant {
  readonly id: string;
  readonly tenantId: string;
  readonly maxSpend: MaxSpend;
  readonly claim: Claim;
  readonly node: string;
}

/** An application's `@Budget` classes. */
export class Budgets {
  private readonly all: readonly LinkedOf<"budget">[];
  /** By tenant, while any of its calls waits. */
  private readonly lines = new Map<string, Line>();

  constructor(private readonly app: Assembly) {
    this.all = budgetsOf(app.links);
  }

  get isEmpty(): boolean {
    return this.all.length === 0;
  }

  ofExecution(workflow: ComponentId, isRoot: boolean): BudgetPart | undefined {
    const of = (id?: ComponentId): BudgetPart | undefined =>
      this.all.find(({ part }) => part.scope === "execution" && part.workflow === id)?.part;
    return of(workflow) ?? (isRoot ? of() : undefined);
  }

  /** Those that a run has an amount for. One that was deployed after it began does not hold for it. */
  sharedAmong(maxSpend: MaxSpend): SharedPart[] {
    return this.all
      .map(({ part }) => part)
      .filter((part): part is SharedPart => part.period !== undefined && Object.hasOwn(maxSpend, part.name));
  }

  /** Asks each budget for its amount. Throws if one of the tenant or of the application has nothing left. */
  async admit(tenant: TenantContext): Promise<MaxSpend> {
    const amounts = this.all.map(
      async (budget) => [budget.part.name, await this.read(budget, tenant)] as const,
    );
    const maxSpend = Object.fromEntries(await Promise.all(amounts));
    const limits = this.limitsOf(tenant.tenantId, maxSpend, this.app.now());
    if (limits.length > 0) {
      const { standings } = await this.ask(limits);
      limits.forEach((limit, index) => ceilingFor(limit, standings[index] ?? NOTHING, NO_CLAIM));
    }
    return maxSpend;
  }

  /** Resolves once the claim is in the ledger, having waited for the calls in flight if it did not fit beside them. */
  async reserve(claimant: Claimant, signal: AbortSignal): Promise<Reservation> {
    const { tenantId } = claimant;
    const line = this.lines.get(tenantId) ?? new Line(POLL_MS);
    this.lines.set(tenantId, line);
    try {
      return await line.until(() => this.tryToReserve(claimant), signal);
    } finally {
      if (line.isEmpty && this.lines.get(tenantId) === line) this.lines.delete(tenantId);
    }
  }

  /** A reservation of this process has ended. */
  notify(): void {
    for (const line of this.lines.values()) line.notify();
  }

  private async tryToReserve({
    id,
    tenantId,
    maxSpend,
    claim,
    node,
  }: Claimant): Promise<Reservation | undefined> {
    const now = this.app.now();
    const limits = this.limitsOf(tenantId, maxSpend, now);
    const { nanoUsd } = claim;
    const holdMs = this.app.store.checkpoints.lease.milliseconds;
    const reservation = { id, tenantId, day: dayOf(now), nanoUsd, holdMs };
    for (let asked = limits; ;) {
      const { isReserved, standings } = await this.ask(asked, nanoUsd > 0 ? reservation : undefined);
      if (isReserved) return reservation;
      const judged = limits.map((limit, index) => {
        const standing = standings[index] ?? NOTHING;
        const maxNanoUsd = ceilingFor(limit, standing, claim, node);
        return {
          ...limit,
          maxNanoUsd,
          fits: standing.spentNanoUsd + standing.heldNanoUsd + nanoUsd <= maxNanoUsd,
        };
      });
      if (!judged.every(({ fits }) => fits)) return undefined;
      if (nanoUsd === 0) return reservation;
      // It fits only alone, under a raised ceiling. If that was refused too, it takes its turn again.
      if (asked !== limits) return undefined;
      asked = judged;
    }
  }

  private async ask(
    limits: readonly LedgerLimit[],
    reservation?: Reservation,
  ): Promise<{ readonly isReserved: boolean; readonly standings: readonly Standing[] }> {
    try {
      return await this.app.store.ledger.reserve(
        limits.map(({ tenantId, fromDay, toDay, maxNanoUsd }) => ({ tenantId, fromDay, toDay, maxNanoUsd })),
        reservation,
      );
    } catch (error) {
      throw asStoreError(error);
    }
  }

  private limitsOf(tenantId: string, maxSpend: MaxSpend, now: number): (Limit & LedgerLimit)[] {
    return this.sharedAmong(maxSpend).map(({ name, scope, period }) => ({
      budget: name,
      ...(scope === "tenant"
        ? { scope: BudgetScope.Tenant, key: tenantId, tenantId }
        : { scope: BudgetScope.Application, key: this.app.links.root.part.name }),
      ...periodAround(now, period),
      maxNanoUsd: nanoDollars(maxSpend[name] ?? 0),
    }));
  }

  private async read(budget: LinkedOf<"budget">, tenant: TenantContext): Promise<number> {
    const { container } = this.app;
    const { live } = container.builtIns;
    const call = (): unknown => (container.instanceOf(budget) as BudgetHandler).maxSpend();
    const [expected, isMoney] = MONEY;
    try {
      const amount = await (live ? live.forTenant(tenant, call) : call());
      if (isMoney(amount)) return amount.usd;
      throw new Error(`it must return ${expected}.`);
    } catch (cause) {
      const message = `${budget.part.className}.maxSpend failed: ${messageOf(cause)}`;
      throw new AgbossError("budget.max-spend-failed", message, { cause });
    }
  }
}
