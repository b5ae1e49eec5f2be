import { provideSqlite } from "agboss/sqlite";
import { storeContract } from "agboss/testing";
import { tempProject } from "../support/project.js";

storeContract("SQLite", ({ lease }) =>
  provideSqlite({ path: tempProject({}).path("agboss.db"), lease }).open(),
);
