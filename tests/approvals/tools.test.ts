import { ChannelOutcome } from "agboss";
import { callTool, replyWith } from "agboss/testing";
import { hours, minutes } from "agboss/units";
import { describe, expect, onTestFinished, vi } from "vitest";
import { embeddedOnly, passUnseen, recovered } from "../engines/engine.js";
import { deferred, failureOf, never, TextFinish } from "../runtime/components.js";
import {
  AllowedTool,
  AskPause,
  asks,
  calling,
  DeniedTool,
  desk,
  DeskAgent,
  DeskApplication,
  ran,
  RefundTool,
  SayTool,
  UrgentTool,
} from "./desk.js";
import { codeOf, eventually, onBothStores, toolResults } from "./support.js";

const refund = (count) => callTool(RefundTool, { count });
const urgent = callTool(UrgentTool, { count: 1 });
const YES = { approved: true };

describe.each(onBothStores(DeskApplication))("%s", (_store, test) => {
  test("a call waits for its approval, across restarts", async ({ app, mockLlm, restart }) => {
    const { pause, executionId } = await calling({ app, mockLlm }, refund(5), { owner: "ann" });
    expect(pause).toMatchObject({
      kind: "approval",
      agent: "desk-agent",
      tool: "refund-tool",
      args: { count: 5 },
    });
    expect(asks()).toMatchObject([
      {
        pauseId: pause.pauseId,
        thread: "t",
        tenantId: "default",
        owner: "ann",
        executionId,
        value: { summary: 'refund-tool {"count":5}' },
      },
    ]);
    await restart();
    expect(await app.recover()).toEqual([]);
    await restart();
    expect(ran()).toEqual([]);

    const result = await app.resume("t", YES, { owner: "ann" });
    expect(result).toMatchObject({ executionId, status: "finished", pauses: [], spend: { calls: 2 } });
    expect(ran()).toEqual([{ count: 5 }]);
    expect(desk.run.mock.calls[0][1].callId).toBe(asks()[0].value.callId);
    expect(desk.needsApproval).toHaveBeenCalledOnce();
    expect(desk.send).toHaveBeenCalledOnce();
  });

  test("of two calls, the second is rejected and then the first approved", async ({
    app,
    mockLlm,
    restart,
  }) => {
    const first = (await calling({ app, mockLlm }, [refund(1), refund(2), refund(0)])).pauses;
    expect(first.map(({ args }) => args)).toEqual([{ count: 1 }, { count: 2 }]);
    expect(await codeOf(app.resume("t", YES))).toBe("pause.ambiguous");

    const { pauses } = await app.resume("t", {
      pauseId: first[1].pauseId,
      approved: false,
      reason: "Too much",
    });
    expect(pauses).toEqual([first[0]]);
    expect(ran()).toEqual([]);
    await restart();
    expect(await codeOf(app.resume("t", { pauseId: first[1].pauseId, ...YES }))).toBe(
      "pause.already-answered",
    );
    await app.resume("t", { pauseId: first[0].pauseId, ...YES });
    expect(ran()).toEqual([{ count: 1 }, { count: 0 }]);
    expect(toolResults(mockLlm(DeskAgent))).toEqual([
      '{"count":1}',
      "Tool error: the call was rejected by the user: Too much",
      '{"count":1}',
    ]);
    expect(desk.needsApproval).toHaveBeenCalledTimes(3);
  });

  test("an old answer does not approve the next turn's call", async ({ app, mockLlm }) => {
    const { pause } = await calling({ app, mockLlm }, refund(1));
    mockLlm(DeskAgent).thenReturn(refund(1));
    const answer = { pauseId: pause.pauseId, ...YES };
    expect(await app.resume("t", answer)).toHavePausedAt(RefundTool);
    expect(await codeOf(app.resume("t", answer))).toBe("pause.already-answered");
    expect(ran()).toHaveLength(1);
  });

  test("only a plain `false` from needsApproval lets a call through", async ({ app, mockLlm }) => {
    desk.needsApproval
      .mockResolvedValueOnce(false)
      .mockReturnValueOnce(undefined)
      .mockRejectedValueOnce(new Error("No rates"));
    const { pauses } = await calling({ app, mockLlm }, [refund(1), refund(2), refund(3), refund(-1)]);
    expect(pauses.map(({ args }) => args)).toEqual([{ count: 2 }]);
    await app.resume("t", { approved: false });
    expect(ran()).toEqual([{ count: 1 }]);
    expect(toolResults(mockLlm(DeskAgent)).slice(2)).toEqual([
      expect.stringContaining("its check for approval failed: No rates"),
      expect.stringContaining("invalid input: count"),
    ]);
  });

  test("the automatic channels never pause", async ({ app, mockLlm }) => {
    const calls = [callTool(AllowedTool, { count: 1 }), callTool(DeniedTool, { count: 2 })];
    expect(await calling({ app, mockLlm }, calls)).toFinishWith(TextFinish);
    expect(ran()).toEqual([{ count: 1 }]);
    expect(toolResults(mockLlm(DeskAgent))[1]).toBe(
      "Tool error: the call was rejected by auto-reject-channel",
    );
    expect((await app.pauses.list()).items).toEqual([]);
  });

  test("the terminal channel prints one harmless line", async ({ app, mockLlm }) => {
    const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => write.mockRestore());
    expect(await calling({ app, mockLlm }, callTool(SayTool, { text: "a\n\x9b2J\u202e" }))).toHavePausedAt(
      SayTool,
    );
    expect(write).toHaveBeenCalledWith(
      'desk-agent asks for approval: say-tool {"text":"a\\n\\u009b2J\\u202e"}\n',
    );
  });

  test("an answer that is refused leaves the pause open", async ({ app, mockLlm }) => {
    await calling({ app, mockLlm }, refund(5));
    const cyclic = { count: 1, self: {} };
    cyclic.self = cyclic;
    for (const [answer, code] of [
      [undefined, "option.invalid"],
      [{}, "option.invalid"],
      [{ approved: true, reply: "yes" }, "option.invalid"],
      [{ reply: 1 }, "option.invalid"],
      [{ approved: "false" }, "dto.invalid"],
      [{ approved: null }, "dto.invalid"],
      [{ reason: "Fine" }, "dto.invalid"],
      [{ approved: true, overrideArguments: { count: -1 } }, "dto.invalid"],
      [{ approved: true, overrideArguments: { count: 1, more: 1 } }, "dto.invalid"],
      [{ approved: true, overrideArguments: cyclic }, "dto.invalid"],
      [{ approved: true, overrideArguments: [] }, "dto.invalid"],
      [{ approved: false, overrideArguments: { count: 1 } }, "dto.invalid"],
      [{ answer: { count: 1 } }, "pause.wrong-answer"],
      [{ reply: "yes" }, "pause.no-reply-interpreter"],
      [{ pauseId: "other", approved: true }, "pause.unknown"],
    ]) {
      expect(await codeOf(app.resume("t", answer)), Object.keys(answer ?? {}).join()).toBe(code);
    }
    expect(await codeOf(app.resume("t", YES, { signal: AbortSignal.abort() }))).toBe("workflow.cancelled");
    expect(await codeOf(app.resume("u", YES))).toBe("run.unknown-thread");
    expect(ran()).toEqual([]);
    expect(await app.resume("t", { ...YES, reason: undefined, reply: undefined })).toFinishWith(TextFinish);
    expect(await codeOf(app.resume("t", YES))).toBe("run.not-paused");
  });

  describe("a channel", () => {
    for (const [name, send, reason] of [
      ["throws", () => Promise.reject(new Error("No mail")), "No mail"],
      ["returns nothing", () => undefined, "must return ChannelOutcome"],
      ["decides nonsense", () => ChannelOutcome.decided({ approved: "yes" }), "approved"],
    ] as const) {
      test(`that ${name} fails the agent, and a retry asks again`, async ({ app, mockLlm }) => {
        desk.send.mockImplementationOnce(send);
        const error = await failureOf(calling({ app, mockLlm }, refund(1)));
        expect(error).toMatchObject({ code: "step.agent", message: expect.stringContaining(reason) });
        expect((await app.pauses.list()).items).toEqual([]);
        expect(await app.retry(error.executionId)).toHavePausedAt(RefundTool);
        expect(await app.resume("t", { pauseId: asks()[1].pauseId, ...YES })).toFinishWith(TextFinish);
        expect(ran()).toHaveLength(1);
      });
    }

    test("may await `resume` inside `send`", async ({ app, mockLlm }) => {
      const resumed = deferred();
      desk.send.mockImplementation(async ({ thread, pauseId }) => {
        resumed.resolve(await app.resume(thread, { pauseId, ...YES }));
        return ChannelOutcome.decided({ approved: false });
      });
      expect(await calling({ app, mockLlm }, refund(1))).toFinishWith(TextFinish);
      expect(await resumed.promise).toFinishWith(TextFinish);
      expect(ran()).toHaveLength(1);
    });

    test("that was cut off sends again, under the same id", async ({ app, mockLlm, restart }) => {
      desk.send.mockImplementationOnce(never);
      void calling({ app, mockLlm }, refund(1));
      await eventually(asks).toHaveLength(1);
      await restart();
      expect(await recovered(app)).toMatchObject([{ status: "paused" }]);
      expect(asks()[1]).toEqual(asks()[0]);
    });

    test(
      "that was cut off does not send what has been answered",
      embeddedOnly("On Temporal, the next worker sends before the answer comes."),
      async ({ app, mockLlm, restart }) => {
        desk.send.mockImplementationOnce(never);
        void calling({ app, mockLlm }, refund(1));
        await eventually(asks).toHaveLength(1);
        await restart();
        expect(await app.resume("t", YES)).toFinishWith(TextFinish);
        expect(asks()).toHaveLength(1);
      },
    );

    test("that hangs does not hold up an expiry", async ({ app, mockLlm, clock }) => {
      desk.send.mockImplementation(never);
      const run = calling({ app, mockLlm }, urgent);
      await eventually(asks).toHaveLength(1);
      await clock.advance(hours(1));
      expect(await run).toFinishWith(TextFinish);
      expect(ran()).toEqual([]);
    });
  });

  test("an accepted approval outlives its process", async ({ app, mockLlm, restart }) => {
    await calling({ app, mockLlm }, refund(1));
    desk.run.mockImplementationOnce(never);
    void app.resume("t", YES);
    await eventually(ran).toHaveLength(1);
    await restart();
    expect(await recovered(app)).toMatchObject([{ status: "finished" }]);
    const [first, second] = desk.run.mock.calls.map(([, ctx]) => ctx.idempotencyKey);
    expect(second).toBe(first);
    expect(asks()).toHaveLength(1);
  });

  describe("expiry", () => {
    test("lets an answer in until the deadline", async ({ app, mockLlm, clock }) => {
      expect((await calling({ app, mockLlm }, urgent)).pause.expiresAt).toBe("2030-01-01T01:00:00.000Z");
      await clock.advance(minutes(59));
      await app.resume("t", YES);
      expect(ran()).toHaveLength(1);
    });

    test("refuses a late answer, and tells the model", async ({ app, mockLlm, clock }) => {
      await calling({ app, mockLlm }, urgent);
      await passUnseen(clock, hours(1));
      expect((await app.pauses.list()).items).toEqual([]);
      expect(await failureOf(app.resume("t", YES))).toMatchObject({
        code: "pause.expired",
        result: { status: "finished" },
      });
      expect(toolResults(mockLlm(DeskAgent))).toEqual(["Tool error: the call was not approved in time"]);
      expect(ran()).toEqual([]);
    });

    test("of one pause leaves another to be answered", async ({ app, mockLlm, clock }) => {
      await calling({ app, mockLlm }, [urgent, refund(2)]);
      await passUnseen(clock, hours(1));
      // An answer without an id may have been meant for the one that expired.
      expect(await codeOf(app.resume("t", YES))).toBe("pause.ambiguous");
      const [{ pauseId }] = (await app.pauses.list()).items;
      expect(await app.resume("t", { pauseId, ...YES })).toFinishWith(TextFinish);
      expect(ran()).toEqual([{ count: 2 }]);
    });
  });

  test("an agent asks a question, and reads the answer or its absence", async ({ app, mockLlm, clock }) => {
    const question = callTool(AskPause, { question: "Which?" });
    const { pause } = await calling({ app, mockLlm }, question);
    expect(pause).toMatchObject({
      kind: "question",
      agent: "desk-agent",
      tool: "ask-pause",
      args: { question: "Which?" },
    });
    expect(await codeOf(app.resume("t", YES))).toBe("pause.wrong-answer");
    expect(await codeOf(app.resume("t", { answer: { replyWith: 1 } }))).toBe("dto.invalid");
    mockLlm(DeskAgent).thenReturn(question, question, replyWith("Never mind"));
    await app.resume("t", { answer: { replyWith: "Red" } });
    await app.resume("t", { reply: "Blue" });
    await passUnseen(clock, hours(2));
    expect(await app.recover()).toMatchObject([{ output: { text: "Never mind" } }]);
    expect(toolResults(mockLlm(DeskAgent))).toEqual([
      '{"replyWith":"Red"}',
      '{"replyWith":"Blue"}',
      "Tool error: no answer came in time",
    ]);
  });
});
