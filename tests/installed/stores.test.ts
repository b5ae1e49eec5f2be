import { expect, test } from "vitest";
import { installedProject } from "./support.js";

test("SQLite opens with nothing more installed, and PostgreSQL asks for pg", async () => {
  const project = await installedProject({
    "main.js": `
      import { providePostgres } from "agboss/postgres";
      import { provideSqlite } from "agboss/sqlite";
      const store = await provideSqlite({ path: "agboss.db" }).open();
      console.log((await store.ledger.findSpent({})).calls);
      await store.close();
      const url = "postgres:///shop?host=" + encodeURIComponent(process.cwd());
      await providePostgres({ url }).open().catch(({ code, message }) => console.log(code, message));`,
  });
  const { stdout } = await project.succeed("node", "main.js");
  expect(stdout).toMatch(/^0\nstore\.missing-driver .*`npm install pg`/);
});
