import { readFileSync } from "node:fs";
import { inspect } from "node:util";
import { providePostgres } from "agboss/postgres";
import { expect, test } from "vitest";
import { printedBy } from "../hosts/processes.js";
import { begin, expectToContinueSample, FIRST, opened } from "../stores/support.js";
import { tempProject } from "../support/project.js";
import { freePort } from "./postgres-server.js";
import { freshDatabase, query } from "./postgres.js";

const changed = (url: string, parts: Partial<URL>) => Object.assign(new URL(url), parts).href;
const tablesOf = (url: string) =>
  query(
    url,
    "SELECT schemaname, tablename FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')",
  );

test("many may open a new database at once", async () => {
  const url = await freshDatabase();
  await Promise.all(
    Array.from({ length: 8 }, async (_, run) => begin(await opened(providePostgres({ url })), `run ${run}`)),
  );
  expect(await query(url, "SELECT version FROM agboss_schema")).toEqual([{ version: 3 }]);
});

test("the tables have a prefix, and live in the search path", async () => {
  const url = await freshDatabase();
  await query(url, "CREATE SCHEMA one; CREATE SCHEMA two");
  for (const schema of ["one", "two"]) {
    await begin(await opened(providePostgres({ url: `${url}?options=-c%20search_path%3D${schema}` })), "a");
  }
  const places = (await tablesOf(url)).map(
    ({ schemaname, tablename }) => `${schemaname}.${tablename.slice(0, 7)}`,
  );
  expect(new Set(places)).toEqual(new Set(["one.agboss_", "two.agboss_"]));
});

test("a run of schema version 1 is continued", async () => {
  const url = await freshDatabase();
  await query(url, readFileSync(new URL("schema-1.sql", import.meta.url), "utf8"));
  await expectToContinueSample(await opened(providePostgres({ url })));
});

test("a newer schema is refused, and left as it is", async () => {
  const url = await freshDatabase();
  await query(url, "CREATE TABLE agboss_schema AS SELECT 99 AS version");
  await expect(providePostgres({ url }).open()).rejects.toMatchObject({ code: "store.newer-schema" });
  expect(await tablesOf(url)).toHaveLength(1);
  expect(await query(url, "SELECT version FROM agboss_schema")).toEqual([{ version: 99 }]);
});

test.for([
  [
    "a wrong password",
    async (url) => changed(url, { password: "hunter%402" }),
    "password authentication failed",
  ],
  [
    "a wrong password in the query",
    async (url) => changed(url, { password: "", search: "password=hunter2" }),
    "password authentication failed",
  ],
  ["an unknown database", async (url) => changed(url, { pathname: "missing" }), "does not exist"],
  [
    "a server that is not there",
    async (url) => changed(url, { port: String(await freePort()) }),
    "ECONNREFUSED",
  ],
  ["a search path of no schema", async (url) => `${url}?options=-c%20search_path%3Dmissing`, "no schema"],
  ["a narrow encoding", () => freshDatabase("ENCODING 'LATIN1' TEMPLATE template0"), "UTF8"],
] satisfies [string, (url: string) => Promise<string>, string][])(
  "%s is named, and the password is not",
  async ([, spoil, reason]) => {
    const good = await freshDatabase();
    const url = await spoil(good);
    const error = await Promise.resolve(providePostgres({ url }).open()).catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ code: "store.unavailable", message: expect.stringContaining(reason) });
    expect(error).toMatchObject({ message: expect.stringContaining(new URL(url).host) });
    expect(inspect(error, { depth: null, showHidden: true })).not.toMatch(
      new RegExp(`hunter|${new URL(good).password}`),
    );
  },
);

test("closing finishes the writes in flight, ends every connection, and refuses what comes later", async () => {
  const url = await freshDatabase();
  const store = await providePostgres({ url }).open();
  await Promise.all([begin(store, "a"), store.close(), store.close()]);
  await expect(store.checkpoints.read("a")).rejects.toMatchObject({ code: "store.closed" });
  const ours =
    "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'agboss'";
  await expect.poll(() => query(url, ours), { timeout: 8000 }).toEqual([]);
  expect(await (await opened(providePostgres({ url }))).checkpoints.read("a")).toEqual([FIRST]);
});

test("a process ends by itself once its store is closed", async () => {
  const { directory } = tempProject({
    "main.js": `
      import { providePostgres } from "agboss/postgres";
      const store = await providePostgres({ url: process.argv[2] }).open();
      console.log(await Promise.all(["a", "b", "c"].map((id) => store.pauses.requestCancel(id))));
      await store.close();`,
  });
  expect(await printedBy(directory, "main.js", await freshDatabase())).toBe("[ false, false, false ]");
});
