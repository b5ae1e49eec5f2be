import { chmodSync, copyFileSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { provideSqlite } from "agboss/sqlite";
import Libsql from "libsql";
import { describe, expect, it } from "vitest";
import { tempProject } from "../support/project.js";
import { begin, expectToContinueSample, FINISHING, FIRST, opened } from "./support.js";

const newPath = () => tempProject({}).path("agboss.db");
const failure = (code: string, path: string) => ({
  name: "StoreError",
  code,
  message: expect.stringContaining(path),
});

/** What the files hold, the write-ahead log included. */
const bytesOf = (path: string) =>
  [path, `${path}-wal`].map((file) => (existsSync(file) ? readFileSync(file, "latin1") : "")).join("");

describe("opening", () => {
  it("creates the missing folders of any path, and leases for 30 seconds", async () => {
    const path = tempProject({}).path("données/my runs/100% #1.db");
    const store = await opened(provideSqlite({ path }));
    expect(statSync(path).isFile()).toBe(true);
    expect(store.checkpoints.lease).toEqual({ milliseconds: 30_000 });
  });

  it("shares a file with the user's own tables", async () => {
    const path = newPath();
    const own = new Libsql(path);
    own.exec(
      "CREATE TABLE executions (name); INSERT INTO executions VALUES ('mine'); PRAGMA user_version = 7",
    );
    await begin(await opened(provideSqlite({ path })), "a");
    expect(own.prepare("SELECT * FROM executions, pragma_user_version").all([])).toEqual([
      { name: "mine", user_version: 7 },
    ]);
  });

  it("continues a run of schema version 1", async () => {
    const path = newPath();
    new Libsql(path).exec(readFileSync(new URL("schema-1.sql", import.meta.url), "utf8"));
    await expectToContinueSample(await opened(provideSqlite({ path })));
  });

  it.for(["DELETE", "WAL"])(
    "refuses a newer schema in journal mode %s, and changes no byte",
    async (mode) => {
      const path = newPath();
      new Libsql(path).exec(
        `PRAGMA journal_mode = ${mode}; CREATE TABLE agboss_schema (version); INSERT INTO agboss_schema VALUES (99)`,
      );
      const before = bytesOf(path);
      await expect(provideSqlite({ path }).open()).rejects.toMatchObject(failure("store.newer-schema", path));
      expect(bytesOf(path) === before).toBe(true);
    },
  );

  it("refuses a file that is not a database, and leaves it", async () => {
    const path = newPath();
    const text = "Not a database.\n".repeat(100);
    writeFileSync(path, text);
    await expect(provideSqlite({ path }).open()).rejects.toMatchObject(failure("store.corrupt", path));
    expect(bytesOf(path)).toBe(text);
  });

  it("refuses a folder, and a path through a file", async () => {
    const project = tempProject({});
    for (const path of [project.directory, project.path("package.json/agboss.db")]) {
      await expect(provideSqlite({ path }).open()).rejects.toMatchObject(failure("store.unavailable", path));
    }
  });

  // Root may write to any file.
  it.skipIf(process.getuid?.() === 0)("refuses a read-only file", async () => {
    const path = newPath();
    await (await provideSqlite({ path }).open()).close();
    chmodSync(path, 0o444);
    await expect(provideSqlite({ path }).open()).rejects.toMatchObject(failure("store.unavailable", path));
  });
});

describe("in use", () => {
  it("makes one transaction of the commits of one turn", async () => {
    const path = newPath();
    const store = await opened(provideSqlite({ path }));
    const leases = await Promise.all(Array.from({ length: 100 }, (_, run) => begin(store, `run ${run}`)));
    const before = statSync(`${path}-wal`).size;
    await Promise.all(leases.map((lease) => store.checkpoints.commit({ lease, from: 1, entries: [{}] })));
    // Each transaction adds at least one page to the log.
    expect((statSync(`${path}-wal`).size - before) / 4096).toBeLessThan(10);
  });

  it("fails only the faulty write of a group, and goes on", async () => {
    const store = await opened(provideSqlite({ path: newPath() }));
    const leases = await Promise.all(["a", "b", "c", "d", "e"].map((id) => begin(store, id)));
    const outcomes = await Promise.allSettled(
      leases.map((lease, index) =>
        store.checkpoints.commit({ lease, from: index === 2 ? 0 : 1, entries: [{}] }),
      ),
    );
    expect(
      outcomes.map((outcome) => (outcome.status === "fulfilled" ? outcome.value : outcome.reason.code)),
    ).toEqual(["committed", "committed", "store.failed", "committed", "committed"]);
    await store.checkpoints.commit({ lease: leases[2], from: 1, entries: [{}] });
    for (const { executionId } of leases)
      expect(await store.checkpoints.read(executionId)).toEqual([FIRST, {}]);
  });

  it("writes once what met a lock, and meanwhile reads what others commit", async () => {
    const path = newPath();
    const store = await opened(provideSqlite({ path }));
    const lease = await begin(store, "a");
    const other = new Libsql(path);
    for (let from = 1; from <= 3; from++) {
      other.exec(`BEGIN IMMEDIATE; UPDATE agboss_executions SET workflow = 'version ${from}'`);
      const commit = store.checkpoints.commit({ lease, from, entries: [{}] });
      await new Promise((resolve) => setImmediate(resolve));
      await store.executions.find("a");
      other.exec("COMMIT");
      expect(await store.executions.find("a")).toMatchObject({ workflow: `version ${from}` });
      expect(await Promise.all([commit, store.checkpoints.renew([lease])])).toEqual(["committed", []]);
    }
    expect(await store.checkpoints.read("a")).toHaveLength(4);
  });

  it("overwrites an erased thread in the file and in the log", async () => {
    const path = newPath();
    const store = await opened(provideSqlite({ path }));
    const lease = await begin(store, "secret");
    const said = { text: "secret ".repeat(2000) };
    await store.checkpoints.commit({
      lease,
      from: 1,
      entries: [said],
      opened: [{ pauseId: "p", ask: said }],
    });
    await store.checkpoints.commit({
      lease,
      from: 2,
      entries: [],
      release: { ...FINISHING, summary: said, turn: said },
    });
    expect(bytesOf(path).includes("secret")).toBe(true);
    await store.executions.deleteThread({ tenantId: "acme", threadId: "secret" }, undefined);
    expect(bytesOf(path).includes("secret")).toBe(false);
  });

  it("finishes its writes as it closes, leaves a file that is whole, and refuses what comes later", async () => {
    const [path, copy] = [newPath(), newPath()];
    const store = await provideSqlite({ path }).open();
    const begun = begin(store, "a");
    await Promise.all([store.close(), store.close()]);
    copyFileSync(path, copy);
    expect(await (await opened(provideSqlite({ path: copy }))).checkpoints.read("a")).toEqual([FIRST]);
    await expect(store.checkpoints.renew([await begun])).rejects.toMatchObject(failure("store.closed", path));
    await expect(store.checkpoints.read("a")).rejects.toMatchObject(failure("store.closed", path));
  });

  it("reports a damaged page when it comes to it", async () => {
    const [path, damaged] = [newPath(), newPath()];
    const store = await provideSqlite({ path }).open();
    await begin(store, "a");
    await store.close();
    const bytes = readFileSync(path);
    const start = bytes.indexOf(JSON.stringify(FIRST)) & ~4095;
    writeFileSync(damaged, bytes.fill(0xff, start, start + 4096));
    const { checkpoints } = await opened(provideSqlite({ path: damaged }));
    await expect(checkpoints.read("a")).rejects.toMatchObject(failure("store.corrupt", damaged));
  });
});
