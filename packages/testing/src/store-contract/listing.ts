import { type Clause, ENDINGS, expect, idsOf, pagesOf, question, thread } from "./trial.js";

export function listing(it: Clause): void {
  it("lists a tenant's executions newest first, by any mix of filters", async (store) => {
    await store.end(await store.begin("a", { owner: "ann" }));
    await store.pause(await store.begin("b", { threadId: "a", owner: "ann" }));
    await store.end(await store.begin("c", { owner: "bob" }));
    // The order is that of their beginning, whatever the app's clock says.
    await store.begin("d", { startedAt: 1 });
    await store.begin("e", { ...thread("a", "globex"), owner: "ann" });
    const list = async (query: object): Promise<string[]> =>
      idsOf(await store.executions.list({ tenantId: "acme", limit: 9, ...query }));

    expect(await list({ threadId: "a" })).toEqual(["b", "a"]);
    expect(await list({ owner: "ann" })).toEqual(["b", "a"]);
    expect(await list({ status: "finished" })).toEqual(["c", "a"]);
    expect(await list({ threadId: "a", owner: "ann", status: "paused" })).toEqual(["b"]);
    expect(await list({ threadId: "a", owner: "bob" })).toEqual([]);
    expect(await list({ tenantId: "globex" })).toEqual(["e"]);
    expect(await store.executions.list({ tenantId: "acme", owner: "bob", limit: 9 })).toEqual([
      await store.executions.find("c"),
    ]);
    const pages = await pagesOf(
      (page) => store.executions.list({ tenantId: "acme", ...page }),
      ({ executionId }) => executionId,
    );
    expect(pages).toEqual([
      ["d", "c"],
      ["b", "a"],
    ]);
  });

  it("lists what is due, oldest first, in every tenant", async (store) => {
    const giveUp = { release: { status: "running" } } as const;
    await store.begin("held");
    await store.pauses.requestCancel("held");
    await store.commit(await store.begin("given up", { tenantId: "globex" }), giveUp);
    await store.commit(await store.begin("refund", { workflow: "refunds" }), giveUp);
    await store.pause(await store.begin("waiting"), [question("p")]);
    await store.pause(await store.begin("wakes"), [], 5000);
    await store.pause(await store.begin("decided"), [question("p")], 9000);
    await store.pauses.decide("decided", "p", {});
    await store.pause(await store.begin("to cancel"));
    await store.pauses.requestCancel("to cancel");
    for (const status of ENDINGS) await store.end(await store.begin(status), { status });

    expect(await store.due(4999)).toEqual(["given up", "decided", "to cancel"]);
    const pages = await pagesOf(
      (page) => store.executions.listDue({ now: 5000, workflows: ["orders", "refunds"], ...page }),
      ({ executionId }) => executionId,
    );
    expect(pages).toEqual([["given up", "refund"], ["wakes", "decided"], ["to cancel"]]);
    expect(await store.executions.listDue({ now: 5000, workflows: [], limit: 9 })).toEqual([]);
  });

  it("forgets a deadline when the execution is taken, or pauses without one", async (store) => {
    await store.pause(await store.begin("a"), [], 5000.5);
    expect([await store.due(5000), await store.due(5000.5)]).toEqual([[], ["a"]]);
    const lease = store.newLease("a");
    await store.checkpoints.acquire(lease);
    expect(await store.due(9000)).toEqual([]);
    await store.pause(lease);
    expect(await store.due(9000)).toEqual([]);
  });

  it("lists an owner's threads by their latest execution", async (store) => {
    for (const id of ["a", "b", "c"]) await store.end(await store.begin(id, { owner: "ann" }));
    await store.begin("again", { threadId: "a", owner: "ann" });
    await store.begin("bob's", { owner: "bob" });
    await store.begin("nobody's");
    await store.begin("elsewhere", { tenantId: "globex", owner: "ann" });
    const pages = await pagesOf(
      (page) => store.executions.listThreads({ tenantId: "acme", owner: "ann", ...page }),
      ({ threadId }) => threadId,
    );
    expect(pages).toEqual([["a", "c"], ["b"]]);
    expect(await store.executions.listThreads({ tenantId: "acme", owner: undefined, limit: 9 })).toEqual([
      await store.executions.findThread(thread("nobody's")),
    ]);
  });

  it("lists the last turns up to a number, oldest first", async (store) => {
    for (const said of [1, 2, 3, 4]) {
      await store.end(await store.begin(`run ${said}`, { threadId: "chat" }), { turn: { said } });
    }
    for (const [upTo, limit, numbers] of [
      [3, 2, [2, 3]],
      [3, 9, [1, 2, 3]],
      [9, 1, [4]],
      [0, 9, []],
      [9, 0, []],
      [Infinity, Infinity, [1, 2, 3, 4]],
    ] as const) {
      expect(await store.executions.listTurns(thread("chat"), { upTo, limit })).toEqual(
        numbers.map((number) => ({ number, turn: { said: number } })),
      );
    }
  });
}
