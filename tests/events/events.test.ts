import { getEventListeners } from "node:events";
import { callTool, replyWith, testWith } from "agboss/testing";
import { expect, vi } from "vitest";
import { deferred, failureOf, never } from "../runtime/components.js";
import {
  BatchStart,
  DeskAgent,
  DeskApplication,
  DeskStart,
  outline,
  PayTool,
  read,
  SaleStart,
  shown,
} from "./desk.js";

// Every model in this file is scripted.
const test = testWith(DeskApplication);
const card = "4111111111111111";
const payments = (count: number) => Array.from({ length: count }, (_unused, cents) => ({ cents, card }));
const broke = () => Promise.reject(new Error("broke"));

test("a stream tells of steps, calls, spend and text, and ends with the result", async ({ app, mockLlm }) => {
  mockLlm(DeskAgent).thenReturn(
    [callTool(PayTool, { cents: 5, card }), callTool(PayTool, { cents: "five", card } as never)],
    replyWith("Paid"),
  );
  const events = await read(app.stream(DeskStart, { text: "pay" }, { thread: "t" }));

  expect(outline(events).map((line) => line.split(" ")[0])).toEqual([
    ...["run-started", "step-started", "model-called", "tool-started", "tool-started", "tool-finished"],
    ...["tool-finished", "token", "model-called", "step-finished", "result"],
  ]);
  const masked = { cents: 5, card: "***" };
  expect(events.slice(3, 7)).toMatchObject([
    { tool: "pay-tool", args: masked, callId: `${events[0].executionId}:desk-agent@1.0` },
    { args: undefined },
    { result: masked, error: undefined },
    { result: undefined, error: expect.stringContaining("invalid input: cents") },
  ]);
  expect(events.at(-1)).toMatchObject({
    thread: "t",
    result: { status: "finished", output: { text: "Paid" } },
  });
  expect(JSON.stringify(events)).not.toContain(card);
  expect(new Set(events.map(({ cursor }) => cursor)).size).toBe(events.length);
});

test("a failure is an event, with the undo before it, and is then thrown", async ({ app }) => {
  const stream = app.stream(SaleStart, { cents: 1, card }, { executionContext: broke });
  const events = await read(stream, ({ type }) => type === "run-failed");

  expect(outline(events)).toEqual([
    ...[
      "run-started",
      "step-started charge-action",
      "step-finished charge-action",
      "step-started note-action",
    ],
    ...["step-failed note-action", "step-started charge-action:compensation"],
    ...["step-finished charge-action:compensation", "run-failed"],
  ]);
  expect(events[2]).toMatchObject({ output: { cents: 1, card: "***" } });
  expect(events[5]).toMatchObject({ node: "refund-action", isUndo: true });
  expect(await failureOf(stream.next())).toMatchObject({
    code: "step.action",
    compensations: [{ status: "done" }],
  });
  expect(await read(app.watch(events[0].thread))).toEqual(events);
});

test("a run that is refused throws before any event", async ({ app }) => {
  expect(await failureOf(app.stream(DeskStart, { text: "" }).next())).toMatchObject({ code: "dto.invalid" });
});

test("a stream ends at a pause, and a watch goes on across it", async ({ app, mockLlm }) => {
  mockLlm(DeskAgent).thenReturn(callTool(PayTool, { cents: 500, card }), replyWith("Paid"));
  const first = await read(app.stream(DeskStart, { text: "pay" }, { thread: "t", owner: "o" }));
  expect(first.slice(-2)).toMatchObject([
    { type: "pause-opened", pause: { tool: "pay-tool", args: { card: "***" } } },
    { type: "result", result: { status: "paused" } },
  ]);

  const whole = app.watch("t", { owner: "o" });
  expect(await read(whole, ({ type }) => type === "result")).toMatchObject(
    first.map(({ type }) => ({ type })),
  );
  const now = app.watch("t", { owner: "o", after: "now" });
  expect((await now.next()).value).toMatchObject({ result: { status: "paused" } });
  const readers = [whole, now, app.watch("t", { owner: "o", after: first.at(-1)?.cursor })].map((one) =>
    read(one),
  );
  await app.resume("t", { approved: true }, { owner: "o" });

  const [rest, ...others] = await Promise.all(readers);
  expect(rest.map(({ type }) => type)).toEqual([
    ...["pause-closed", "tool-started", "tool-finished", "token", "model-called", "step-finished", "result"],
  ]);
  expect(rest[0]).toMatchObject({ outcome: "approved" });
  expect(others).toEqual([rest, rest]);
});

test("a reader can rejoin after any event, also after a restart", async ({ app, mockLlm, restart }) => {
  mockLlm(DeskAgent).thenReturn(callTool(PayTool, { cents: 5, card }), replyWith("Paid"));
  const events = await read(app.stream(DeskStart, { text: "pay" }, { thread: "t" }));
  await restart();
  for (const [index, { cursor }] of events.entries()) {
    expect(await read(app.watch("t", { after: cursor }))).toEqual(events.slice(index + 1));
  }
  expect(shown(events)).toEqual({ "desk-agent@2": "Paid" });
});

test("a cancel aborts steps, and withdraws the pause of a dropped run", async ({ app, mockLlm }) => {
  const stream = app.stream(BatchStart, payments(2), { thread: "live", executionContext: never });
  await read(stream, (event) => "step" in event && event.step === "note-action:1");
  await app.cancel("live");
  expect(outline(await read(stream, ({ type }) => type === "run-failed"))).toEqual([
    ...["run-cancelled", "step-aborted note-action:0", "step-aborted note-action:1", "run-failed"],
  ]);

  mockLlm(DeskAgent).thenReturn(callTool(PayTool, { cents: 500, card }));
  await app.execute(DeskStart, { text: "pay" }, { thread: "paused" });
  await app.cancel("paused");
  expect((await read(app.watch("paused"))).slice(-4)).toMatchObject([
    { type: "run-cancelled" },
    { type: "pause-closed", outcome: "withdrawn" },
    { type: "step-aborted" },
    { type: "run-failed", error: { code: "workflow.cancelled" } },
  ]);
});

test("a watch reads on from a failure once the run is retried", async ({ app }) => {
  const options = { thread: "t", executionContext: ({ cents }) => cents === 1 && broke() };
  const { executionId } = await failureOf(app.execute(BatchStart, payments(2), options));
  const failed = (await read(app.watch("t"))).at(-1);
  await app.retry(executionId as string);

  expect(failed).toMatchObject({ type: "run-failed" });
  expect(outline(await read(app.watch("t", { after: failed?.cursor })))).toEqual([
    ...["run-retried", "step-finished note-action:1", "result"],
  ]);
});

test("a run neither waits for its reader nor needs it", async ({ app }) => {
  const gate = deferred();
  const options = { executionContext: () => gate.promise };
  const slow = app.stream(BatchStart, payments(1000), { ...options, thread: "slow" });
  app.stream(BatchStart, payments(1), { thread: "unread", executionContext: broke });
  for await (const event of app.stream(BatchStart, payments(1), { ...options, thread: "left" })) {
    if (event.type === "step-started") break;
  }
  gate.resolve();
  await vi.waitFor(async () => expect((await app.runs.list({ status: "finished" })).items).toHaveLength(2));

  expect((await read(slow)).filter(({ type }) => type === "step-finished")).toHaveLength(1000);
  expect((await read(app.watch("left"))).at(-1)).toMatchObject({ result: { output: [{ text: "0" }] } });
});

test("a reader that is waiting leaves by `return` or by its signal, and leaves no listener", async ({
  app,
}) => {
  void app.execute(BatchStart, payments(1), { thread: "t", executionContext: never });
  const controller = new AbortController();
  const readers = Array.from({ length: 100 }, () => app.watch("t", { signal: controller.signal }));
  for (const reader of readers) await read(reader, ({ type }) => type === "step-started");
  const waiting = readers.map((reader) => reader.next());

  await readers[0].return?.();
  expect(await waiting[0]).toMatchObject({ done: true });
  controller.abort();
  expect((await Promise.all(waiting)).every(({ done }) => done)).toBe(true);
  expect(getEventListeners(controller.signal, "abort")).toEqual([]);
  expect((await app.runs.list()).items).toMatchObject([{ status: "running" }]);
});

test("a watch is for the thread's owner and tenant, and takes only that thread's cursors", async ({
  app,
}) => {
  const [mine] = await read(app.stream(BatchStart, payments(1), { thread: "mine", owner: "o" }));
  await app.execute(BatchStart, payments(1), { thread: "open" });
  const codeOf = async (thread: string, options = {}) =>
    (await failureOf(app.watch(thread, options).next())).code;

  expect(await codeOf("mine")).toBe("run.thread-owner");
  expect(await codeOf("mine", { owner: "other" })).toBe("run.thread-owner");
  expect(await codeOf("mine", { owner: "o", tenant: "other" })).toBe("run.unknown-thread");
  expect(await codeOf("open", { after: mine.cursor })).toBe("run.unknown");
  for (const after of ["", "1.1~%", "zz.1", 7, mine.cursor.replace(/^\w+/, "zz")]) {
    expect(await codeOf("mine", { owner: "o", after })).toBe("option.invalid");
  }
});

test("closing the app ends a watch of a paused run", async ({ app, mockLlm }) => {
  mockLlm(DeskAgent).thenReturn(callTool(PayTool, { cents: 500, card }));
  await app.execute(DeskStart, { text: "pay" }, { thread: "t" });
  const watch = app.watch("t", { after: "now" });
  await watch.next();
  const waiting = failureOf(watch.next());
  await app.close();
  expect(await waiting).toMatchObject({ code: "app.stopping" });
});
