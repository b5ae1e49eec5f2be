import type { LedgerRecord } from "@agboss/runtime";
import { type Clause, expect, thread, together } from "./trial.js";

export function call(id: string, more?: Partial<LedgerRecord>): LedgerRecord {
  return {
    id,
    tenantId: "acme",
    executionId: "a",
    workflow: "orders",
    day: "2030-01-31",
    caller: "support",
    model: "small",
    nanoUsd: 1,
    ...more,
  };
}

export function ledger(it: Clause): void {
  it("sums to nothing at first", async ({ ledger }) => {
    await ledger.saveAll([]);
    expect(await ledger.findSpent({})).toEqual({ nanoUsd: 0, calls: 0, callsWithUnknownCost: 0 });
  });

  it("sums exactly, and tells a free call from one of unknown cost", async ({ ledger }) => {
    await ledger.saveAll([
      call("a", { nanoUsd: 1e15 }),
      call("b"),
      call("c", { nanoUsd: 0 }),
      call("d", { nanoUsd: undefined }),
    ]);
    expect(await ledger.findSpent({})).toEqual({ nanoUsd: 1e15 + 1, calls: 4, callsWithUnknownCost: 1 });
  });

  it("skips a record that is there, in one call or in many at once", async ({ ledger }) => {
    await ledger.saveAll([call("first"), call("first", { nanoUsd: 1000 })]);
    const many = Array.from({ length: 120 }, (_, index) => call(`call ${index}`));
    await together(4, () => ledger.saveAll([call("first", { nanoUsd: 1000 }), ...many]));
    expect(await ledger.findSpent({})).toMatchObject({ nanoUsd: 121, calls: 121 });
  });

  it("sums for one tenant or all, over days that include both ends", async ({ ledger }) => {
    await ledger.saveAll([
      call("a", { day: "2029-12-31", nanoUsd: 1 }),
      call("b", { day: "2030-01-01", nanoUsd: 10 }),
      call("c", { day: "2030-01-02", nanoUsd: 100 }),
      call("d", { day: "2030-01-01", nanoUsd: 1000, tenantId: "globex" }),
    ]);
    for (const [query, nanoUsd] of [
      [{ tenantId: "acme" }, 111],
      [{ fromDay: "2030-01-01" }, 1110],
      [{ toDay: "2030-01-01" }, 1011],
      [{ tenantId: "acme", fromDay: "2030-01-01", toDay: "2030-01-01" }, 10],
      [{ tenantId: "unknown" }, 0],
    ] as const) {
      expect(await ledger.findSpent(query)).toMatchObject({ nanoUsd });
    }
  });

  it("outlives executions and threads", async (store) => {
    for (const id of ["a", "b"]) {
      await store.end(await store.begin(id));
      await store.ledger.saveAll([call(id, { executionId: id })]);
    }
    await store.executions.deleteThread(thread("a"), undefined);
    await store.executions.prune({ before: Number.MAX_SAFE_INTEGER, threads: true });
    expect(await store.ledger.findSpent({})).toMatchObject({ calls: 2 });
  });
}
