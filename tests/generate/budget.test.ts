import { expect, test } from "vitest";
import { ORDERS, project } from "./support.js";

test("a budget is listed in the application, and `describe` shows it", async () => {
  const { succeed, read } = project(ORDERS);
  await succeed("g", "budget", "daily");
  expect(read("src/budgets/daily.budget.ts")).toContain("export class DailyBudget");
  expect(await succeed("describe")).toContain("budget daily-budget: per tenant and day\n");
});
