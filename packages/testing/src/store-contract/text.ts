import { type Clause, expect, idsOf, question, thread } from "./trial.js";

/** 512 characters of three bytes each, in an order that does not compress. */
const longId = (seed: number): string =>
  String.fromCharCode(
    ...Array.from({ length: 512 }, (_, index) => 0x4e00 + (((index + seed) ** 3 * 7919) % 20_011)),
  );

/** Among them are pairs that a careless collation, pattern or key would take for one. */
const IDS = [
  "a",
  "A",
  "a ",
  "\u00e9",
  "e\u0301",
  "e",
  "%",
  "_",
  "1",
  "01",
  "NULL",
  "'; --",
  '"{a,b}"',
  "\\",
  "\\x61",
  "$1 ?",
  "😀",
  "😁",
  "a\nb",
];

export function text(it: Clause): void {
  it("gives every document back exactly", async (store) => {
    const document = JSON.parse(
      String.raw`{"z":"\u0000","a":["\ud800","\udc00x","😀","\\u0000","'\""],"__proto__":{"b":null},"\u0000":{},"":[1e21,0.1,-9007199254740991,true]}`,
    ) as object;
    const large = { text: "é".repeat(1_000_000) };
    const lease = store.newLease("a");
    await store.checkpoints.begin(
      { ...thread("a"), executionId: "a", workflow: "orders", startedAt: 1000 },
      document,
      lease,
    );
    await store.commit(lease, { entries: [document, large] });
    await store.commit(lease, { opened: [question("p", { ask: document })] });
    const standing = await store.pauses.decide("a", "p", document);
    const [pause] = await store.pauses.findByExecution("a");
    const [inbox] = await store.pauses.findInboxes(["a"]);
    await store.commit(lease, {
      release: { status: "finished", at: 3000, summary: document, turn: document },
    });
    const [first, second, third] = await store.checkpoints.read("a");
    const [turn] = await store.executions.listTurns(thread("a"), { upTo: 1, limit: 1 });
    const record = await store.executions.find("a");

    // As text, since the order of keys counts.
    for (const copy of [
      first,
      second,
      standing,
      pause?.ask,
      pause?.decision,
      inbox?.decisions[0]?.decision,
      turn?.turn,
      record?.summary,
    ]) {
      expect(JSON.stringify(copy)).toBe(JSON.stringify(document));
    }
    expect(JSON.stringify(third) === JSON.stringify(large), "a document of 2 MB is intact").toBe(true);
  });

  it("takes any id as plain text", async (store) => {
    for (const id of IDS) {
      const lease = await store.begin(id, { owner: id, workflow: id });
      expect(await store.checkpoints.renew([lease])).toEqual([]);
      await store.pause(lease, [question(id), question("for a role", { role: id })], 0);
    }
    const { executions, pauses } = store;
    const query = { tenantId: "acme", now: 0, limit: 99 };
    for (const id of IDS) {
      expect(await executions.listThreads({ ...query, owner: id })).toMatchObject([
        { threadId: id, owner: id },
      ]);
      expect(idsOf(await executions.list({ ...query, threadId: id }))).toEqual([id]);
      expect(idsOf(await executions.list({ ...query, owner: id }))).toEqual([id]);
      expect(idsOf(await executions.listDue({ ...query, workflows: [id] }))).toEqual([id]);
      expect(idsOf(await pauses.listOpen({ ...query, role: id }))).toEqual([id]);
      expect(await pauses.listOpen({ ...query, owner: id })).toMatchObject([{ pauseId: id }]);
      await pauses.decide(id, id, {});
      expect(idsOf(await pauses.findInboxes([id]))).toEqual([id]);
    }
  });

  it("keeps tenants apart whatever their ids", async (store) => {
    const keys = [...IDS.map((tenantId) => thread("chat", tenantId)), thread("c:d", "b"), thread("d", "b:c")];
    for (const [index, key] of keys.entries()) await store.begin(`run ${index}`, key);
    for (const key of keys) {
      expect(await store.executions.list({ tenantId: key.tenantId, limit: 9 })).toMatchObject([key]);
    }
  });

  it("takes ids of 512 characters", async (store) => {
    const ids = { tenantId: longId(1), threadId: longId(600), owner: longId(1200) };
    const pauseId = longId(1800) + longId(2400);
    await store.pause(await store.begin("a", ids), [question(pauseId)]);
    await store.begin("b", { ...ids, threadId: `${ids.threadId.slice(0, -1)}!` });
    expect(await store.pauses.listOpen({ ...ids, now: 0, limit: 9 })).toMatchObject([{ ...ids, pauseId }]);
    expect(await store.executions.listThreads({ ...ids, limit: 9 })).toHaveLength(2);
  });
}
