import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Libsql from "libsql";
import { expect, it, onTestFinished } from "vitest";
import { openSqlite } from "../sqlite/open.js";
import { MIGRATIONS } from "../sqlite/schema.js";
import type { Migration } from "./migrate.js";

const ADD_NOTE = ["ALTER TABLE agboss_threads ADD COLUMN note TEXT", "UPDATE agboss_threads SET note = 'a'"];
const EXTEND_NOTE = ["UPDATE agboss_threads SET note = note || 'b'"];

/** A database of today's schema with one thread, and a way to open it with made-up migrations after today's. */
async function databaseInUse() {
  const folder = mkdtempSync(join(tmpdir(), "agboss-migrate-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const settings = {
    path: join(folder, "a.db"),
    lease: { milliseconds: 1000 },
    synchronous: "normal",
  } as const;
  const store = await openSqlite(settings);
  const execution = {
    executionId: "a",
    tenantId: "acme",
    threadId: "chat",
    workflow: "orders",
    startedAt: 0,
  };
  await store.checkpoints.begin(execution, {}, { executionId: "a", token: "t" });
  await store.close();
  return {
    openWith: async (...later: Migration[]) =>
      (await openSqlite(settings, [...MIGRATIONS, ...later])).close(),
    state: () =>
      new Libsql(settings.path).prepare("SELECT version, note FROM agboss_schema, agboss_threads").all([]),
  };
}

it("applies the missing migrations in order, once, however many open the database together", async () => {
  const { openWith, state } = await databaseInUse();
  await Promise.all([1, 2, 3].map(() => openWith(ADD_NOTE, EXTEND_NOTE)));
  await openWith(ADD_NOTE, EXTEND_NOTE);
  expect(state()).toEqual([{ version: MIGRATIONS.length + 2, note: "ab" }]);
  await expect(openWith(ADD_NOTE)).rejects.toMatchObject({ code: "store.newer-schema" });
});

it("undoes a migration that fails, and keeps those before it", async () => {
  const { openWith, state } = await databaseInUse();
  await expect(openWith(ADD_NOTE, [...EXTEND_NOTE, "DROP TABLE missing"])).rejects.toMatchObject({
    code: "store.failed",
  });
  expect(state()).toEqual([{ version: MIGRATIONS.length + 1, note: "a" }]);
});
