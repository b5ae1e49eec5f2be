import { type Clause, expect, FIRST, thread } from "./trial.js";

export function beginning(it: Clause): void {
  it("knows nothing at first", async ({ checkpoints, executions, pauses }) => {
    expect(await checkpoints.read("a")).toEqual([]);
    expect(await executions.find("a")).toBeUndefined();
    expect(await executions.findThread(thread("a"))).toBeUndefined();
    expect(await executions.listTurns(thread("a"), { upTo: 9, limit: 9 })).toEqual([]);
    expect(await pauses.findByExecution("a")).toEqual([]);
    expect(await pauses.findInboxes(["a"])).toEqual([]);
  });

  it("records a running execution, its first entry, and a thread of its owner", async (store) => {
    const startedAt = 1_900_000_000_123;
    expect(await store.tryBegin("a", { threadId: "chat", owner: "ann", startedAt })).toEqual({
      earlierTurns: 0,
    });
    const record = await store.executions.find("a");
    expect(record?.position).toBeTypeOf("number");
    const both = { ...thread("chat"), owner: "ann", updatedAt: startedAt, position: record?.position };
    expect(record).toEqual({
      ...both,
      executionId: "a",
      workflow: "orders",
      status: "running",
      startedAt,
      earlierTurns: 0,
    });
    expect(await store.executions.findThread(thread("chat"))).toEqual({
      ...both,
      createdAt: startedAt,
      activeExecutionId: "a",
      turnCount: 0,
    });
    expect(await store.checkpoints.read("a")).toEqual([FIRST]);
  });

  it("continues a thread, which takes the new execution's position", async (store) => {
    await store.end(await store.begin("a"), { turn: { said: 1 } });
    expect(await store.tryBegin("b", { threadId: "a", startedAt: 5000 })).toEqual({ earlierTurns: 1 });
    const record = await store.executions.find("b");
    expect(record?.earlierTurns).toBe(1);
    expect(await store.executions.findThread(thread("a"))).toEqual({
      ...thread("a"),
      createdAt: 1000,
      updatedAt: 5000,
      activeExecutionId: "b",
      turnCount: 1,
      position: record?.position,
    });
  });

  it("writes nothing on a thread whose execution is running or paused", async (store) => {
    await store.begin("running");
    await store.pause(await store.begin("paused"));
    for (const threadId of ["running", "paused"]) {
      const before = await store.stateOf(threadId);
      expect(await store.tryBegin("b", { threadId, startedAt: 9000 })).toBe("busy");
      expect(await store.stateOf(threadId)).toEqual(before);
    }
    expect(await store.executions.find("b")).toBeUndefined();
    expect(await store.checkpoints.read("b")).toEqual([]);
  });

  it("writes nothing on another owner's thread, and does not tell whether it is busy", async (store) => {
    const lease = await store.begin("a", { owner: "ann" });
    expect(await store.tryBegin("b", { threadId: "a", owner: "bob" })).toBe("foreign");
    await store.end(lease);
    const before = await store.stateOf("a");
    for (const owner of ["bob", "Ann", undefined]) {
      expect(await store.tryBegin("b", { threadId: "a", owner })).toBe("foreign");
    }
    expect(await store.stateOf("a")).toEqual(before);
    expect(await store.executions.find("b")).toBeUndefined();
    await store.begin("b", { threadId: "a", owner: "ann" });
  });

  it("lets anyone continue a thread that has no owner, and gives it none", async (store) => {
    await store.end(await store.begin("a"));
    await store.begin("b", { threadId: "a", owner: "bob" });
    expect((await store.executions.find("b"))?.owner).toBe("bob");
    expect((await store.executions.findThread(thread("a")))?.owner).toBeUndefined();
  });

  it("keeps two tenants' threads of one id apart", async (store) => {
    await store.end(await store.begin("a", { owner: "ann" }), { turn: { of: "acme" } });
    await store.begin("b", { threadId: "a", owner: "ann" });
    expect(await store.tryBegin("c", { ...thread("a", "globex"), owner: "bob" })).toEqual({
      earlierTurns: 0,
    });
    expect(await store.executions.listTurns(thread("a", "globex"), { upTo: 9, limit: 9 })).toEqual([]);
    expect((await store.executions.findThread(thread("a", "globex")))?.activeExecutionId).toBe("c");
  });
}
