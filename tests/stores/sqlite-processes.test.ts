import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { provideSqlite } from "agboss/sqlite";
import { expect, test } from "vitest";
import { printedBy, startNode } from "../hosts/processes.js";
import { REPOSITORY, tempProject } from "../support/project.js";
import { begin, FIRST, opened } from "./support.js";

/** A project whose `main.js` has the store open as `store`. */
const projectThat = (body: string) =>
  tempProject({
    "main.js": `
      import { provideSqlite } from "agboss/sqlite";
      const store = await provideSqlite({ path: "agboss.db" }).open();
      const token = String(process.pid);
      const begin = (executionId, threadId = executionId) =>
        store.checkpoints.begin(
          { executionId, threadId, tenantId: "acme", workflow: "orders", startedAt: 0 }, {}, { executionId, token });
      const append = (executionId, from, entry) =>
        store.checkpoints.commit({ lease: { executionId, token }, from, entries: [entry] });
      ${body}`,
  });

test("processes that open a new file together share it, and each thread goes to one", async () => {
  const project = projectThat(`
    const won = [];
    for (let thread = 0; thread < 100; thread++) {
      const id = token + " on " + thread;
      if ((await begin(id, "chat " + thread)) === "busy") continue;
      await append(id, 1, { thread });
      won.push(id);
    }
    await store.close();
    console.log(JSON.stringify(won));`);
  const printed = await Promise.all([1, 2, 3, 4].map(() => printedBy(project.directory, "main.js")));
  const won = printed.flatMap((text) => JSON.parse(text) as string[]);

  const store = await opened(provideSqlite({ path: project.path("agboss.db") }));
  const threads = await store.executions.listThreads({ tenantId: "acme", owner: undefined, limit: 999 });
  expect(won).toHaveLength(100);
  expect(threads.map(({ activeExecutionId }) => activeExecutionId).sort()).toEqual(won.sort());
  for (const id of won) expect(await store.checkpoints.read(id)).toHaveLength(2);
});

test("a process that is killed loses no commit that was acknowledged", async () => {
  const project = projectThat(`
    await begin("a");
    for (let step = 1; step <= 200; step++) await append("a", step, { step });
    process.kill(process.pid, "SIGKILL");`);
  expect(await startNode(project.directory, "main.js").ended).toMatchObject({ status: null, output: "" });
  const store = await opened(provideSqlite({ path: project.path("agboss.db") }));
  expect(await store.checkpoints.read("a")).toHaveLength(201);
});

test("a write waits for another process's lock with the event loop free, but not for ever", async () => {
  const project = tempProject({
    "lock.cjs": `
      const Libsql = require(require.resolve("libsql", { paths: [${JSON.stringify(REPOSITORY)}] }));
      globalThis.database = new Libsql("agboss.db");
      database.exec("BEGIN IMMEDIATE");
      console.log("locked");
      setInterval(() => {}, 1000);`,
  });
  const path = project.path("agboss.db");
  const store = await opened(provideSqlite({ path }));
  const lease = await begin(store, "a");
  const locker = startNode(project.directory, "lock.cjs");
  await locker.until(/locked/);

  const refused = store.checkpoints.commit({ lease, from: 1, entries: [{ is: "refused" }] });
  expect(await Promise.race([refused, sleep(50, "a timer")])).toBe("a timer");
  expect(await (await opened(provideSqlite({ path }))).checkpoints.read("a")).toEqual([FIRST]);
  await expect(refused).rejects.toMatchObject({
    code: "store.locked",
    message: expect.stringContaining(path),
  });

  const waiting = [
    store.checkpoints.commit({ lease, from: 1, entries: [{ is: "kept" }] }),
    begin(store, "b"),
  ];
  await sleep(50);
  await locker.interrupt();
  await Promise.all(waiting);
  expect(await store.checkpoints.read("a")).toEqual([FIRST, { is: "kept" }]);
});

test.skipIf(process.platform === "win32")(
  "a file that cannot grow fails the write, and keeps exactly those that were acknowledged",
  async () => {
    const project = projectThat(`
    const fill = async (id, size) => {
      await begin(id);
      for (let length = 1; ; length++) {
        try {
          await append(id, length, { text: "x".repeat(size) });
        } catch ({ code, message }) {
          return { id, length, code, message, readable: (await store.checkpoints.read(id)).length };
        }
      }
    };
    console.log(JSON.stringify(await Promise.all([fill("large", 100_000), fill("small", 1000)])));
    await store.close();`);
    const { stdout } = await promisify(execFile)(
      "sh",
      ["-c", 'ulimit -f 2000 && exec "$0" main.js', process.execPath],
      { cwd: project.directory },
    );

    const path = project.path("agboss.db");
    const store = await opened(provideSqlite({ path }));
    const [large, small] = JSON.parse(stdout);
    for (const { id, length, ...rest } of [large, small]) {
      expect(rest).toEqual({ code: "store.full", message: expect.stringContaining(path), readable: length });
      expect(await store.checkpoints.read(id)).toHaveLength(length);
    }
    expect(large.length).toBeGreaterThan(1);
    await begin(store, "with room again");
  },
);
