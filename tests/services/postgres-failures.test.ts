import { providePostgres } from "agboss/postgres";
import pg from "pg";
import { describe, expect, it } from "vitest";
import { begin, FINISHING, FIRST, opened } from "../stores/support.js";
import { freshDatabase, privateServer, query } from "./postgres.js";
import { proxyTo } from "./proxy.js";

const PAUSING = { status: "paused", at: 2000, summary: {} } as const;
const PAUSES = [{ pauseId: "p", ask: {} }];

/** Two stores on one database: one behind a proxy, and another process's, as it were. */
async function twoStores() {
  const url = await freshDatabase();
  const proxy = await proxyTo(url);
  const [store, other] = [
    await opened(providePostgres({ url: proxy.url })),
    await opened(providePostgres({ url })),
  ];

  /** Loses the answer to a write that the server has carried out. `meanwhile` runs before the store finds out. */
  async function unanswered<Result>(write: () => Result, meanwhile?: () => unknown, request = "COMMIT\0") {
    const withheld = proxy.withholdAnswerTo(request);
    const result = write();
    const cut = await withheld;
    await meanwhile?.();
    cut();
    return result;
  }
  return { url, proxy, store, other, unanswered };
}

describe("a write whose answer is lost takes effect once, and gives its true result", () => {
  it("through the life of an execution", async () => {
    const { store, unanswered } = await twoStores();
    const { checkpoints, executions } = store;
    const lease = await unanswered(() => begin(store, "a"));
    const append = () => checkpoints.commit({ lease, from: 1, entries: [{ step: 1 }, { step: 2 }] });
    expect(await unanswered(append, undefined, "agboss_journal")).toBe("committed");
    expect(
      await unanswered(() => checkpoints.commit({ lease, from: 3, entries: [], release: PAUSING })),
    ).toBe("committed");

    const second = { executionId: "a", token: "second" };
    expect(await unanswered(() => checkpoints.acquire(second))).toBe("paused");
    const release = { ...FINISHING, status: "failed", turn: {} } as const;
    expect(
      await unanswered(() => checkpoints.commit({ lease: second, from: 3, entries: [{ step: 3 }], release })),
    ).toBe("committed");

    const third = { executionId: "a", token: "third" };
    expect(await unanswered(() => checkpoints.reopen(third))).toBe("reopened");
    await checkpoints.commit({ lease: third, from: 4, entries: [], release: FINISHING });
    const thread = { tenantId: "acme", threadId: "a" };
    expect(await checkpoints.read("a")).toEqual([FIRST, { step: 1 }, { step: 2 }, { step: 3 }]);
    expect(await executions.findThread(thread)).toMatchObject({ turnCount: 1 });
    expect(await unanswered(() => executions.prune({ before: 9000, threads: false }))).toEqual({
      executions: 1,
      threads: 0,
    });
    expect(await unanswered(() => executions.deleteThread(thread, undefined))).toBe("deleted");
  });

  it("though another process has taken the decision up and ended the run", async () => {
    const { store, other, unanswered } = await twoStores();
    await store.checkpoints.commit({
      lease: await begin(store, "a"),
      from: 1,
      entries: [],
      opened: PAUSES,
      release: PAUSING,
    });
    const finish = async () => {
      const lease = { executionId: "a", token: "other" };
      await other.checkpoints.acquire(lease);
      expect(await other.checkpoints.commit({ lease, from: 1, entries: [], release: FINISHING })).toBe(
        "committed",
      );
    };
    expect(await unanswered(() => store.pauses.decide("a", "p", { approved: true }), finish)).toEqual({
      approved: true,
    });
  });

  it("though it was cut off before its COMMIT", async () => {
    const { store, unanswered } = await twoStores();
    await unanswered(() => begin(store, "a"), undefined, "agboss_journal");
    expect(await store.checkpoints.read("a")).toEqual([FIRST]);
  });

  it("but a different entry does not pass for a repeat", async () => {
    const { store } = await twoStores();
    const commit = { lease: await begin(store, "a"), from: 0, entries: [{ other: 1 }, {}] };
    await expect(store.checkpoints.commit(commit)).rejects.toMatchObject({ code: "store.failed" });
    expect(await store.checkpoints.read("a")).toEqual([FIRST]);
  });

  it("and old receipts are swept away", async () => {
    const { url, store, other } = await twoStores();
    await begin(store, "a");
    await query(url, "UPDATE agboss_receipts SET written_at = now() - interval '1 hour'");
    await begin(other, "b");
    expect(await query(url, "SELECT id FROM agboss_receipts")).toHaveLength(1);
  });
});

describe("a server or a client in trouble", () => {
  it("an append waits for a takeover that is under way, and then writes nothing", async () => {
    const { url, store } = await twoStores();
    const lease = await begin(store, "a");
    const rival = new pg.Client(url);
    await rival.connect();
    await rival.query("BEGIN; UPDATE agboss_executions SET token = 'rival'");
    const late = store.checkpoints.commit({ lease, from: 1, entries: [{}] });
    const waiting =
      "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    await expect.poll(() => query(url, waiting), { timeout: 60_000 }).toHaveLength(1);
    await rival.query("COMMIT");
    await rival.end();
    expect(await late).toBe("lost");
    expect(await store.checkpoints.read("a")).toEqual([FIRST]);
  });

  it("a frozen client's lock is taken away", async () => {
    const { proxy, store, other } = await twoStores();
    const lease = await begin(store, "a");
    const withheld = proxy.withholdAnswerTo("FOR UPDATE");
    const frozen = store.checkpoints.commit({ lease, from: 1, entries: [{}], release: PAUSING });
    const cut = await withheld;
    expect(await other.pauses.requestCancel("a")).toBe(true);
    cut();
    expect(await frozen).toBe("signalled");
  });

  it.for([
    ["40001", "committed"],
    ["40P01", "committed"],
    ["53100", "store.full"],
    ["XX001", "store.corrupt"],
  ])("SQLSTATE %s, raised once by a trigger, gives %s", async ([state, outcome]) => {
    const { url, store } = await twoStores();
    const lease = await begin(store, "a");
    await query(
      url,
      `CREATE SEQUENCE attempts;
      CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF nextval('attempts') = 1 THEN RAISE SQLSTATE '${state}'; END IF;
        RETURN new;
      END $$;
      CREATE TRIGGER fail BEFORE INSERT ON agboss_journal FOR EACH ROW EXECUTE FUNCTION fail()`,
    );
    const commit = store.checkpoints.commit({ lease, from: 1, entries: [{}], release: FINISHING });
    expect(await Promise.resolve(commit).catch(({ code }) => code)).toBe(outcome);
  });

  it("commits go on through a restart and a crash, and none is lost or doubled", async () => {
    const server = await privateServer();
    const store = await opened(providePostgres({ url: server.url }));
    let [isOver, commits] = [false, 0];
    const writers = ["a", "b", "c", "d"].map(async (id) => {
      const lease = await begin(store, id);
      const journal: object[] = [FIRST];
      while (!isOver) {
        const entry = { step: journal.length };
        // Every other commit is a transaction of several statements.
        const commit = {
          lease,
          from: journal.length,
          entries: [entry],
          takesCancel: journal.length % 2 === 0,
        };
        expect(await store.checkpoints.commit(commit)).toBe("committed");
        journal.push(entry);
        commits++;
      }
      expect(await store.checkpoints.read(id)).toEqual(journal);
    });
    const progress = (from = commits) =>
      expect.poll(() => commits, { timeout: 60_000 }).toBeGreaterThan(from + 20);
    const outages = async () => {
      for (const how of ["orderly", "crash"] as const) {
        await progress();
        await server.stop(how);
        await server.start();
      }
      await progress();
    };
    await Promise.all([...writers, outages().finally(() => (isOver = true))]);
  });

  it("a server that stays away gives an error, and the store works when it is back", async () => {
    const server = await privateServer();
    const store = await opened(providePostgres({ url: server.url }));
    const commit = { lease: await begin(store, "a"), from: 1, entries: [{}] };
    await server.stop();
    await expect(store.checkpoints.commit(commit)).rejects.toMatchObject({ code: "store.unavailable" });
    await server.start();
    expect(await store.checkpoints.commit(commit)).toBe("committed");
  });
});
