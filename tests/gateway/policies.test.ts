import { getEventListeners } from "node:events";
import { ModelCostError } from "agboss";
import { ModelCost, ModelFailure, RateLimitPolicy, RetryPolicy } from "agboss/models";
import { seconds, usd } from "agboss/units";
import { describe, expect, it } from "vitest";
import { Ask, failing, ledger, main, never, open, spare, SpareProvider, time } from "./stage.js";

// The providers are scripted, and time is manual.

const attempts = () => main.chat.mock.calls.length;
const asked = () => main.chat.mock.calls.map(([{ messages }]) => messages.at(-1).text);

describe("retries", () => {
  it("are two by default, after 1 to 2 s and then 2 to 4 s, and not in step", async () => {
    const times = new Map();
    main.chat.mockImplementation(({ messages }) => {
      const { text } = messages.at(-1);
      times.set(text, [...(times.get(text) ?? []), time.now]);
      return failing()();
    });
    const { ask } = await open();
    const asking = Promise.all(["a", "b", "c", "d"].map((text) => ask(text)));
    await time.advance(6000);

    for (const { cause } of await asking)
      expect(cause.message).toMatch(/failed after 3 attempts: It is down/);
    for (const [first, second, third] of times.values()) {
      expect(Math.floor((second - first) / 1000)).toBe(1);
      expect(Math.floor((third - second) / 2000)).toBe(1);
    }
    expect(new Set([...times.values()].map(([, second]) => second)).size).toBe(4);
  });

  it("wait as long as the provider asks", async () => {
    main.chat.mockImplementationOnce(failing({ retryAfter: seconds(20) }));
    const asking = (await open()).ask();
    await time.advance(19_999);
    expect(attempts()).toBe(1);
    await time.advance(1);
    expect(await asking).toMatchObject({ output: { text: "Main." }, spend: { calls: 1 } });
  });

  it.each([
    ["a wait above the longest", failing({ retryAfter: seconds(21) }), undefined],
    ["exhausted credit", failing({}, "model.no-credit"), undefined],
    ["an error that will not pass", failing({ failure: undefined }), undefined],
    ["RetryPolicy.none()", failing(), RetryPolicy.none()],
    [
      "an unlisted failure",
      failing(),
      RetryPolicy.fixed({ maxAttempts: 9, delay: seconds(1), retryOn: [ModelFailure.Timeout] }),
    ],
  ])("are not made for %s", async (_name, reply, retryPolicy) => {
    main.chat.mockImplementation(reply);
    expect((await (await open({ retryPolicy })).ask()).code).toBe("step.agent");
    expect(attempts()).toBe(1);
  });

  it("end with the run", async () => {
    main.chat.mockImplementation(failing());
    const caller = new AbortController();
    const asking = (await open()).ask("Hello", { signal: caller.signal });
    await time.advance();
    caller.abort();
    expect(await asking).toMatchObject({ code: "workflow.cancelled", spend: { calls: 0 } });
    expect(time.timers.size).toBe(0);
  });
});

describe("the timeout", () => {
  it("is for silence, and ends an attempt that ignores its signal", async () => {
    main.chat.mockImplementation(never);
    const asking = (await open({ timeout: seconds(10), retryPolicy: RetryPolicy.none() })).ask();
    await time.advance(9000);
    const [, call] = main.chat.mock.lastCall;
    call.onText("");
    await time.advance(9000);
    expect(call.signal.aborted).toBe(false);
    await time.advance(1000);

    expect(call.signal.aborted).toBe(true);
    expect(await asking).toMatchObject({
      cause: { code: "model.timeout" },
      spend: { callsWithUnknownCost: 1 },
    });
  });

  it("voids an attempt's text, and takes no more of it", async () => {
    main.chat
      .mockImplementationOnce((_request, { onText }) => (onText("Early"), never()))
      .mockImplementationOnce(async (_request, { onText }) => {
        main.chat.mock.calls[0][1].onText("Late");
        onText("Whole");
        return { text: "Whole" };
      });
    const { app } = await open();
    const seen = [];
    const reading = (async () => {
      for await (const { type, text } of app.stream(Ask, { text: "Hello" })) {
        if (type.startsWith("token")) seen.push(text ?? type);
      }
    })();
    await expect.poll(() => seen).toEqual(["Early"]);
    await time.advance(122_000);
    await reading;
    expect(seen).toEqual(["Early", "tokens-voided", "Whole"]);
  });
});

describe("a rate limit", () => {
  const limited = (options) => open({ rateLimitPolicy: RateLimitPolicy.of(options) });

  it("admits calls in order, and passes over one that is cancelled", async () => {
    const ends = [];
    main.chat.mockImplementation(() => new Promise((resolve) => ends.push(() => resolve({ text: "" }))));
    const { ask } = await limited({ maxConcurrentCalls: 2 });
    const callers = Object.fromEntries([..."abcde"].map((text) => [text, new AbortController()]));
    for (const [text, { signal }] of Object.entries(callers)) void ask(text, { signal });
    await time.advance();
    expect(asked()).toEqual(["a", "b"]);

    callers.c.abort();
    ends[1]();
    await time.advance();
    expect(asked()).toEqual(["a", "b", "d"]);
    callers.a.abort();
    await time.advance();
    expect(asked()).toEqual(["a", "b", "d", "e"]);
  });

  it("is not held by a call that waits to retry, and its queue is no silence", async () => {
    main.chat.mockImplementationOnce(failing()).mockImplementationOnce(never);
    const { ask } = await limited({ maxConcurrentCalls: 1 });
    const first = ask("a");
    void ask("b");
    await time.advance(119_000);
    main.chat.mock.lastCall[1].onText("");
    await time.advance(119_000);
    expect(asked()).toEqual(["a", "b"]);
    await time.advance(1000);
    expect((await first).output).toEqual({ text: "Main." });
  });

  it("counts calls over any sixty seconds", async () => {
    const { ask } = await limited({ perMinute: { calls: 2 } });
    await ask("a");
    await time.advance(30_000);
    for (const text of "bcd") void ask(text);
    for (const [wait, count] of [
      [29_999, 2],
      [1, 3],
      [29_999, 3],
      [1, 4],
    ]) {
      await time.advance(wait);
      expect(attempts()).toBe(count);
    }
    expect(time.timers.size).toBe(0);
  });

  it("counts tokens as reported, and lets an outsize request go alone, in its turn", async () => {
    main.chat.mockReturnValue({ text: "", usage: { inputTokens: 20, outputTokens: 480 } });
    const { ask } = await limited({ perMinute: { tokens: 1000 } });
    await ask("a");
    await ask("b");
    void ask("x".repeat(8000));
    void ask("c");
    await time.advance(59_999);
    expect(attempts()).toBe(2);
    await time.advance(1);
    expect(asked().map((text) => text[0])).toEqual(["a", "b", "x", "c"]);
  });

  it.each([
    { maxConcurrentCalls: 0 },
    { perMinute: { tokens: 1.5 } },
    { perMinute: { call: 1 } },
    { balancing: "weight" },
  ])("cannot be %o", (options) => {
    expect(() => RateLimitPolicy.of(options)).toThrow(/whole number|no option|not supported/);
  });
});

describe("a circuit breaker", () => {
  const guarded = (fallback?, more = {}) =>
    open({
      retryPolicy: RetryPolicy.none(),
      circuitBreakerPolicy: { failureThreshold: 2, window: seconds(60), openFor: seconds(30), fallback },
      ...more,
    });

  it("opens, lets one call try, and closes once that succeeds", async () => {
    main.chat.mockImplementation(failing());
    const { ask } = await guarded();
    const code = async () => (await ask()).cause?.code;
    await ask();
    await time.advance(60_000);
    expect([await code(), await code(), await code()]).toEqual([
      "model.server-error",
      "model.server-error",
      "model.circuit-open",
    ]);
    await time.advance(30_000);
    expect([await code(), await code()]).toEqual(["model.server-error", "model.circuit-open"]);

    await time.advance(30_000);
    main.chat.mockReturnValue({ text: "Back." }).mockImplementationOnce(never);
    const prober = new AbortController();
    const probe = ask("Hello", { signal: prober.signal });
    await time.advance();
    expect(await code()).toBe("model.circuit-open");
    prober.abort();
    await probe;
    await time.advance();
    expect(await code()).toBeUndefined();
    expect(await Promise.all([code(), code()])).toEqual([undefined, undefined]);
  });

  it("counts neither a request's own fault nor a failure that a retry mended", async () => {
    const { ask } = await guarded(undefined, {
      retryPolicy: RetryPolicy.fixed({ maxAttempts: 2, delay: seconds(0) }),
    });
    for (const reply of [
      failing({ failure: undefined }),
      failing({ failure: undefined }),
      failing(),
      failing(),
    ]) {
      main.chat.mockImplementationOnce(reply);
      const asking = ask();
      await time.advance();
      await asking;
    }
    expect((await ask()).output).toEqual({ text: "Main." });
  });

  it.each([
    ["spare/small", "main/one", { provider: "spare-model-provider", model: "spare/small", costUsd: 2 }],
    ["main/small", "main/one", { provider: "main-model-provider", model: "main/small" }],
    [SpareProvider, "main/shared", { provider: "spare-model-provider", model: "main/shared", costUsd: 9 }],
  ])(
    "falls back, in case %#, from the call that opens it, at that model's price",
    async (fallback, model, record) => {
      const usage = { inputTokens: 1e6, outputTokens: 0 };
      main.chat.mockImplementation((request) =>
        request.model === model ? failing()() : { text: "", usage },
      );
      spare.chat.mockReturnValue({ text: "", usage });
      const { ask } = await guarded(fallback, {
        model,
        price: { inputPerMillion: 9, outputPerMillion: 0 },
        spareCost: ModelCost.fromPrices({ "spare/small": { inputPerMillion: 2, outputPerMillion: 0 } }),
      });
      expect((await ask()).code).toBe("step.agent");
      for (const { spend } of [await ask(), await ask()]) {
        expect(spend.trace).toMatchObject([record]);
        expect(spend.totalUsd).toBe(record.costUsd ?? 0);
      }
      expect(main.chat.mock.calls.filter(([request]) => request.model === model)).toHaveLength(2);
    },
  );
});

describe("spend", () => {
  const usage = {
    inputTokens: 1_000_000,
    outputTokens: 100_000,
    cacheReadTokens: 600_000,
    cacheWriteTokens: 300_000,
  };
  const price = { inputPerMillion: 1, outputPerMillion: 10 };
  const cost = ModelCost.fromPrices({
    "main/one": { ...price, cachedInputPerMillion: 0.1, cacheWritePerMillion: 2 },
  });

  it.each([
    [{ cost, price }, { ...usage, costUsd: 7 }, 7],
    [{ cost, price }, usage, 2],
    [{ cost }, usage, 1.76],
    [{ cost, model: "main/other" }, usage, undefined],
    [{ cost }, { inputTokens: 5 }, undefined],
  ])(
    "is the reported cost, the component's price or the provider's: case %#",
    async (settings, reported, costUsd) => {
      main.chat.mockReturnValue({ text: "", usage: reported });
      const { spend } = await (await open(settings)).ask();
      expect(spend.trace).toMatchObject([{ caller: "writer", provider: "main-model-provider", ...reported }]);
      expect(spend).toMatchObject({
        totalUsd: costUsd ?? 0,
        callsWithUnknownCost: costUsd ? 0 : 1,
        cacheWriteTokens: reported.cacheWriteTokens ?? 0,
      });
    },
  );

  it("counts a cut attempt as unknown, in the ledger too, without failing a run under a limit", async () => {
    main.chat
      .mockReturnValue({ text: "", usage })
      .mockImplementationOnce(
        failing({ failure: ModelFailure.NetworkError, usage: { inputTokens: 9, outputTokens: 1 } }),
      );
    const asking = (await open({ price, limit: usd(5) })).ask();
    await time.advance(2000);
    const { status, spend } = await asking;

    expect(status).toBe("finished");
    expect(spend.trace.map(({ costUsd }) => costUsd)).toEqual([undefined, 2]);
    expect(await ledger.findSpent({})).toEqual({ nanoUsd: 2e9, calls: 2, callsWithUnknownCost: 1 });
  });

  it("prices a whole reply that could not be used", async () => {
    main.chat.mockImplementation(failing({ failure: undefined, usage }, "model.truncated"));
    expect((await (await open({ price })).ask()).spend).toMatchObject({ totalUsd: 2, calls: 1 });
  });

  it("fails a run under a limit when the answer has no price", async () => {
    expect(await (await open({ limit: usd(5) })).ask()).toBeInstanceOf(ModelCostError);
  });

  it("counts an aborted call as unknown, at its provider", async () => {
    main.chat.mockImplementation(never);
    const caller = new AbortController();
    const asking = (await open({ price })).ask("Hello", { signal: caller.signal });
    await time.advance();
    caller.abort();
    expect((await asking).spend.trace).toEqual([
      { caller: "writer", category: "agents", model: "main/one", provider: "main-model-provider" },
    ]);
  });
});

it("leaves no listener and no timer after 1,000 runs on one signal", async () => {
  let count = 0;
  main.chat.mockImplementation(() => (++count % 3 === 0 ? failing()() : { text: "Done." }));
  const { ask } = await open({
    rateLimitPolicy: RateLimitPolicy.of({ maxConcurrentCalls: 50, perMinute: { calls: 800 } }),
    retryPolicy: RetryPolicy.fixed({ maxAttempts: 50, delay: seconds(1) }),
  });
  const { signal } = new AbortController();
  const asking = Promise.all(Array.from({ length: 1000 }, () => ask("Hello", { signal })));
  await time.advance(180_000);

  expect(new Set((await asking).map(({ status }) => status))).toEqual(new Set(["finished"]));
  expect(time.timers.size).toBe(0);
  const signals = [signal, ...main.chat.mock.calls.map(([, call]) => call.signal)];
  expect(signals.flatMap((one) => getEventListeners(one, "abort"))).toEqual([]);
});
