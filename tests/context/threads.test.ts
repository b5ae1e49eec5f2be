import { ThreadOwnerError } from "agboss";
import { callTool, failWith, replyWith } from "agboss/testing";
import { days } from "agboss/units";
import { describe, expect } from "vitest";
import { codeOf, eventually, onBothStores, testOnSqlite } from "../approvals/support.js";
import { CountStart, failureOf, never, TextStart } from "../runtime/components.js";
import { ANSWER, ChatAgent, GatedTool, ONE, shop, Shop } from "./shop.js";

const T = { thread: "t" };
const ANN = { owner: "ann" };

const echo = ({ messages }) => replyWith(`re: ${messages.at(-1).text}`);
const say = (app, text, options = T) => app.execute(TextStart, { text }, options);
const heard = (script, at = -1) =>
  script.requests
    .at(at)
    .messages.slice(1)
    .map(({ text }) => text);

/** A failed run and then a paused one, on the thread "t". */
async function failedAndPaused(app, caller) {
  shop.work.mockRejectedValueOnce(new Error("Once"));
  const failed = await failureOf(app.execute(CountStart, ONE, { ...T, ...caller }));
  const paused = await app.execute(CountStart, ONE, { ...T, ...caller });
  shop.work.mockClear();
  return { failed, paused };
}

async function pagesOf(list, show) {
  const pages = [];
  let cursor;
  do {
    const page = await list({ limit: 2, cursor });
    pages.push((page.items ?? page.turns).map(show));
    cursor = page.next;
  } while (cursor);
  return pages;
}

describe.each(onBothStores(Shop))("%s", (_store, test) => {
  test("a thread is closed to another owner, and to none, on every way in", async ({ app, restart }) => {
    const { failed, paused } = await failedAndPaused(app, ANN);
    await restart();
    for (const caller of [{ owner: "bob" }, { owner: "Ann" }, {}]) {
      for (const call of [
        () => app.execute(CountStart, ONE, { ...T, ...caller }),
        () => app.resume("t", ANSWER, caller),
        () => app.resume("t", { pauseId: "none", ...ANSWER }, caller),
        () => app.resume("t", ANSWER, { answeredBy: "ann" }),
        () => app.stream(CountStart, ONE, { ...T, ...caller }).next(),
        () => app.watch("t", caller).next(),
        () => app.cancel("t", caller),
        () => app.retry(failed.executionId, caller),
        () => app.threads.get("t", caller),
        () => app.threads.delete("t", caller),
        () => app.runs.get(paused.executionId, { owner: "bob" }),
      ]) {
        expect(await failureOf(call()), String(call)).toBeInstanceOf(ThreadOwnerError);
      }
      expect((await app.threads.list(caller)).items).toEqual([]);
      expect((await app.pauses.list({ ...T, ...caller })).items).toEqual([]);
    }
    expect((await app.runs.list({ owner: "bob" })).items).toEqual([]);
    expect(shop.work).not.toHaveBeenCalled();
    expect(shop.restoreContext).not.toHaveBeenCalled();
    expect(await codeOf(app.resume("t", ANSWER, ANN))).toBe("finished");
    expect(await codeOf(app.cancel("t"))).toBe("run.thread-owner");
  });

  test("a run with an owner stays theirs on a thread without one", async ({ app, mockLlm }) => {
    mockLlm(ChatAgent).always(echo);
    await say(app, "Hi");
    await app.execute(CountStart, ONE, { ...T, ...ANN });
    for (const call of [
      () => app.resume("t", ANSWER),
      () => app.cancel("t"),
      () => app.threads.delete("t"),
    ]) {
      expect(await codeOf(call())).toBe("run.thread-owner");
    }
    expect(await app.threads.get("t")).toMatchObject({ owner: undefined, active: undefined });
    expect(await codeOf(app.resume("t", ANSWER, ANN))).toBe("finished");
  });

  test("another tenant finds nothing, on every way in", async ({ app }) => {
    const acme = { ...ANN, tenant: "acme" };
    const { failed, paused } = await failedAndPaused(app, acme);
    for (const caller of [{ ...ANN, tenant: "other" }, { ...ANN, tenant: { tenantId: "Acme" } }, ANN]) {
      expect(await codeOf(app.resume("t", { pauseId: paused.pause.pauseId, ...ANSWER }, caller))).toBe(
        "run.unknown-thread",
      );
      expect(await codeOf(app.watch("t", caller).next())).toBe("run.unknown-thread");
      expect(await codeOf(app.retry(failed.executionId, caller))).toBe("run.unknown");
      expect(await app.cancel("t", caller)).toEqual({ cancelled: false });
      expect(await app.threads.delete("t", caller)).toEqual({ deleted: false });
      expect(await app.threads.get("t", caller)).toBeUndefined();
      expect(await app.runs.get(paused.executionId, caller)).toBeUndefined();
      for (const view of [app.threads, app.pauses, app.runs])
        expect((await view.list(caller)).items).toEqual([]);
    }
    expect(await app.runs.prune({ olderThan: days(0), tenant: "other" })).toEqual({ runs: 0, threads: 0 });
    expect(await codeOf(app.execute(CountStart, ONE, { ...T, owner: "bob", tenant: "other" }))).toBe(
      "paused",
    );
    expect(await codeOf(app.resume("t", ANSWER, acme))).toBe("finished");
  });

  test("tenants' memories are apart, however their ids run together", async ({ app, mockLlm }) => {
    mockLlm(ChatAgent).always(echo);
    const places = [
      ["a", "b:c"],
      ["a:b", "c"],
      ["b", "c"],
      ["a", "bc"],
      ["ab", "c"],
    ];
    for (const [tenant, thread] of places) await say(app, `${tenant} ${thread}`, { tenant, thread });
    for (const [tenant, thread] of places) {
      await say(app, "Again", { tenant, thread });
      expect(heard(mockLlm(ChatAgent))).toEqual([`${tenant} ${thread}`, `re: ${tenant} ${thread}`, "Again"]);
    }
  });

  test("of runs that start together on a thread, one goes", async ({ app }) => {
    const codes = await Promise.all([1, 2, 3].map(() => codeOf(app.execute(CountStart, ONE, T))));
    expect(codes.sort()).toEqual(["paused", "run.thread-busy", "run.thread-busy"]);
    expect(await codeOf(app.execute(CountStart, ONE, T))).toBe("run.thread-busy");
    expect(shop.work).toHaveBeenCalledOnce();
  });

  test("memory is the last finished turns, across a restart and a pause", async ({
    app,
    mockLlm,
    restart,
  }) => {
    const script = mockLlm(ChatAgent).always(echo);
    for (const text of ["1", "2", "3"]) await say(app, text);
    script.thenReturn(failWith(new Error("Down")), callTool(GatedTool, ONE));
    await failureOf(say(app, "lost"));
    await restart();
    await say(app, "4");
    expect(heard(script)).toEqual(["2", "re: 2", "3", "re: 3", "4"]);
    await app.runs.prune({ olderThan: days(0) });
    await restart();
    await app.resume("t", { approved: true });
    expect(heard(script).slice(0, -2)).toEqual(heard(script, -2));
  });

  test("a retried run remembers what it did when it began", async ({ app, mockLlm }) => {
    const script = mockLlm(ChatAgent)
      .thenReturn(echo, failWith(new Error("Down")))
      .always(echo);
    await say(app, "1");
    const { executionId } = await failureOf(say(app, "2"));
    await say(app, "3");
    await app.retry(executionId);
    expect(heard(script)).toEqual(["1", "re: 1", "2"]);
  });

  test("a thread shows its turns in pages, and the one under way", async ({ app, mockLlm }) => {
    mockLlm(ChatAgent).always(echo);
    for (const text of ["1", "2", "3", "4", "5"]) await say(app, text);
    const { pause, executionId } = await app.execute(CountStart, ONE, T);
    const pages = await pagesOf(
      (page) => app.threads.get("t", page),
      ({ input }) => input.text,
    );
    expect(pages).toEqual([["4", "5"], ["2", "3"], ["1"]]);
    const thread = await app.threads.get("t");
    expect(thread).toMatchObject({
      turnCount: 5,
      active: { executionId, status: "paused", input: ONE, pauses: [pause] },
    });
    thread.turns[0].output.text = "changed";
    expect((await app.threads.get("t")).turns[0].output).toEqual({ text: "re: 1" });
  });

  test("threads, pauses and runs are listed in pages", async ({ app }) => {
    for (const thread of ["a", "b", "c", "d"]) await app.execute(CountStart, ONE, { thread, ...ANN });
    await app.execute(CountStart, ONE, { thread: "e", owner: "bob" });
    const threadsIn = (view, scope) =>
      pagesOf(
        (page) => view.list({ ...scope, ...page }),
        ({ thread }) => thread,
      );
    expect(await threadsIn(app.threads, ANN)).toEqual([
      ["d", "c"],
      ["b", "a"],
    ]);
    expect(await threadsIn(app.pauses, ANN)).toEqual([
      ["a", "b"],
      ["c", "d"],
    ]);
    expect(await threadsIn(app.runs, {})).toEqual([["e", "d"], ["c", "b"], ["a"]]);
    await app.resume("b", ANSWER, ANN);
    expect(await threadsIn(app.runs, { status: "finished" })).toEqual([["b"]]);
    expect(await threadsIn(app.runs, { thread: "c" })).toEqual([["c"]]);
    expect(await threadsIn(app.pauses, { ...ANN, thread: "c" })).toEqual([["c"]]);
    for (const view of [app.threads, app.pauses, app.runs]) {
      for (const page of [{ limit: 0 }, { limit: 1001 }, { cursor: "x" }, { owner: 1 }, null]) {
        expect(await codeOf(view.list(page))).toBe("option.invalid");
      }
    }
  });

  test("a run shows its timeline", async ({ app, mockLlm }) => {
    mockLlm(ChatAgent).thenReturn(callTool(GatedTool, ONE), replyWith("Done"));
    const { executionId } = await say(app, "Hi", { ...T, metadata: { a: "b" } });
    await app.resume("t", { approved: true });
    const run = await app.runs.get(executionId);
    expect(run).toMatchObject({ status: "finished", metadata: { a: "b" }, spend: { calls: 2 }, pauses: [] });
    expect(run.timeline.map(({ detail }) => detail).slice(0, 6)).toEqual([
      "chat-workflow 1",
      "called gated-tool",
      'asked: gated-tool {"count":1}',
      "told the channel",
      "approved",
      "the tool returned",
    ]);
  });

  test("erasing a thread takes its turns, runs, pauses and owner", async ({ app, mockLlm }) => {
    const script = mockLlm(ChatAgent).always(echo);
    await say(app, "Mine", { ...T, ...ANN });
    await failedAndPaused(app, ANN);
    expect(await app.threads.delete("t", ANN)).toEqual({ deleted: true });
    for (const view of [app.threads, app.pauses, app.runs]) expect((await view.list(ANN)).items).toEqual([]);
    await say(app, "New", { ...T, owner: "bob" });
    expect(heard(script)).toEqual(["New"]);
  });

  test("a thread with a running run is not erased", async ({ app }) => {
    shop.work.mockImplementation(never);
    void app.execute(CountStart, ONE, T);
    await eventually(() => shop.work.mock.calls).toHaveLength(1);
    expect(await codeOf(app.threads.delete("t"))).toBe("run.thread-busy");
    expect((await app.threads.get("t")).active.status).toBe("running");
  });

  test("pruning takes old runs that have ended, and threads only if asked", async ({
    app,
    mockLlm,
    clock,
  }) => {
    mockLlm(ChatAgent).always(echo);
    await say(app, "Old", { thread: "old" });
    await app.execute(CountStart, ONE, T);
    await clock.advance(days(31));
    await say(app, "New", { thread: "new" });
    expect(await app.runs.prune({ olderThan: days(30) })).toEqual({ runs: 1, threads: 0 });
    expect((await app.threads.get("old")).turns).toHaveLength(1);
    expect(await app.runs.prune({ olderThan: days(30), threads: true })).toEqual({ runs: 0, threads: 1 });
    expect((await app.threads.list()).items.map(({ thread }) => thread)).toEqual(["new", "t"]);
    for (const options of [undefined, {}, { olderThan: 30 }]) {
      expect(await codeOf(app.runs.prune(options))).toBe("option.invalid");
    }
    expect(await codeOf(app.resume("t", ANSWER))).toBe("finished");
  });
});

testOnSqlite(Shop)(
  "of two apps that start a run on a thread, one is told that it is busy",
  async ({ app, other }) => {
    const codes = await Promise.all([app, other].map((one) => codeOf(one.execute(CountStart, ONE, T))));
    expect(codes.sort()).toEqual(["paused", "run.thread-busy"]);
  },
);
