import { context, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-base";
import { Client, Connection } from "@temporalio/client";
import { Application } from "agboss";
import { seconds } from "agboss/units";
import { expect, onTestFinished, test, vi } from "vitest";
import { codeOf, eventually } from "../approvals/support.js";
import { deferred, failureOf, never } from "../runtime/components.js";
import { opened } from "../stores/support.js";
import { address } from "./engine.js";
import {
  calls,
  chat,
  ClaimStart,
  cluster,
  Desk,
  DeskStart,
  embedded,
  FlakyStart,
  FragileStart,
  heard,
  HurryStart,
  Pair,
  PairStart,
  RaceStart,
  savers,
  says,
  Scripted,
  turnOf,
  work,
} from "./office.js";

// Two workers on one store. Where the embedded engine can do the same, it says what is right.

const exporter = new InMemorySpanExporter();
trace.setGlobalTracerProvider(
  new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }),
);
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

const TEXT = { text: "Write to ada@example.com" };
const T = { thread: "t" };
const THREADS = ["a", "b", "c"];

const heardOn = (thread: string) => heard.filter(({ threadId }) => threadId === thread);
const storyOf = (thread: string) =>
  heardOn(thread)
    .map(({ hook, workflow, step, status, isResumed }) =>
      [hook, workflow, step, status ?? (isResumed && "resumed")].filter(Boolean).join(" "),
    )
    .sort();
const workersOf = (thread: string) => new Set(heardOn(thread).map(({ worker }) => worker));
/** A worker that has closed has nothing more to say. */
const closeAll = (workers) => Promise.all(workers.map((worker) => worker.close()));

async function read(events) {
  const all = [];
  for await (const event of events) all.push(event);
  return all;
}
const outline = (events) =>
  events.filter(({ type }) => type !== "token").map(({ type, step }) => `${type} ${step ?? ""}`);

async function historyOf(executionId: string) {
  const connection = await Connection.connect({ address });
  onTestFinished(() => connection.close());
  const handle = new Client({ connection }).workflow.getHandle(executionId);
  await eventually(async () => (await handle.describe()).status.name).not.toBe("RUNNING");
  return (await handle.fetchHistory()).events;
}

test("runs that pause have the embedded engine's events, hooks, spans and spend, all masked", async () => {
  async function claim(app, thread) {
    const streamed = await read(app.stream(ClaimStart, TEXT, { thread }));
    const result = await app.resume(thread, { approved: true });
    return { streamed, result, watched: await read(app.watch(thread)) };
  }
  const expected = await claim(await embedded(), "embedded");
  exporter.reset();
  const { app, workers, store } = await cluster();
  const runs = await Promise.all(THREADS.map((thread) => claim(app, thread)));
  await closeAll(workers);

  expect(THREADS.map((thread) => workersOf(thread).size)).toContain(2);
  for (const [index, { streamed, result, watched }] of runs.entries()) {
    expect(outline(streamed)).toEqual(outline(expected.streamed));
    expect(outline(watched)).toEqual(outline(expected.watched));
    expect(storyOf(THREADS[index])).toEqual(storyOf("embedded"));
    expect(result).toMatchObject({ output: { text: "Done" }, spend: { totalUsd: 0.75, calls: 3 } });
  }
  expect(await (await opened(store())).ledger.findSpent({})).toMatchObject({ nanoUsd: 2.25e9, calls: 9 });

  const spans = exporter.getFinishedSpans();
  const nameOf = (id) => spans.find((span) => span.spanContext().spanId === id)?.name;
  const parentsOf = (name) =>
    spans.filter((span) => span.name === name).map((span) => nameOf(span.parentSpanContext?.spanId));
  expect(parentsOf("chat m")).toEqual(Array(9).fill("invoke_agent clerk"));
  expect(parentsOf("execute_tool refund-tool")).toEqual(Array(6).fill("invoke_agent clerk"));
  expect(parentsOf("action post")).toEqual(Array(3).fill("invoke_workflow claim"));

  const shown = JSON.stringify([chat.mock.calls.map(([{ messages }]) => messages), heard, runs]);
  expect(shown).toContain("Write to <email>");
  expect(shown).not.toContain("ada@");
  const payloads = JSON.stringify(await historyOf(runs[0].result.executionId), (key, value) =>
    key === "data" ? Buffer.from(value, "base64").toString() : value,
  );
  expect(payloads).toContain("clerk@2.0");
  expect(payloads).not.toContain("ada@");
});

test("an agent that is refused, and its retry, are heard of once", async () => {
  async function fail(app, thread) {
    const { executionId, code } = await failureOf(app.execute(ClaimStart, TEXT, { thread }));
    return [code, await codeOf(app.retry(executionId))];
  }
  chat.mockImplementation(() => calls(1));
  const expected = await fail(await embedded(), "embedded");
  const { app, workers } = await cluster();
  const codes = await Promise.all(THREADS.map((thread) => fail(app, thread)));
  await closeAll(workers);

  expect(codes).toEqual(THREADS.map(() => expected));
  expect(THREADS.map(storyOf)).toEqual(THREADS.map(() => storyOf("embedded")));
});

test("a call that the other worker's answer aborts is told so, heard of once, and in the ledger", async () => {
  async function race(app, thread) {
    const [begun, aborted] = [deferred(), deferred()];
    chat.mockImplementation((request, { signal }) => {
      if (turnOf(request) === 0) return calls(1);
      begun.resolve();
      return new Promise((_resolve, reject) =>
        signal.addEventListener("abort", () => (aborted.resolve(), reject(signal.reason))),
      );
    });
    work.mockImplementation(() => begun.promise.then(() => "Filed"));
    expect((await app.execute(RaceStart, TEXT, { thread })).output).toEqual({ text: "Filed" });
    await aborted.promise;
  }
  await race(await embedded(), "embedded");
  const { app, workers, store } = await cluster();
  await race(app, "t");
  await closeAll(workers);

  expect(workersOf("t").size).toBe(2);
  expect(storyOf("t")).toEqual(storyOf("embedded"));
  const spent = await (await opened(store())).ledger.findSpent({});
  expect(spent).toEqual({ nanoUsd: 0.25e9, calls: 2, callsWithUnknownCost: 1 });
});

test("a call that its worker's close cuts off is in the run's spend, and the other worker makes it again", async () => {
  const { app, workers, store } = await cluster();
  chat.mockImplementationOnce(never).mockImplementation(() => says("Done"));
  const run = app.execute(DeskStart, TEXT, T);
  await eventually(() => chat.mock.calls).toHaveLength(1);
  const { worker } = heard.find(({ hook }) => hook === "ModelStart");
  await workers[worker === "one" ? 0 : 1].close({ timeout: seconds(0) });

  expect((await run).spend).toMatchObject({ calls: 2, callsWithUnknownCost: 1 });
  expect(await (await opened(store())).ledger.findSpent({})).toMatchObject({ calls: 2 });
});

test.for(["before", "after"])(
  "commits that fail %s they are stored repeat no call, and count none twice",
  async (when) => {
    const { app, workers, store } = await cluster();
    const failed = new Set();
    for (const saver of savers) {
      const commit = saver.commit.bind(saver);
      vi.spyOn(saver, "commit").mockImplementation(async (given) => {
        const billed = given.entries.find(({ spend }) => spend);
        if (!billed || failed.has(billed.type)) return commit(given);
        failed.add(billed.type);
        if (when === "after") await commit(given);
        throw new Error("The connection was lost.");
      });
    }
    // The agent's second call is aborted by the failure of its sibling, whose handler pauses.
    chat.mockImplementation((request) => (turnOf(request) === 0 ? calls(1) : never()));
    work.mockImplementation(async () => {
      await eventually(() => chat.mock.calls).toHaveLength(2);
      throw new Error("Down");
    });
    const { executionId } = await app.execute(FragileStart, TEXT, T);
    await eventually(() => [...failed]).toEqual(["succeeded", "aborted"]);
    await eventually(async () => (await app.runs.get(executionId)).spend.calls).toBe(2);
    const { spend } = await app.resume("t", { reply: "Go on" });
    await closeAll(workers);

    expect(chat).toHaveBeenCalledTimes(2);
    expect(spend).toMatchObject({ totalUsd: 0.25, calls: 2, callsWithUnknownCost: 1 });
    expect(await (await opened(store())).ledger.findSpent({})).toMatchObject({ nanoUsd: 0.25e9, calls: 2 });
  },
);

test("a budget that one worker has used up refuses the next run", async () => {
  const { app } = await cluster();
  chat.mockImplementation(() => ({ ...calls(1), usage: { costUsd: 100 } }));
  expect(await failureOf(app.execute(DeskStart, TEXT))).toMatchObject({
    code: "limit.budget",
    budget: "monthly-budget",
    spend: { totalUsd: 100 },
  });
  expect(await codeOf(app.execute(DeskStart, TEXT))).toBe("limit.budget");
  expect(chat).toHaveBeenCalledOnce();
});

test("a thread remembers its turns on any worker, and only its owner can reach it", async () => {
  const { app, workers } = await cluster();
  const [ann, bob] = [{ owner: "ann" }, { owner: "bob" }];
  chat.mockImplementationOnce(() => says("Noted"));
  await app.execute(DeskStart, { text: "I am Ann" }, { ...T, ...ann });
  await workers[heard.find(({ hook }) => hook === "ModelStart").worker === "one" ? 0 : 1].close();
  expect((await app.execute(DeskStart, { text: "Who am I?" }, { ...T, ...ann })).status).toBe("paused");
  expect(JSON.stringify(chat.mock.calls[1][0].messages)).toMatch(/I am Ann.*Noted.*Who am I\?/);

  for (const call of [
    () => app.execute(DeskStart, TEXT, { ...T, ...bob }),
    () => app.resume("t", { approved: true }, bob),
    () => app.cancel("t", bob),
    () => read(app.watch("t", bob)),
  ]) {
    expect(await codeOf(call())).toBe("run.thread-owner");
  }
  expect((await app.resume("t", { approved: true }, ann)).status).toBe("finished");
});

test("an action's retries are not multiplied by Temporal's", async () => {
  const { app } = await cluster();
  work.mockRejectedValue(new Error("Down"));
  const { code, executionId } = await failureOf(app.execute(FlakyStart, TEXT));
  const history = await historyOf(executionId);

  expect(code).toBe("step.action");
  expect(work.mock.calls.map(([ctx]) => ctx.idempotencyKey)).toEqual(Array(3).fill(`${executionId}:flaky`));
  const attempts = history.flatMap((event) => event.activityTaskStartedEventAttributes?.attempt ?? []);
  expect(attempts).toEqual([1, 1]);
});

test("a cancel reaches workers that have no room for a catch-up", async () => {
  const { app } = await cluster();
  work.mockImplementation(never);
  const run = codeOf(app.execute(PairStart, TEXT, T));
  await eventually(() => work.mock.calls).toHaveLength(2);
  await app.cancel("t");

  expect(await run).toBe("workflow.cancelled");
  await eventually(() => work.mock.calls.map(([ctx]) => ctx.run.signal.aborted)).toEqual([true, true]);
});

test("Temporal's own timer expires a pause", async () => {
  const { app } = await cluster();
  await codeOf(app.execute(HurryStart, TEXT, T));
  const last = (await read(app.watch("t"))).at(-1);
  expect(last).toMatchObject({ type: "run-failed", error: { code: "pause.expired" } });
});

@Application({ name: "restoring", version: "1", workflows: [Pair] })
export class Restoring {
  restoreContext({ owner, metadata }) {
    return `${owner} at ${metadata.desk}`;
  }
}

@Application({ name: "later", version: "2", workflows: [Desk], providers: [Scripted] })
export class WithoutPair {}

test("a run that is dropped by force has its steps aborted on every worker", async () => {
  const { app, join } = await cluster();
  work.mockImplementation(never);
  const run = codeOf(app.execute(PairStart, TEXT, T));
  await eventually(() => work.mock.calls).toHaveLength(2);
  await (await join(WithoutPair)).cancel("t", { force: true });

  expect(await run).toBe("workflow.cancelled");
  await eventually(() => work.mock.calls.map(([ctx]) => ctx.run.signal.aborted)).toEqual([true, true]);
});

test("an `executionContext` is refused, unless the workers can make their own", async () => {
  const { app, join } = await cluster(Restoring);
  const options = { ...T, owner: "ann", metadata: { desk: "4" }, executionContext: "the caller's" };
  const plain = await join(WithoutPair);
  expect(await codeOf(plain.execute(DeskStart, TEXT, options))).toBe("temporal.execution-context");
  expect((await plain.runs.list()).items).toEqual([]);

  await app.execute(PairStart, TEXT, options);
  expect(work.mock.calls.map(([ctx]) => ctx.executionContext)).toEqual(["ann at 4", "ann at 4"]);
});
