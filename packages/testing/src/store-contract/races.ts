import { type Clause, expect, FIRST, question, SHORT_LEASE, thread, together } from "./trial.js";

const RIVALS = 8;
const ROUNDS = 20;
const PAUSING = { status: "paused", at: 2000, summary: {} } as const;

/** Runs two operations at once. Which one starts first changes with the round. */
async function race<A, B>(round: number, a: () => A, b: () => B): Promise<[Awaited<A>, Awaited<B>]> {
  if (round % 2 === 0) return Promise.all([a(), b()]);
  const [second, first] = await Promise.all([b(), a()]);
  return [first, second];
}

export function races(it: Clause): void {
  it("one of many executions gets a thread, new or old", async (store) => {
    await store.end(await store.begin("old"));
    for (const threadId of ["new", "old"]) {
      const outcomes = await together(RIVALS, (index) =>
        store.tryBegin(`${threadId} ${index}`, { threadId }),
      );
      expect(outcomes.filter((outcome) => outcome !== "busy")).toEqual([{ earlierTurns: 0 }]);
      const winner = `${threadId} ${outcomes.findIndex((outcome) => outcome !== "busy")}`;
      expect(
        await store.executions.list({ ...thread(threadId), status: "running", limit: 99 }),
      ).toMatchObject([{ executionId: winner }]);
      expect(await store.executions.findThread(thread(threadId))).toMatchObject({
        activeExecutionId: winner,
      });
    }
  });

  it("one of many decisions stands, and all are told which", async (store) => {
    await store.pause(await store.begin("a"), [question("p")]);
    const standing = await together(RIVALS, (by) => store.pauses.decide("a", "p", { by }));
    const [pause] = await store.pauses.findByExecution("a");
    expect(pause?.decision).toHaveProperty("by");
    expect(standing).toEqual(standing.map(() => pause?.decision));
  });

  for (const [method, won, lost] of [
    ["acquire", "paused", undefined],
    ["reopen", "reopened", "notFailed"],
  ] as const) {
    it(`one of many calls of ${method} gets the lease`, async (store) => {
      const first = await store.begin("a");
      await (method === "acquire" ? store.pause(first) : store.end(first, { status: "failed" }));
      const leases = Array.from({ length: RIVALS }, () => store.newLease("a"));
      const outcomes = await Promise.all(leases.map(async (lease) => store.checkpoints[method](lease)));
      expect(outcomes.filter((outcome) => outcome !== lost)).toEqual([won]);
      const commits = await Promise.all(leases.map((lease) => store.tryCommit(lease, { entries: [{}] })));
      expect(commits).toEqual(outcomes.map((outcome) => (outcome === won ? "committed" : "lost")));
    });
  }

  it(
    "whoever takes a lease reads every entry that its last holder will ever write",
    async (store) => {
      const leases = await together(ROUNDS, (round) => store.begin(`run ${round}`));
      for (const [round, lease] of leases.entries()) {
        const { executionId } = lease;
        await store.untilDue(executionId);
        const [outcome, seen] = await race(
          round,
          () => store.checkpoints.commit({ lease, from: 1, entries: [{ late: true }] }),
          async () =>
            (await store.checkpoints.acquire(store.newLease(executionId))) &&
            store.checkpoints.read(executionId),
        );
        const journal = await store.checkpoints.read(executionId);
        expect(journal).toEqual(outcome === "lost" ? [FIRST] : [FIRST, { late: true }]);
        // A store may count a commit as a renewal, and so refuse the lease.
        expect(seen ?? journal).toEqual(journal);
      }
    },
    SHORT_LEASE,
  );

  for (const mail of ["a decision", "a request to cancel"]) {
    it(`${mail} that meets a pausing commit is signalled to it, or finds the execution paused`, async (store) => {
      for (let round = 0; round < ROUNDS; round++) {
        const id = `run ${round}`;
        const lease = await store.begin(id);
        await store.commit(lease, { opened: [question("p")] });
        const [outcome, taken] = await race(
          round,
          () => store.checkpoints.commit({ lease, from: 1, entries: [{}], release: PAUSING }),
          async () => {
            if (mail === "a decision") await store.pauses.decide(id, "p", {});
            else await store.pauses.requestCancel(id);
            return store.checkpoints.acquire(store.newLease(id));
          },
        );
        expect([
          ["signalled", undefined],
          ["committed", "paused"],
        ]).toContainEqual([outcome, taken]);
      }
    });
  }

  it("an execution that begins as its thread is erased or pruned is whole", async (store) => {
    for (let round = 0; round < 2 * ROUNDS; round++) {
      const threadId = `chat ${round}`;
      await store.end(await store.begin(`old ${round}`, { threadId }), { turn: {} });
      const [lease] = await race(
        round,
        () => store.begin(threadId),
        () =>
          round < ROUNDS
            ? store.executions.deleteThread(thread(threadId), undefined)
            : store.executions.prune({ before: 5000, threads: true }),
      );
      await store.commit(lease, { entries: [{}] });
      const turns = await store.executions.listTurns(thread(threadId), { upTo: 9, limit: 9 });
      expect(await store.executions.find(threadId)).toMatchObject({ earlierTurns: turns.length });
      expect(await store.executions.findThread(thread(threadId))).toMatchObject({
        activeExecutionId: threadId,
        turnCount: turns.length,
      });
    }
  });

  it("a failed execution is reopened, or else loses to a new one, an erasure or a pruning", async (store) => {
    const rivals = [
      async (id: string) => (await store.tryBegin(`after ${id}`, { threadId: id })) !== "busy",
      async (id: string) => (await store.executions.deleteThread(thread(id), undefined)) === "deleted",
      async () => (await store.executions.prune({ before: 5000, threads: true })).executions > 0,
    ];
    for (const [index, rival] of rivals.toReversed().entries()) {
      for (let round = 0; round < ROUNDS; round++) {
        const id = `run ${index}.${round}`;
        await store.end(await store.begin(id), { status: "failed" });
        const [outcome, hasRivalWon] = await race(
          round,
          () => store.checkpoints.reopen(store.newLease(id)),
          () => rival(id),
        );
        expect(outcome === "reopened").toBe(!hasRivalWon);
        if (!hasRivalWon) expect(await store.checkpoints.read(id)).toEqual([FIRST]);
      }
    }
  });

  it("many executions write at once, each to its own journal", async (store) => {
    await together(ROUNDS, async (run) => {
      const lease = await store.begin(`run ${run}`);
      const entries = Array.from({ length: 10 }, (_, step) => ({ run, step }));
      for (const entry of entries) await store.commit(lease, { entries: [entry] });
      expect(await store.checkpoints.read(lease.executionId)).toEqual([FIRST, ...entries]);
    });
  });
}
