import { Budget, type BudgetHandler, BudgetPeriod, BudgetScope } from "agboss";
import { type Usd, usd } from "agboss/units";

@Budget({ name: "daily-budget", scope: BudgetScope.Application, period: BudgetPeriod.Day })
export class DailyBudget implements BudgetHandler {
  maxSpend(): Usd {
    return usd(2);
  }
}
