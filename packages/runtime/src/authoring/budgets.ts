import type { Usd } from "../units/units.js";
import { type AnyClass, erased } from "./class.js";
import type { Awaitable } from "./handlers.js";
import type { ComponentDecorator, Dependencies, WithDeps } from "./injection.js";

/** Whose spend a budget adds up. */
export enum BudgetScope {
  Execution = "execution",
  Tenant = "tenant",
  Application = "application",
}

/** In UTC. A week begins on Monday. */
export enum BudgetPeriod {
  Day = "day",
  Week = "week",
  Month = "month",
}

export type BudgetOptions<Deps extends Dependencies = Dependencies> = {
  readonly name: string;
  readonly description?: string;
} & WithDeps<Deps> &
  (
    | {
        readonly scope: BudgetScope.Execution;
        /** Left out, the budget holds for each run whose workflow has none of its own. */
        readonly workflow?: AnyClass;
        readonly period?: never;
      }
    | {
        readonly scope: BudgetScope.Tenant | BudgetScope.Application;
        readonly period: BudgetPeriod;
        readonly workflow?: never;
      }
  );

/** A limit on money. List it in the `budgets` of the application. */
export const Budget: <const Deps extends Dependencies = []>(
  options: BudgetOptions<Deps>,
) => ComponentDecorator<Deps, BudgetHandler> = () => erased;

export interface BudgetHandler {
  /** Called before a run begins, and when it is retried. It can read `TenantContext`, but no execution exists yet. */
  readonly maxSpend: () => Awaitable<Usd>;
}

export interface ServiceSpend {
  /** What was paid. It stands where a model's id does, in a run's spend and in the ledger. */
  readonly service: string;
  readonly cost: Usd;
}

/** Bills the running step for something other than a model. List it in `deps`. */
export abstract class SpendRecorder {
  /** Throws `SpendOutsideStepError` if no step is running. It never refuses a cost: the next model call is refused. */
  abstract record(spend: ServiceSpend): void;
}
