import { ChannelOutcome } from "agboss";
import { callTool } from "agboss/testing";
import { describe, expect } from "vitest";
import { deferred, TextFinish } from "../runtime/components.js";
import { asks, calling, desk, DeskApplication, ran, RefundTool } from "./desk.js";
import { codeOf, eventually, onBothStores, testOnSqlite } from "./support.js";

const refund = (count) => callTool(RefundTool, { count });
const LOST = expect.stringMatching(/^(pause\.already-answered|run\.not-paused)$/);
const test = testOnSqlite(DeskApplication);

/** Sends every answer at once, and gives the index of the one that stood. */
async function race(apps, verdicts, pauseId) {
  const codes = await Promise.all(
    verdicts.map((approved, index) => codeOf(apps[index % apps.length].resume("t", { pauseId, approved }))),
  );
  const winner = codes.indexOf("finished");
  expect(codes.toSpliced(winner, 1)).toEqual(verdicts.slice(1).map(() => LOST));
  expect(codes[winner]).toBe("finished");
  return winner;
}

const RACES = [
  ["two approvals", [true, true]],
  ["an approval and a rejection", [true, false]],
  ["a rejection and an approval", [false, true]],
  ["twenty answers", Array.from({ length: 20 }, (_, index) => index % 3 === 0)],
] as const;

for (const [name, verdicts] of RACES) {
  test(`${name} from two apps: one stands`, async ({ app, other, mockLlm }) => {
    const { pause } = await calling({ app, mockLlm }, refund(1));
    const winner = await race([other, app], verdicts, pause.pauseId);
    expect(ran()).toHaveLength(verdicts[winner] ? 1 : 0);
  });
}

describe.each(onBothStores(DeskApplication))("%s", (_store, test) => {
  for (const [name, verdicts] of RACES) {
    test(`${name} in one app: one stands`, async ({ app, mockLlm }) => {
      const { pause } = await calling({ app, mockLlm }, refund(1));
      const winner = await race([app], verdicts, pause.pauseId);
      expect(ran()).toHaveLength(verdicts[winner] ? 1 : 0);
    });
  }

  test("an answer and a cancel at once: the thread is freed, and the tool runs at most once", async ({
    app,
    mockLlm,
  }) => {
    await calling({ app, mockLlm }, refund(1));
    const [code] = await Promise.all([codeOf(app.resume("t", { approved: true })), app.cancel("t")]);
    expect(code).toMatch(/^(finished|workflow\.cancelled|run\.not-paused|pause\.already-answered)$/);
    expect(ran().length).toBeLessThan(2);
    expect(await app.threads.get("t")).toMatchObject({ activeExecutionId: undefined });
  });
});

test("ten pauses answered at once from two apps all count", async ({ app, other, mockLlm }) => {
  const counts = Array.from({ length: 10 }, (_, index) => index + 1);
  const { pauses } = await calling({ app, mockLlm }, counts.map(refund));
  const codes = await Promise.all(
    pauses.map(({ pauseId }, index) =>
      codeOf((index % 2 ? app : other).resume("t", { pauseId, approved: true })),
    ),
  );
  expect(codes).toEqual(counts.map(() => expect.stringMatching(/^(paused|finished)$/)));
  expect(codes).toContain("finished");
  expect(ran()).toEqual(counts.map((count) => ({ count })));
});

for (const where of ["this app", "another"]) {
  test(`a live run takes up an answer from ${where}`, async ({ app, other, mockLlm }) => {
    const check = deferred<boolean>();
    desk.needsApproval.mockReturnValueOnce(true).mockReturnValueOnce(check.promise);
    const run = calling({ app, mockLlm }, [refund(1), refund(2)]);
    await eventually(asks).toHaveLength(1);
    const resumed = (where === "this app" ? app : other).resume("t", { approved: true });
    await eventually(async () => (await app.pauses.list()).items).toEqual([]);
    check.resolve(false);
    expect(await run).toFinishWith(TextFinish);
    expect(await resumed).toEqual(await run);
    expect(ran()).toHaveLength(2);
  });
}

test("`send` may await a resume in another app", async ({ app, other, mockLlm }) => {
  const resumed = deferred();
  desk.send.mockImplementation(async ({ thread, pauseId }) => {
    resumed.resolve(await other.resume(thread, { pauseId, approved: true }));
    return ChannelOutcome.awaitReply();
  });
  expect(await calling({ app, mockLlm }, refund(1))).toFinishWith(TextFinish);
  expect(await resumed.promise).toFinishWith(TextFinish);
  expect(ran()).toHaveLength(1);
});

for (const [name, then] of [
  ["fails", () => Promise.reject(new Error("Timed out"))],
  ["rejects the call", () => ChannelOutcome.decided({ approved: false })],
  ["waits", () => ChannelOutcome.awaitReply()],
] as const) {
  test(`an accepted answer stands when the channel then ${name}`, async ({ app, other, mockLlm }) => {
    let resumed;
    desk.send.mockImplementation(async ({ thread, pauseId }) => {
      resumed = other.resume(thread, { pauseId, approved: true });
      await eventually(async () => (await other.pauses.list()).items).toEqual([]);
      return then();
    });
    expect(await calling({ app, mockLlm }, refund(1))).toFinishWith(TextFinish);
    expect(await resumed).toFinishWith(TextFinish);
    expect(ran()).toHaveLength(1);
  });
}
