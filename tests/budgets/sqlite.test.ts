import { sharesABudget } from "./processes.js";

sharesABudget(async () => ({
  imports: 'import { provideSqlite as provide } from "agboss/sqlite";',
  options: { path: "agboss.db" },
}));
