import { setImmediate } from "node:timers/promises";
import { BudgetExceededError, SpendOutsideStepError } from "agboss";
import { ModelCallError, ModelFailure } from "agboss/models";
import { testTool } from "agboss/testing";
import { usd } from "agboss/units";
import { describe, expect, it, vi } from "vitest";
import {
  Ask,
  chat,
  Fan,
  given,
  held,
  Nest,
  open,
  Pay,
  REPLY,
  Search,
  tenantMaxSpend,
  time,
  Unbudgeted,
  Wait,
} from "./stage.js";

const calling = (name: string) => ({
  ...REPLY,
  text: "",
  calls: [{ id: "1", name, arguments: '{"text":"a"}' }],
});
const never = () => new Promise(() => undefined);
const standing = async () =>
  (await held.ledger.reserve([{ fromDay: "2030-01-01", toDay: "2030-12-31", maxNanoUsd: 0 }])).standings[0];

/** Answers every item a turn of the event loop later, and counts the most calls in flight. */
function answerItems() {
  const flight = { now: 0, most: 0 };
  chat.mockImplementation(async ({ tools }) => {
    flight.most = Math.max(flight.most, ++flight.now);
    await setImmediate();
    flight.now--;
    return calling(tools[0].name);
  });
  return flight;
}

describe("50 parallel branches", () => {
  it.each([
    [{ perRun: 10 }, "fan-workflow", "execution"],
    [{ run: 10 }, "run-budget", "execution"],
    [{ acme: 10 }, "daily-budget", "tenant"],
    [{ week: 10 }, "weekly-budget", "application"],
  ])("spend all that they safely can of %o, and no more", async (limits, budget, scope) => {
    const flight = answerItems();
    const error = await (await open(limits, "perRun" in limits ? Unbudgeted : undefined)).ask(Fan);
    expect(error).toBeInstanceOf(BudgetExceededError);
    expect(error).toMatchObject({ budget, scope, maxSpend: usd(10), spent: usd(9.5) });
    expect(error.spend).toMatchObject({ totalUsd: 9.5, calls: 19, callsWithUnknownCost: 0 });
    expect(flight.most).toBe(10);
    expect(await held.ledger.findSpent({})).toMatchObject({ nanoUsd: 9.5e9, calls: 19 });
  });

  it.each([{ run: 25.5 }, { acme: 25.5 }])("wait, in order, and all finish within %o", async (limits) => {
    answerItems();
    expect(await (await open(limits)).ask(Fan)).toMatchObject({
      status: "finished",
      spend: { totalUsd: 25 },
    });
    const items = chat.mock.calls.map(([{ messages }]) =>
      Number(/Item (\d+)/.exec(messages.at(-1).text)?.[1]),
    );
    expect(items).toEqual([...Array(50).keys()]);
    expect(await standing()).toEqual({ spentNanoUsd: 25e9, heldNanoUsd: 0 });
  });

  it("cost their reservations if they are cancelled in flight, and nothing while they wait", async () => {
    chat.mockImplementation(never);
    const { app, ask } = await open({ run: 5, acme: 3 });
    const asking = ask(Fan, { thread: "t" });
    await vi.waitFor(() => expect(chat).toHaveBeenCalledTimes(3), { timeout: 60_000 });
    await app.cancel("t", { tenant: "acme" });
    expect((await asking).spend).toMatchObject({ calls: 3, callsWithUnknownCost: 3 });
    await expect.poll(standing, { timeout: 60_000 }).toEqual({ spentNanoUsd: 3e9, heldNanoUsd: 0 });
  });

  it("reserve nothing in the ledger of an app without budgets", async () => {
    answerItems();
    const { ask } = await open({ perRun: 100 }, Unbudgeted);
    const reserve = vi.spyOn(held.ledger, "reserve");
    expect((await ask(Fan)).status).toBe("finished");
    expect(reserve).not.toHaveBeenCalled();
  });
});

describe("a call whose worst case is more than is left", () => {
  it("is refused if `maxTokens` was set", async () => {
    expect((await (await open({ acme: 0.9 })).ask()).message).toBe(
      '"daily-budget" has spent $0 of its $0.9, so "writer-agent" cannot call a model that may cost $1. Lower its `maxTokens`, or raise the limit.',
    );
    expect(chat).not.toHaveBeenCalled();
  });

  it("otherwise runs alone, so that one call at most passes the limit", async () => {
    const { ask } = await open({ acme: 1.2, inner: 1, maxTokens: undefined });
    const ends = await Promise.all(Array.from({ length: 6 }, () => ask()));
    expect(ends.map(({ code }) => code)).toEqual([...Array(3), ...Array(3).fill("limit.budget")]);
    expect(await standing()).toEqual({ spentNanoUsd: 1.5e9, heldNanoUsd: 0 });
  });
});

describe("a call of unknown cost", () => {
  const failing = (usage?: object) =>
    new ModelCallError("model.network", "Cut.", { failure: ModelFailure.NetworkError, usage });

  it.each([{ inner: 1.5 }, { acme: 1.5 }])(
    "counts at its reservation against its retry: %o",
    async (limits) => {
      chat.mockRejectedValueOnce(failing({}));
      const { app, ask } = await open(limits);
      const error = await ask();
      expect(error).toMatchObject({ code: "limit.budget", spent: usd(1) });
      await expect(app.retry(error.executionId, { tenant: "acme" })).rejects.toMatchObject({ spent: usd(1) });
    },
  );

  it("is free if it was never billed", async () => {
    chat.mockRejectedValueOnce(failing());
    expect((await (await open({ inner: 1, acme: 1 })).ask()).status).toBe("finished");
    expect(await standing()).toEqual({ spentNanoUsd: 0.5e9, heldNanoUsd: 0 });
  });

  it("fails the run if it answered", async () => {
    expect((await (await open({ model: "unpriced" })).ask()).code).toBe("model.no-price");
  });
});

describe("admission", () => {
  it("refuses only the exhausted tenant, and leaves no thread", async () => {
    const { app, ask } = await open({ acme: 0 });
    expect(await ask(Ask, { thread: "t" })).toMatchObject({ budget: "daily-budget", key: "acme" });
    expect((await app.threads.list({ tenant: "acme" })).items).toEqual([]);
    expect((await ask(Ask, { tenant: "globex" })).status).toBe("finished");
  });

  it.each([
    ["acme", "2030-01-30T00:00:00Z", "2030-01-30T23:59:59Z", "2030-01-31T00:00:00Z"],
    ["week", "2030-01-28T00:00:00Z", "2030-02-03T23:59:59Z", "2030-02-04T00:00:00Z"],
    ["month", "2030-12-01T00:00:00Z", "2030-12-31T23:59:59Z", "2031-01-01T00:00:00Z"],
  ])("counts the limit of %s from %s to %s", async (limit, ...times) => {
    const { ask } = await open({ [limit]: 0.5, maxTokens: 50 });
    const codes = [];
    for (time.now of times) codes.push((await ask()).code);
    expect(codes).toEqual([undefined, "limit.budget", undefined]);
  });

  it("reads `maxSpend` once for a run, and anew for a retry", async () => {
    const { app, ask } = await open({ acme: 2.5 });
    chat.mockImplementationOnce(() => ((given.acme = 10), calling("search")));
    const error = await ask();
    expect(error).toMatchObject({ maxSpend: usd(2.5), spent: usd(2.5) });
    expect((await app.retry(error.executionId, { tenant: "acme" })).spend.totalUsd).toBe(3);
    expect(tenantMaxSpend.mock.calls).toEqual([["acme"], ["acme"]]);
  });

  it("keeps the amount across a pause", async () => {
    const { app, ask } = await open({ run: 0.25 });
    const { thread } = await ask(Wait);
    given.run = 10;
    await expect(app.resume(thread, { answer: { text: "Go" } }, { tenant: "acme" })).rejects.toMatchObject({
      budget: "run-budget",
      maxSpend: usd(0.25),
    });
  });

  it("names a budget that gives no amount", async () => {
    tenantMaxSpend.mockReturnValue(5);
    expect(await (await open()).ask()).toMatchObject({
      code: "budget.max-spend-failed",
      message: "DailyBudget.maxSpend failed: it must return an amount such as usd(0.05).",
    });
  });
});

it("holds a nested workflow to its own budget, whose refusal a handler takes", async () => {
  expect(await (await open({ inner: 0 })).ask(Nest)).toMatchObject({ output: { text: "Summed." } });
});

it("gives a workflow's own budget the place of the default", async () => {
  expect((await (await open({ run: 0 })).ask()).status).toBe("finished");
});

describe("SpendRecorder", () => {
  it("bills a tool, once, in the spend and the ledger", async () => {
    chat.mockResolvedValueOnce(calling("search"));
    const { spend } = await (await open()).ask();
    expect(spend).toMatchObject({ byCaller: { "tool:search": 2 }, byCategory: { tools: 2 }, totalUsd: 3 });
    expect(await held.ledger.findSpent({})).toMatchObject({ nanoUsd: 3e9, calls: 3 });
  });

  it("exhausts a budget from an action, whose undo still calls its model", async () => {
    const error = await (await open({ run: 3, acme: 3 })).ask(Pay);
    expect(error.code).toBe("limit.budget");
    expect(error.spend.byCaller).toEqual({ "action:pay-action": 3, "apology-agent": 0.5 });
  });

  it("throws outside a step", async () => {
    await open();
    expect(() => held.recorder.record({ service: "a", cost: usd(1) })).toThrow(SpendOutsideStepError);
  });

  it("is there for a tool on its own", async () => {
    expect(await (await testTool(Search)).run({ text: "a" })).toEqual({ text: "Found." });
  });
});
