import { type Clause, ENDINGS, expect, pagesOf, question, thread } from "./trial.js";

export function pauses(it: Clause): void {
  it("are found oldest first, with their execution's thread and owner", async (store) => {
    const lease = await store.begin("a", { threadId: "chat", owner: "ann" });
    const [z, y] = [question("z", { role: "manager", expiresAt: 1_900_000_000_123 }), question("y")];
    await store.pause(lease, [z, y]);
    const common = {
      ...thread("chat"),
      executionId: "a",
      owner: "ann",
      position: expect.any(Number) as number,
    };
    expect(await store.pauses.findByExecution("a")).toEqual([
      { ...common, ...z },
      { ...common, ...y },
    ]);
  });

  it("are left as they are when opened again", async (store) => {
    const lease = await store.begin("a");
    await store.commit(lease, { opened: [question("p")] });
    await store.pauses.decide("a", "p", { approved: true });
    const before = await store.stateOf("a");
    await store.commit(lease, { opened: [question("p", { ask: { other: 1 }, role: "manager" })] });
    expect(await store.stateOf("a")).toEqual(before);
  });

  it("are closed with their decisions, in their own execution only, and leave their positions unused", async (store) => {
    const [a, b] = [await store.begin("a"), await store.begin("b")];
    for (const lease of [b, a]) await store.commit(lease, { opened: [question("p"), question("q")] });
    const [, closed] = await store.pauses.findByExecution("a");
    await store.pauses.decide("a", "q", { approved: true });
    await store.commit(a, { closed: ["q", "unknown"] });
    expect([await store.pauseIds("a"), await store.pauseIds("b")]).toEqual([["p"], ["p", "q"]]);

    await store.commit(a, { opened: [question("q")] });
    const [, again] = await store.pauses.findByExecution("a");
    expect(again?.decision).toBeUndefined();
    expect(again?.position).toBeGreaterThan(closed?.position ?? Infinity);
  });

  it("keep their first decision", async (store) => {
    await store.pause(await store.begin("a"), [question("p"), question("q")]);
    await store.pause(await store.begin("b"), [question("p")]);
    expect(await store.pauses.decide("a", "p", { approved: false })).toEqual({ approved: false });
    expect(await store.pauses.decide("a", "p", { approved: true })).toEqual({ approved: false });
    expect(await store.pauses.decide("b", "q", {})).toBeUndefined();
    expect(await store.pauses.decide("unknown", "p", {})).toBeUndefined();
    const all = [...(await store.pauses.findByExecution("a")), ...(await store.pauses.findByExecution("b"))];
    expect(all.map(({ decision }) => decision)).toEqual([{ approved: false }, undefined, undefined]);
  });

  it("keep a request to cancel only for an execution that is running or paused", async (store) => {
    await store.begin("running");
    await store.pause(await store.begin("paused"));
    for (const status of ENDINGS) await store.end(await store.begin(status), { status });
    const ids = ["running", "paused", "unknown", ...ENDINGS];
    for (const id of [...ids, ...ids]) {
      expect(await store.pauses.requestCancel(id)).toBe(id === "running" || id === "paused");
    }
    const inboxes = await store.pauses.findInboxes(ids);
    expect(inboxes.map(({ executionId }) => executionId).sort()).toEqual(["paused", "running"]);
  });

  it("show in an inbox what has come, until a commit takes it", async (store) => {
    const lease = await store.begin("a");
    await store.commit(lease, { opened: [question("p"), question("q"), question("r")] });
    await store.begin("other");
    await store.pauses.requestCancel("other");
    expect(await store.pauses.findInboxes(["a"])).toEqual([]);
    expect(await store.pauses.findInboxes([])).toEqual([]);

    const decisions = ["p", "r"].map((pauseId) => ({ pauseId, decision: { on: pauseId } }));
    for (const { pauseId, decision } of decisions) await store.pauses.decide("a", pauseId, decision);
    await store.pauses.requestCancel("a");
    await store.commit(lease, { entries: [{ step: 1 }] });
    expect(await store.pauses.findInboxes(["a"])).toEqual([
      { executionId: "a", isCancelRequested: true, decisions },
    ]);
    await store.commit(lease, { takesCancel: true, closed: ["p"] });
    expect(await store.pauses.findInboxes(["a"])).toEqual([
      { executionId: "a", isCancelRequested: false, decisions: decisions.slice(1) },
    ]);
    await store.commit(lease, { closed: ["r"] });
    expect(await store.pauses.findInboxes(["a"])).toEqual([]);
  });

  it("are listed for their role or else their owner, in one tenant", async (store) => {
    const opened = (name: string): ReturnType<typeof question>[] => [
      question(name),
      question(`${name}'s manager`, { role: "manager" }),
    ];
    await store.pause(await store.begin("a", { owner: "ann" }), opened("ann"));
    await store.pause(await store.begin("b", { owner: "bob" }), [
      ...opened("bob"),
      question("audit", { role: "auditor" }),
    ]);
    await store.pause(await store.begin("c"), [question("nobody")]);
    await store.pause(
      await store.begin("d", { ...thread("a", "globex"), owner: "ann" }),
      opened("elsewhere"),
    );
    const open = async (query: object): Promise<string[]> =>
      (await store.pauses.listOpen({ tenantId: "acme", now: 0, limit: 9, ...query })).map(
        ({ pauseId }) => pauseId,
      );

    expect(await open({ owner: "ann" })).toEqual(["ann"]);
    expect(await open({})).toEqual(["nobody"]);
    expect(await open({ role: "manager" })).toEqual(["ann's manager", "bob's manager"]);
    expect(await open({ role: "auditor", owner: "ann" })).toEqual(["audit"]);
    expect(await open({ role: "manager", threadId: "a" })).toEqual(["ann's manager"]);
    expect(await open({ owner: "ann", threadId: "b" })).toEqual([]);
    expect(await open({ tenantId: "globex", owner: "ann" })).toEqual(["elsewhere"]);
  });

  it("are listed in pages while they are undecided and have not expired", async (store) => {
    await store.pause(await store.begin("a"), [
      question("never"),
      question("past", { expiresAt: 4999 }),
      question("now", { expiresAt: 5000 }),
      question("decided"),
      question("later", { expiresAt: 5001 }),
      question("last"),
    ]);
    await store.pauses.decide("a", "decided", {});
    const pages = await pagesOf(
      (page) => store.pauses.listOpen({ tenantId: "acme", now: 5000, ...page }),
      ({ pauseId }) => pauseId,
    );
    expect(pages).toEqual([["never", "later"], ["last"]]);
  });
}
