import { type Clause, ENDINGS, expect, FIRST, question, thread } from "./trial.js";

export function committing(it: Clause): void {
  it("appends to each execution's own journal, in order", async (store) => {
    const [a, b] = [await store.begin("a"), await store.begin("b")];
    const many = Array.from({ length: 300 }, (_, step) => ({ step }));
    await store.commit(a, { entries: [{ of: "a" }] });
    await store.commit(b, { entries: [{ of: "b" }] });
    await store.commit(a, { entries: [] });
    await store.commit(a, { entries: many });
    expect(await store.checkpoints.read("a")).toEqual([FIRST, { of: "a" }, ...many]);
    expect(await store.checkpoints.read("b")).toEqual([FIRST, { of: "b" }]);
    expect(await store.checkpoints.read("a", 2)).toEqual(many);
    expect(await store.checkpoints.read("a", 302)).toEqual([]);
    expect(await store.executions.find("a")).toMatchObject({ status: "running", updatedAt: 1000 });
  });

  it("writes nothing under a lease that is not the execution's", async (store) => {
    await store.commit(await store.begin("a"), { opened: [question("p")] });
    await store.pauses.requestCancel("a");
    const { token } = await store.begin("b");
    const before = await store.stateOf("a");
    const everything = {
      entries: [{ step: 1 }],
      opened: [question("q")],
      closed: ["p"],
      takesCancel: true,
      release: { status: "finished", at: 3000, summary: {}, turn: {} },
    } as const;
    for (const lease of [store.newLease("a"), { executionId: "a", token }, store.newLease("unknown")]) {
      for (const commit of [{}, { entries: [{ step: 1 }] }, everything]) {
        expect(await store.tryCommit(lease, commit)).toBe("lost");
      }
    }
    expect(await store.stateOf("a")).toEqual(before);
  });

  it("takes effect whole or not at all, and does not fail its neighbours", async (store) => {
    const [a, b] = [await store.begin("a"), await store.begin("b")];
    // A store that writes JSON fails on this, late in the commit. One that keeps objects has no reason to.
    const release = { status: "finished", at: 3000, summary: {}, turn: { count: 1n } } as const;
    const before = await store.stateOf("a");
    const [outcome] = await Promise.allSettled([
      store.commit(a, { entries: [{ step: 1 }], release }),
      store.commit(b, { entries: [{ step: 1 }] }),
    ]);
    if (outcome.status === "rejected") expect(await store.stateOf("a")).toEqual(before);
    else expect(await store.executions.findThread(thread("a"))).toMatchObject({ turnCount: 1 });
    expect(await store.checkpoints.read("b")).toEqual([FIRST, { step: 1 }]);
  });

  it("pauses with a summary, and keeps the thread", async (store) => {
    const lease = await store.begin("a");
    await store.commit(lease, {
      entries: [{ step: 1 }],
      release: { status: "paused", at: 2000, summary: { waits: 1 } },
    });
    expect(await store.executions.find("a")).toMatchObject({
      status: "paused",
      startedAt: 1000,
      updatedAt: 2000,
      summary: { waits: 1 },
    });
    expect(await store.executions.findThread(thread("a"))).toMatchObject({
      activeExecutionId: "a",
      updatedAt: 1000,
    });
    expect(await store.tryCommit(lease, { entries: [{ step: 2 }] })).toBe("lost");
    expect(await store.checkpoints.read("a")).toEqual([FIRST, { step: 1 }]);
  });

  for (const status of ENDINGS) {
    it(`ends as ${status}: frees the thread, adds the turn, and empties the inbox`, async (store) => {
      const lease = await store.begin("a");
      await store.commit(lease, { opened: [question("p"), question("q")] });
      await store.pauses.decide("a", "p", { approved: true });
      await store.pauses.requestCancel("a");
      await store.end(lease, { status, turn: { said: "hi" } });

      expect(await store.executions.find("a")).toMatchObject({
        status,
        updatedAt: 3000,
        summary: { is: status },
      });
      const record = await store.executions.findThread(thread("a"));
      expect(record).toMatchObject({ createdAt: 1000, updatedAt: 3000, turnCount: 1 });
      expect(record?.activeExecutionId).toBeUndefined();
      expect(await store.executions.listTurns(thread("a"), { upTo: 1, limit: 1 })).toEqual([
        { number: 1, turn: { said: "hi" } },
      ]);
      expect(await store.pauseIds("a")).toEqual([]);
      expect(await store.pauses.findInboxes(["a"])).toEqual([]);
      expect(await store.tryCommit(lease, { entries: [{ step: 1 }] })).toBe("lost");
    });
  }

  it("counts no turn for an execution that ends without one", async (store) => {
    await store.end(await store.begin("a"));
    expect(await store.tryBegin("b", { threadId: "a" })).toEqual({ earlierTurns: 0 });
  });

  for (const mail of ["a decision", "a request to cancel"]) {
    it(`writes all but the release when it would pause with ${mail} unread`, async (store) => {
      const lease = await store.begin("a");
      await store.commit(lease, { opened: [question("p")] });
      if (mail === "a decision") await store.pauses.decide("a", "p", {});
      else await store.pauses.requestCancel("a");
      const release = { status: "paused", at: 2000, summary: {} } as const;
      expect(await store.tryCommit(lease, { entries: [{ step: 1 }], opened: [question("q")], release })).toBe(
        "signalled",
      );

      const record = await store.executions.find("a");
      expect([record?.status, record?.updatedAt, record?.summary]).toEqual(["running", 1000, undefined]);
      expect(await store.checkpoints.read("a")).toEqual([FIRST, { step: 1 }]);
      expect(await store.pauseIds("a")).toEqual(["p", "q"]);

      await store.commit(lease, {
        ...(mail === "a decision" ? { closed: ["p"] } : { takesCancel: true }),
        release,
      });
      expect((await store.executions.find("a"))?.status).toBe("paused");
    });
  }
}
