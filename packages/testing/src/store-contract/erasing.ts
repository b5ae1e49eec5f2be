import { type Clause, ENDINGS, expect, FIRST, idsOf, thread, together } from "./trial.js";

const NOTHING = [undefined, [], [], [], undefined, []];

export function erasing(it: Clause): void {
  it("erases a thread with its turns, executions and journals, and no other", async (store) => {
    await store.end(await store.begin("kept"), { turn: {} });
    await store.end(await store.begin("elsewhere", thread("a", "globex")));
    for (const id of ["a", "b"]) {
      await store.end(await store.begin(id, { threadId: "a", owner: "ann" }), { turn: {} });
    }
    const kept = [await store.stateOf("kept"), await store.stateOf("elsewhere")];
    const erased = await store.executions.find("b");

    expect(await store.executions.deleteThread(thread("a"), "ann")).toBe("deleted");
    expect([await store.stateOf("a"), await store.stateOf("b")]).toEqual([NOTHING, NOTHING]);
    expect([await store.stateOf("kept"), await store.stateOf("elsewhere")]).toEqual(kept);
    expect(await store.executions.deleteThread(thread("a"), "ann")).toBe("unknown");

    // Its id is free, but its position is never given again.
    expect(await store.tryBegin("a", { owner: "bob" })).toEqual({ earlierTurns: 0 });
    expect(await store.checkpoints.read("a")).toEqual([FIRST]);
    expect(await store.executions.listTurns(thread("a"), { upTo: 9, limit: 9 })).toEqual([]);
    expect((await store.executions.find("a"))?.position).toBeGreaterThan(erased?.position ?? Infinity);
  });

  it("keeps a thread that has another owner or an active execution", async (store) => {
    await store.begin("running", { owner: "ann" });
    await store.pause(await store.begin("paused", { owner: "ann" }));
    await store.end(await store.begin("ended", { owner: "ann" }));
    for (const id of ["running", "paused", "ended"]) {
      const before = await store.stateOf(id);
      for (const owner of ["bob", undefined]) {
        expect(await store.executions.deleteThread(thread(id), owner)).toBe("foreign");
      }
      if (id !== "ended") expect(await store.executions.deleteThread(thread(id), "ann")).toBe("busy");
      expect(await store.stateOf(id)).toEqual(before);
    }
  });

  it("lets anyone erase a thread that has no owner", async (store) => {
    await store.end(await store.begin("a"));
    expect(await store.executions.deleteThread(thread("a"), "bob")).toBe("deleted");
  });

  it("prunes what ended before a time, and keeps the threads' turns", async (store) => {
    for (const status of ENDINGS) await store.end(await store.begin(status), { status, at: 4999, turn: {} });
    await store.end(await store.begin("recent"), { at: 5000 });
    await store.begin("running");
    await store.pause(await store.begin("paused"));

    expect(await store.executions.prune({ before: 5000, threads: false })).toEqual({
      executions: 3,
      threads: 0,
    });
    expect(idsOf(await store.executions.list({ tenantId: "acme", limit: 9 }))).toEqual([
      "paused",
      "running",
      "recent",
    ]);
    expect([await store.checkpoints.read("failed"), await store.checkpoints.read("recent")]).toEqual([
      [],
      [FIRST],
    ]);
    expect(await store.executions.listTurns(thread("failed"), { upTo: 9, limit: 9 })).toHaveLength(1);
    expect(await store.tryBegin("next", { threadId: "failed" })).toEqual({ earlierTurns: 1 });
  });

  it("keeps a turn's input whole, whether or not the pruned journal had the same", async (store) => {
    const value = { text: "é\0".repeat(5000) };
    const turns = [{ input: value, output: 1 }, { input: { ...value, added: true } }];
    for (const [index, turn] of turns.entries()) {
      const executionId = `run ${index}`;
      const lease = { executionId, token: executionId };
      await store.checkpoints.begin(
        { ...thread("a"), executionId, workflow: "w", startedAt: 1 },
        { value },
        lease,
      );
      const release = { status: "finished", at: 2, summary: {}, turn } as const;
      await store.checkpoints.commit({ lease, from: 1, entries: [], release });
    }
    const stored = async (): Promise<unknown> =>
      (await store.executions.listTurns(thread("a"), { upTo: 9, limit: 9 })).map(({ turn }) => turn);

    expect(await stored()).toEqual(turns);
    expect((await store.executions.prune({ before: 5000, threads: false })).executions).toBe(2);
    expect(await stored()).toEqual(turns);
  });

  it("prunes the old threads that are left without an execution, in one tenant or all", async (store) => {
    await store.end(await store.begin("old"), { turn: {} });
    await store.end(await store.begin("elsewhere", { tenantId: "globex" }));
    await store.end(await store.begin("in use"));
    await store.pause(await store.begin("paused", { threadId: "in use" }));
    await store.end(await store.begin("recent"), { at: 6000 });
    const { executions } = store;

    expect(await executions.prune({ before: 5000, tenantId: "acme", threads: true })).toEqual({
      executions: 2,
      threads: 1,
    });
    expect(await store.stateOf("old")).toEqual(NOTHING);
    expect(await executions.prune({ before: 7000, threads: false })).toEqual({ executions: 2, threads: 0 });
    expect(await executions.prune({ before: 6000, threads: true })).toEqual({ executions: 0, threads: 1 });
    const left = await executions.listThreads({ tenantId: "acme", owner: undefined, limit: 9 });
    expect(left.map(({ threadId }) => threadId)).toEqual(["recent", "in use"]);
  });

  it("prunes hundreds at once", async (store) => {
    await together(9, async (lane) => {
      for (let run = 0; run < 50; run++) await store.end(await store.begin(`run ${lane}.${run}`));
    });
    expect(await store.executions.prune({ before: 5000, threads: true })).toEqual({
      executions: 450,
      threads: 450,
    });
    expect(await store.executions.list({ tenantId: "acme", limit: 9 })).toEqual([]);
  });
}
