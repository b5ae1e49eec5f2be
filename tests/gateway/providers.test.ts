import { inspect } from "node:util";
import { Application, InjectionToken, provide } from "agboss";
import {
  CacheRetention,
  type ChatRequest,
  ModelCallError,
  ModelCost,
  ModelProvider,
  OpenRouterModelProvider,
  PromptCaching,
  Reasoning,
  RetryPolicy,
} from "agboss/models";
import { replyWith, testWith } from "agboss/testing";
import { seconds } from "agboss/units";
import { describe, expect, it } from "vitest";
import {
  Ask,
  failing,
  main,
  MainProvider,
  never,
  open,
  SpareProvider,
  time,
  Writer,
  Writing,
} from "./stage.js";

// The providers here are scripted.

export const GREETING = new InjectionToken<string>("GREETING");

@ModelProvider({ name: "echo-model-provider", serves: ["echo"], deps: [GREETING] })
export class EchoProvider {
  constructor(private readonly greeting: string) {}

  chat({ messages }: ChatRequest) {
    return { text: `${this.greeting} ${messages.at(-1)?.text}` };
  }
}

@ModelProvider({ name: "main-model-provider", serves: ["main/*"] })
export class QuietProvider extends MainProvider {
  chat = () => ({ text: "Quiet." });
}

@Application({ name: "desk", version: "1", workflows: [Writing], providers: [MainProvider] })
export class Desk {}

const KEY = 'sk/hush+"hush"';
const keyed = { apiKey: "MAIN_KEY", processEnv: { MAIN_KEY: KEY } };
const sent = () => main.chat.mock.lastCall[0];

describe("a provider of one's own", () => {
  it("needs only `chat`, takes dependencies, and has its text streamed", async () => {
    const { app } = await open({ model: "echo", providers: [EchoProvider, provide(GREETING, "Hi,")] });
    const events = [];
    for await (const event of app.stream(Ask, { text: "Ada" })) events.push(event);
    expect(events.filter(({ type }) => type === "token")).toMatchObject([{ text: "Hi, Ada" }]);
    expect(events.at(-1).result.output).toEqual({ text: "Hi, Ada" });
  });

  it("may be the application's, createApp's, or a subclass that replaces the application's", async () => {
    const answer = async (settings) => (await (await open({ root: Desk, ...settings })).ask()).output.text;
    expect(await answer({ providers: [] })).toBe("Main.");
    expect(await answer({ providers: [SpareProvider], model: "spare/one" })).toBe("Spare.");
    expect(await answer({ providers: [QuietProvider] })).toBe("Quiet.");
  });

  it("is given its key and its address, with the variable's before `baseUrl`", async () => {
    const settings = { apiKey: "mainKey", baseUrl: "http://localhost:1", baseUrlField: "MAIN_URL" };
    await (await open({ ...settings, processEnv: { mainKey: "k", MAIN_URL: " " } })).ask();
    await (await open({ ...settings, processEnv: { mainKey: "k", MAIN_URL: "http://localhost:2" } })).ask();
    expect(main.chat.mock.calls.map(([, call]) => call)).toMatchObject([
      { provider: "main-model-provider", apiKey: "k", baseUrl: "http://localhost:1", timeout: seconds(120) },
      { baseUrl: "http://localhost:2" },
    ]);
  });

  it("is not called without the key that it names", async () => {
    const error = await (await open({ apiKey: "MAIN_KEY" })).ask();
    expect(error.cause).toMatchObject({
      code: "model.not-configured",
      message: expect.stringContaining("Set MAIN_KEY"),
    });
    expect(error.spend.calls).toBe(0);
    expect(main.chat).not.toHaveBeenCalled();
  });

  it("is closed with the app, whose calls in flight are aborted", async () => {
    const { app, ask } = await open(keyed);
    main.chat.mockImplementation(never);
    main.close.mockRejectedValue(new Error(`stuck on ${KEY}`));
    const asking = ask();
    await time.advance();
    const closing = app.close({ timeout: seconds(0) }).catch((error) => error);
    await time.advance();
    expect((await closing).message).toBe("MainProvider.close failed: stuck on [hidden]");
    expect(await asking).toBeInstanceOf(Error);
    expect(main.chat.mock.lastCall[1].signal.aborted).toBe(true);
    expect(time.timers.size).toBe(0);
  });

  testWith(Desk)("is never reached under testWith", async ({ app, mockLlm }) => {
    mockLlm(Writer).thenReturn(replyWith("Scripted."));
    expect((await app.execute(Ask, { text: "Hello" })).output).toEqual({ text: "Scripted." });
    expect(main.chat).not.toHaveBeenCalled();
    expect(main.capabilities).not.toHaveBeenCalled();
  });
});

describe("startup", () => {
  const breaker = (fallback) => ({ failureThreshold: 1, window: seconds(1), openFor: seconds(1), fallback });

  it.each([
    [{ model: "other/one" }, "model.unserved", /"other\/one": MainProvider serves main\/\*.*Writer names/],
    [{ model: "domain/one" }, "model.unserved", /domain/],
    [{ processEnv: { AGBOSS_MODEL: "other" } }, "model.unserved", /AGBOSS_MODEL names/],
    [{ model: "typesafe/jev-1.13", providers: [] }, "model.unserved", /An agent needs chat/],
    [{ model: "main/shared" }, "model.ambiguous-provider", /MainProvider and SpareProvider/],
    [{ providers: [MainProvider, OpenRouterModelProvider] }, "model.ambiguous-provider", /OpenRouter/],
    [{ providers: [MainProvider, QuietProvider] }, "model.duplicate-provider", /both named/],
    [{ circuitBreakerPolicy: breaker("none") }, "model.invalid-fallback", /No provider serves "none"/],
    [{ circuitBreakerPolicy: breaker(EchoProvider) }, "model.invalid-fallback", /not in `providers`/],
    [{ circuitBreakerPolicy: breaker(SpareProvider) }, "model.invalid-fallback", /cannot take "main\/one"/],
    [
      { circuitBreakerPolicy: breaker("spare/a"), spareBreaker: breaker("main/a") },
      "model.invalid-fallback",
      /circle/,
    ],
    [
      { circuitBreakerPolicy: breaker(SpareProvider), spareBreaker: breaker(MainProvider) },
      "model.invalid-fallback",
      /circle/,
    ],
    [{ circuitBreakerPolicy: breaker(Writer) }, "setting.invalid", /fallback/],
    [{ circuitBreakerPolicy: { failureThreshold: 1 } }, "setting.invalid", /window/],
    [{ apiKey: "sk-hush" }, "setting.invalid", /^`apiKey` of MainProvider(?!.*hush)/],
    [{ apiKey: "gsk_hush0aB1cD2eF3gH4iJ5kL6" }, "setting.invalid", /^`apiKey`(?!.*hush)/],
    [{ baseUrlField: "http://me:hush@localhost" }, "setting.invalid", /^`baseUrlField`(?!.*hush)/],
    [{ baseUrl: "hush:1" }, "setting.invalid", /^`baseUrl`(?!.*hush)/],
    [{ timeout: 30 }, "setting.invalid", /timeout/],
    [{ cost: ModelCost.fromPrices({ a: { inputPerMillion: 1 } }) }, "setting.invalid", /cost\["a"\]/],
    [
      { retryPolicy: RetryPolicy.fixed({ maxAttempts: 2, delay: seconds(1), retryOn: [Error] }) },
      "setting.invalid",
      /ModelFailure/,
    ],
    [{ cache: "yes" }, "setting.invalid", /cache/],
  ])("refuses case %#", async (settings, code, words) => {
    await expect(open(settings)).rejects.toMatchObject({ code, message: expect.stringMatching(words) });
  });
});

describe("settings", () => {
  it("are the component's, else the workflow's, else the provider's", async () => {
    const hour = PromptCaching.whereSupported({ retention: CacheRetention.OneHour });
    const provider = { providerReasoning: Reasoning.on(), promptCaching: hour };
    const workflow = { ...provider, defaults: { reasoning: Reasoning.off(), cache: false } };
    for (const [settings, reasoning, promptCaching] of [
      [provider, Reasoning.on(), hour],
      [workflow, Reasoning.off(), PromptCaching.off()],
      [
        { ...workflow, reasoning: Reasoning.modelDecides(), cache: true },
        Reasoning.modelDecides(),
        PromptCaching.whereSupported(),
      ],
    ]) {
      await (await open(settings)).ask();
      expect([sent().reasoning, sent().promptCaching]).toEqual([reasoning, promptCaching]);
    }
  });
});

describe("capabilities", () => {
  it("are asked once, at the first call", async () => {
    const { ask } = await open();
    expect(main.capabilities).not.toHaveBeenCalled();
    await Promise.all([ask(), ask()]);
    await ask();
    expect(main.capabilities).toHaveBeenCalledTimes(1);
    expect(main.chat).toHaveBeenCalledTimes(3);
  });

  it.each([
    [undefined, {}, "model.unknown-model"],
    [{ temperature: false }, { temperature: 0 }, "model.unsupported-setting"],
    [{ reasoning: false }, { providerReasoning: Reasoning.on() }, "model.unsupported-setting"],
  ])("of %o refuse %o, at no cost", async (capabilities, settings, code) => {
    main.capabilities.mockReturnValue(capabilities);
    expect(await (await open(settings)).ask()).toMatchObject({ cause: { code }, spend: { calls: 0 } });
    expect(main.chat).not.toHaveBeenCalled();
  });

  it("leave out what a model honours by being told nothing", async () => {
    main.capabilities.mockReturnValue({ reasoning: false, promptCaching: false, toolCalling: false });
    await (await open({ reasoning: Reasoning.off(), cache: true })).ask();
    expect(sent()).toMatchObject({ reasoning: undefined, promptCaching: undefined });
  });

  it("are asked again after a failure or a silence", async () => {
    main.capabilities.mockImplementationOnce(failing()).mockImplementationOnce(never);
    const asking = (await open()).ask();
    await time.advance(130_000);
    expect(await asking).toMatchObject({ output: { text: "Main." }, spend: { calls: 1 } });
    expect(main.capabilities).toHaveBeenCalledTimes(3);
  });
});

describe("a provider's mistake names it and the model", () => {
  const named = /"main\/one" \(provider "main-model-provider"\)/;
  const circular = {};
  Object.assign(circular, { circular });

  it.each([
    [undefined, /undefined in place of/],
    ["Hello", /string in place of/],
    [{ content: "Hello" }, /neither `text` nor `calls`/],
    [{ text: 1 }, /`text`/],
    [{ calls: {} }, /`calls`/],
    [{ calls: [{ id: "1", name: "a", arguments: {} }] }, /`arguments`/],
    [{ text: "", opaque: circular }, /`opaque`/],
    [{ text: "", usage: { costUsd: -1 } }, /`usage`/],
    [{ text: "", usage: { inputTokens: "9" } }, /`usage`/],
  ])("when it returns case %#", async (reply, words) => {
    main.chat.mockReturnValue(reply);
    const error = await (await open()).ask();
    expect(error).toMatchObject({
      cause: { code: "model.invalid-response" },
      spend: { callsWithUnknownCost: 1 },
    });
    expect(error.message).toMatch(named);
    expect(error.message).toMatch(words);
  });

  it.each([
    new Error(`bad key ${KEY}`),
    new Error(`${"x".repeat(995)}${KEY}`),
    new Error(`at ?key=${encodeURIComponent(KEY)}`),
    Object.assign(new Error("401"), { request: { headers: { authorization: KEY } } }),
    new ModelCallError("model.auth", `bad key ${KEY}`),
    new ModelCallError("model.auth", "bad key", { cause: new Error(KEY) }),
    { key: KEY },
    KEY,
    null,
  ])("and not the key, when it throws case %#", async (thrown) => {
    main.chat.mockImplementation(() => {
      throw thrown;
    });
    const { app, ask } = await open(keyed);
    const error = await ask();
    expect(error.cause.code).toBe(thrown instanceof ModelCallError ? "model.auth" : "model.provider-failed");
    expect(error.message).toMatch(named);
    expect(inspect([error, await app.runs.get(error.executionId)], { depth: null })).not.toMatch(/hush|sk\//);
    expect(main.chat).toHaveBeenCalledTimes(1);
  });

  it("and keeps a cause that holds no secret", async () => {
    const thrown = new RangeError("too big");
    main.chat.mockRejectedValue(thrown);
    expect((await (await open(keyed)).ask()).cause.cause).toBe(thrown);
  });
});
