import type { BudgetPart } from "@agboss/core";

const DAY_MS = 86_400_000;
let latest = { number: NaN, text: "" };

/** The day in UTC, as the ledger writes it. Every model call asks, and writing a date is slow. */
export function dayOf(time: number): string {
  const number = Math.floor(time / DAY_MS);
  if (number !== latest.number) latest = { number, text: new Date(time).toISOString().slice(0, 10) };
  return latest.text;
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
