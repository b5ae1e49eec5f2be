import { sharesABudget } from "../budgets/processes.js";
import { freshDatabase } from "./postgres.js";

sharesABudget(async () => ({
  imports: 'import { providePostgres as provide } from "agboss/postgres";',
  options: { url: await freshDatabase() },
}));
