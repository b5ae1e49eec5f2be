import type { BudgetPart } from "@agboss/core";

/** The day in UTC, as the ledger writes it. */
export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** The first and the last day of the period that a time is in. */
export function periodAround(
  time: number,
  period: NonNullable<BudgetPart["period"]>,
): { fromDay: string; toDay: string } {
  const now = new Date(time);
  const day = (date: number, monthsOn = 0): string =>
    dayOf(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + monthsOn, date));
  const monday = now.getUTCDate() - ((now.getUTCDay() + 6) % 7);
  switch (period) {
    case "day":
      return { fromDay: dayOf(time), toDay: dayOf(time) };
    case "week":
      return { fromDay: day(monday), toDay: day(monday + 6) };
    case "month":
      return { fromDay: day(1), toDay: day(0, 1) };
  }
}
