import { providePostgres } from "agboss/postgres";
import { storeContract } from "agboss/testing";
import { freshDatabase } from "./postgres.js";

storeContract("PostgreSQL", async ({ lease }) =>
  providePostgres({ url: await freshDatabase(), lease }).open(),
);
