import type { Lease, Repositories, StoreProvider } from "agboss";
import { expect, onTestFinished } from "vitest";

export const FIRST = { kind: "first" };
export const FINISHING = { status: "finished", at: 3000, summary: {} } as const;

/** Opens a store, which is closed when the test ends. */
export async function opened(provider: StoreProvider) {
  const store = await provider.open();
  onTestFinished(() => store.close());
  return store;
}

/** Begins an execution on a thread of its own name. */
export async function begin({ checkpoints }: Repositories, executionId: string): Promise<Lease> {
  const lease = { executionId, token: `first of ${executionId}` };
  const execution = {
    executionId,
    tenantId: "acme",
    threadId: executionId,
    workflow: "orders",
    startedAt: 1000,
  };
  expect(await checkpoints.begin(execution, FIRST, lease)).toEqual({ earlierTurns: 0 });
  return lease;
}

/** The dumps of schema version 1 hold a finished run and a paused one. They never change, and must always open. */
export async function expectToContinueSample({ checkpoints, executions, pauses, ledger }: Repositories) {
  const thread = { tenantId: "acme", threadId: "café" };
  expect(await executions.list({ ...thread, owner: "ann", limit: 9 })).toMatchObject([
    { executionId: "second", status: "paused", earlierTurns: 1, summary: { waits: "p" } },
    { executionId: "first", status: "finished", updatedAt: 2000 },
  ]);
  expect(await executions.listTurns(thread, { upTo: 1, limit: 1 })).toEqual([
    { number: 1, turn: { said: "hi" } },
  ]);
  expect(await pauses.listOpen({ tenantId: "acme", role: "manager", now: 0, limit: 9 })).toMatchObject([
    { pauseId: "p", expiresAt: 9000, ask: { tool: "refund" } },
  ]);
  expect(await ledger.findSpent({})).toEqual({ nanoUsd: 1500, calls: 1, callsWithUnknownCost: 0 });

  const lease = { executionId: "second", token: "new" };
  expect(await checkpoints.acquire(lease)).toBe("paused");
  expect(await checkpoints.commit({ lease, from: 2, entries: [{ step: 2 }], release: FINISHING })).toBe(
    "committed",
  );
  expect(await checkpoints.read("second")).toEqual([FIRST, { text: "\0\ud800" }, { step: 2 }]);
  await begin({ checkpoints, executions, pauses, ledger }, "third");
  expect(await executions.list({ tenantId: "acme", limit: 1 })).toMatchObject([{ executionId: "third" }]);
}
