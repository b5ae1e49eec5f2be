import { type Clause, ENDINGS, expect, FIRST, SHORT_LEASE, thread, until } from "./trial.js";

export function leases(it: Clause): void {
  it(
    "tells how long one lasts",
    (store) => {
      expect(store.checkpoints.lease.milliseconds).toBe(SHORT_LEASE.milliseconds);
      return Promise.resolve();
    },
    SHORT_LEASE,
  );

  it("cannot be taken from its holder, nor for an execution that has ended or is unknown", async (store) => {
    const lease = await store.begin("held");
    for (const status of ENDINGS) await store.end(await store.begin(status), { status });
    for (const id of ["held", "unknown", ...ENDINGS]) {
      expect(await store.checkpoints.acquire(store.newLease(id))).toBeUndefined();
    }
    await store.commit(lease, { entries: [{ step: 1 }] });
  });

  it("is taken for a paused execution, which then runs without a summary", async (store) => {
    await store.pause(await store.begin("a"));
    const lease = store.newLease("a");
    expect(await store.checkpoints.acquire(lease)).toBe("paused");
    const record = await store.executions.find("a");
    expect([record?.status, record?.updatedAt, record?.summary]).toEqual(["running", 2000, undefined]);
    expect(await store.checkpoints.acquire(store.newLease("a"))).toBeUndefined();
    await store.commit(lease, { entries: [{ step: 1 }] });
  });

  it("is taken at once when it was given up", async (store) => {
    const lease = await store.begin("a");
    await store.pauses.requestCancel("a");
    await store.commit(lease, { release: { status: "running" } });
    expect(await store.tryCommit(lease, { entries: [{ step: 1 }] })).toBe("lost");
    expect(await store.due()).toEqual(["a"]);
    expect(await store.checkpoints.acquire(store.newLease("a"))).toBe("running");
    expect(await store.pauses.findInboxes(["a"])).toHaveLength(1);
  });

  it(
    "still counts when it has run out, until another is taken",
    async (store) => {
      const [old, next] = [await store.begin("a"), store.newLease("a")];
      await store.untilDue("a");
      await store.commit(old, { entries: [{ by: "old" }] });
      await until(async () => (await store.checkpoints.acquire(next)) === "running");

      expect(await store.tryCommit(old, { entries: [{ by: "late" }] })).toBe("lost");
      expect(await store.tryCommit(old, { release: { status: "failed", at: 3000, summary: {} } })).toBe(
        "lost",
      );
      expect(await store.checkpoints.renew([old])).toEqual(["a"]);
      await store.commit(next, { entries: [{ by: "next" }] });
      expect(await store.checkpoints.read("a")).toEqual([FIRST, { by: "old" }, { by: "next" }]);
    },
    SHORT_LEASE,
  );

  it(
    "is extended by its holder's renewal, and by no one else's",
    async (store) => {
      const lease = await store.begin("a");
      await store.untilDue("a");
      await store.checkpoints.renew([store.newLease("a")]);
      expect(await store.due()).toEqual(["a"]);
      // On a slow machine the extension may be over before it is seen.
      await until(async () => {
        expect(await store.checkpoints.renew([lease])).toEqual([]);
        return (await store.due()).length === 0;
      });
      await store.untilDue("a");
    },
    SHORT_LEASE,
  );

  it("names the lost ones on renewal", async (store) => {
    const [held, paused, ended] = [
      await store.begin("held"),
      await store.begin("paused"),
      await store.begin("ended"),
    ];
    await store.pause(paused);
    await store.end(ended);
    const lost = await store.checkpoints.renew([paused, held, ended, store.newLease("unknown")]);
    expect(lost.toSorted()).toEqual(["ended", "paused", "unknown"]);
    expect(await store.checkpoints.renew([])).toEqual([]);
  });

  it("reopens a failed execution as its thread's active one", async (store) => {
    await store.end(await store.begin("a"), { status: "failed" });
    const lease = store.newLease("a");
    expect(await store.checkpoints.reopen(lease)).toBe("reopened");
    const record = await store.executions.find("a");
    expect([record?.status, record?.summary]).toEqual(["running", undefined]);
    expect((await store.executions.findThread(thread("a")))?.activeExecutionId).toBe("a");
    expect(await store.checkpoints.acquire(store.newLease("a"))).toBeUndefined();
    await store.commit(lease, { entries: [{ step: 1 }] });
    expect(await store.checkpoints.read("a")).toEqual([FIRST, { step: 1 }]);
  });

  it("reopens nothing else, and nothing on a busy thread", async (store) => {
    await store.begin("running");
    await store.pause(await store.begin("paused"));
    for (const status of ENDINGS) await store.end(await store.begin(status), { status });
    for (const id of ["running", "paused", "finished", "cancelled", "unknown"]) {
      expect(await store.checkpoints.reopen(store.newLease(id))).toBe("notFailed");
    }
    await store.begin("later", { threadId: "failed" });
    const before = await store.stateOf("failed");
    expect(await store.checkpoints.reopen(store.newLease("failed"))).toBe("busy");
    expect(await store.stateOf("failed")).toEqual(before);
  });
}
