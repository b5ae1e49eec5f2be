import { existsSync, readFileSync, statSync } from "node:fs";
import { Application } from "agboss";
import { callTool, replyWith, testWith } from "agboss/testing";
import Database from "libsql";
import { describe, expect } from "vitest";
import { asks } from "../approvals/desk.js";
import { codeOf, eventually, onBothStores, testOnSqlite } from "../approvals/support.js";
import { CountStart, deferred, failureOf, never, settled, TextStart } from "../runtime/components.js";
import {
  ANSWER,
  ChatAgent,
  Contexts,
  GatedTool,
  LookTool,
  ONE,
  shop,
  Shop,
  ShopExecution,
  ShopTenant,
  WaitingWorkflow,
} from "./shop.js";

const T = { thread: "t" };
const given = () => shop.work.mock.calls.map(([ctx]) => ctx.executionContext);

describe.each(onBothStores(Shop))("%s", (_store, test) => {
  test("a run keeps its values across a restart, and in a nested workflow", async ({ app, restart }) => {
    const seen = [];
    shop.work.mockImplementation(({ run }, { execution, tenant }) => {
      const { runId, threadId, owner, metadata } = run;
      const { tenantId, weight, plan } = tenant;
      seen.push({ runId, threadId, owner, metadata, tenantId, weight, plan, locales: execution.locales });
      expect([metadata, execution.tenant, execution.locales].map(Object.isFrozen)).toEqual([
        true,
        true,
        true,
      ]);
    });
    const metadata = { request: "r1" };
    const locales = ["fr"];
    const tenant = { tenantId: "acme", weight: 2, plan: "pro" };
    const { executionId } = await app.execute(CountStart, ONE, {
      ...T,
      owner: "ann",
      metadata,
      tenant,
      execution: { locales },
    });
    metadata.request = locales[0] = "changed";
    await restart();
    await app.resume("t", ANSWER, { owner: "ann", tenant: { tenantId: "acme", plan: "other" } });
    const values = {
      runId: executionId,
      threadId: "t",
      owner: "ann",
      metadata: { request: "r1" },
      ...tenant,
      locales: ["fr"],
    };
    expect(seen).toEqual([values, values]);
  });

  test("100 runs at once on singletons each see only their own", async ({ app }) => {
    const ids = Array.from({ length: 100 }, (_, index) => `id-${index}`);
    let [arrived, all] = [0, deferred()];
    const seen = [];
    shop.work.mockImplementation(async (ctx, { execution, tenant }) => {
      if (++arrived % 100 === 0) all.resolve();
      await all.promise;
      await settled();
      const { run, executionContext } = ctx;
      const { ownerId, threadId, locales } = execution;
      const values = [
        run.owner,
        run.metadata.id,
        executionContext,
        ownerId,
        threadId,
        locales[0],
        tenant.tenantId,
        tenant.plan,
      ];
      seen.push([...new Set(values)].join());
    });
    const caller = (id) => ({ owner: id, executionContext: id, tenant: { tenantId: id, plan: id } });
    await Promise.all(
      ids.map((id) =>
        app.execute(CountStart, ONE, {
          ...caller(id),
          thread: id,
          metadata: { id },
          execution: { locales: [id] },
        }),
      ),
    );
    all = deferred();
    await Promise.all(ids.map((id) => app.resume(id, ANSWER, caller(id))));
    expect(seen.sort()).toEqual([...ids, ...ids].sort());
  });

  test("restoreContext stands in where no caller gives a context", async ({ app, restart }) => {
    shop.restoreContext.mockResolvedValue("restored");
    shop.work.mockImplementationOnce(never);
    const caller = { owner: "ann", tenant: "acme" };
    void app.execute(CountStart, ONE, { ...T, ...caller, metadata: { a: "b" }, executionContext: "first" });
    await eventually(given).toEqual(["first"]);
    await restart();
    const [{ executionId: runId }] = await app.recover();
    expect(shop.restoreContext.mock.calls).toEqual([
      [{ runId, threadId: "t", tenantId: "acme", owner: "ann", metadata: { a: "b" } }],
    ]);
    shop.work.mockRejectedValueOnce(new Error("Once"));
    await failureOf(app.resume("t", ANSWER, { ...caller, executionContext: "second" }));
    await app.retry(runId, caller);
    expect(given()).toEqual(["first", "restored", "second", "restored"]);
  });

  test("a context is not kept across a pause", async ({ app }) => {
    await app.execute(CountStart, ONE, { ...T, executionContext: "first" });
    await app.resume("t", ANSWER);
    expect(given()).toEqual(["first", undefined]);
  });

  test("a restoreContext that fails leaves the pause open", async ({ app }) => {
    await app.execute(CountStart, ONE, T);
    shop.restoreContext.mockRejectedValueOnce(new Error("No session"));
    expect(await codeOf(app.resume("t", ANSWER))).toBe("context.restore-failed");
    expect(await codeOf(app.resume("t", ANSWER))).toBe("finished");
  });
});

const test = testWith(Shop);

test("the contexts have defaults, and can be read only in a run", async ({ app, mockOf }) => {
  const { execution, tenant, application } = mockOf(Contexts);
  const seen = [];
  shop.work.mockImplementation(() => {
    seen.push([tenant.tenantId, tenant.weight, tenant.plan, execution.tenant.plan, execution.root.locales]);
    expect(tenant.application).toBe(application);
  });
  await app.execute(CountStart, ONE);
  await app.execute(CountStart, ONE, { tenant: { plan: "pro" }, execution: { locales: ["fr"] } });
  expect(seen).toEqual([
    ["default", 1, "free", "free", undefined],
    ["default", 1, "pro", "pro", ["fr"]],
  ]);
  expect(application).toMatchObject({ name: "shop", version: "2", host: { pid: process.pid } });
  expect(() => tenant.plan).toThrow("outside a run");
});

test("values that do not fit are refused before a thread is made", async ({ app }) => {
  for (const [options, code] of [
    [{ tenant: { plan: 1 } }, "dto.invalid"],
    [{ tenant: { id: "acme" } }, "dto.invalid"],
    [{ tenant: { weight: 0 } }, "option.invalid"],
    [{ tenant: "" }, "option.invalid"],
    [{ tenant: null }, "option.invalid"],
    [{ execution: { locales: "fr" } }, "dto.invalid"],
    [{ execution: "fr" }, "option.invalid"],
    [{ metadata: { count: 1 } }, "option.invalid"],
    [{ owner: "" }, "option.invalid"],
    [{ thread: "a\0b" }, "option.invalid"],
  ]) {
    expect(await codeOf(app.execute(CountStart, ONE, options)), JSON.stringify(options)).toBe(code);
  }
  expect((await app.threads.list()).items).toEqual([]);
  expect(await codeOf(app.cancel("t", { tenant: { id: "acme" } }))).toBe("option.invalid");
});

@Application({
  name: "shop",
  version: "3",
  workflows: [WaitingWorkflow],
  providers: [Contexts],
  tenantContext: ShopTenant,
  executionContext: ShopExecution,
})
export class ShopWithMethod {
  readonly prefix = "session of";

  restoreContext({ owner }) {
    return `${this.prefix} ${owner}`;
  }
}

test("restoreContext may be a method of the application", async ({ app, restart }) => {
  await app.execute(CountStart, ONE, { ...T, owner: "ann" });
  await restart(ShopWithMethod);
  await app.resume("t", ANSWER, { owner: "ann" });
  expect(given()).toEqual([undefined, "session of ann"]);
});

describe("the SQLite files", () => {
  const test = testOnSqlite(Shop);
  const filesOf = (path) => ["", "-wal", "-shm"].map((suffix) => path + suffix).filter(existsSync);

  test("hold the metadata, and nothing of the call context", async ({ app, mockLlm, path, restart }) => {
    const executionContext = { "private-key": "private-value" };
    const options = { ...T, executionContext, metadata: { request: "public-value" } };
    shop.restoreContext.mockReturnValue({ token: "private-restored" });
    mockLlm(ChatAgent).thenReturn(callTool(GatedTool, ONE), replyWith("Done"));
    await app.execute(TextStart, { text: "Hi" }, options);
    await app.resume("t", { approved: true }, { executionContext });

    const error = Object.assign(new Error("Failed", { cause: executionContext }), { executionContext });
    shop.work.mockRejectedValueOnce(error);
    const { executionId } = await failureOf(app.execute(CountStart, ONE, options));
    await app.retry(executionId, { executionContext });
    await app.resume("t", ANSWER);
    await app.execute(CountStart, ONE, options);
    await app.cancel("t", { executionContext });
    expect(given()).toContain(executionContext);

    const bytes = () => Buffer.concat(filesOf(path).map((file) => readFileSync(file)));
    for (const then of [() => undefined, restart]) {
      await then();
      expect([bytes().includes("public-value"), bytes().includes("private-")]).toEqual([true, false]);
    }
    expect(JSON.stringify([mockLlm(ChatAgent).requests, asks()])).not.toContain("private-");
  });

  test("grow with the work done: fifty tool results take about twice what twenty-five do", async ({
    app,
    mockLlm,
    path,
    restart,
  }) => {
    const size = async () => {
      await restart();
      const database = new Database(path);
      database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
      database.close();
      return statSync(path).size;
    };
    shop.work.mockReturnValue("x".repeat(10_000));
    const growth = async (count) => {
      const before = await size();
      mockLlm(ChatAgent).thenReturn(...Array(count).fill(callTool(LookTool, ONE)), replyWith("Done"));
      await app.execute(TextStart, { text: "Look" });
      return (await size()) - before;
    };
    const [small, large] = [await growth(25), await growth(50)];
    expect(large / small).toBeCloseTo(2, 0);
    expect(large).toBeGreaterThan(500_000);
    expect(large).toBeLessThan(750_000);
  });
});
