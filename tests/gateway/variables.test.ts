import { LLMock } from "@copilotkit/aimock";
import {
  AnthropicProvider,
  ModelProvider,
  OpenAiCompatibleProvider,
  OpenRouterModelProvider,
} from "agboss/models";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { main, open, setting, time } from "./stage.js";

// The model server is aimock, with scripted replies.

const server = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 3 });
const url = () => `${server.url}/v1`;
const models = () => server.getRequests().map(({ body }) => body.model);

beforeAll(async () => {
  server.on({ userMessage: "Hello" }, { content: "Served." });
  server.on({ userMessage: "Busy" }, { error: { message: "slow down" }, status: 429, retryAfter: 60 });
  await server.start();
});
beforeEach(() => server.clearRequests());
afterAll(() => server.stop());

@ModelProvider({ name: "local-model-provider", serves: ["*"], baseUrl: setting("baseUrl") })
export class LocalProvider extends OpenAiCompatibleProvider {}

@ModelProvider({ name: "claude-model-provider", serves: ["*"], baseUrl: setting("baseUrl") })
export class ClaudeProvider extends AnthropicProvider {}

it.each([LocalProvider, ClaudeProvider])(
  "a subclass with no body is a provider: case %#",
  async (provider) => {
    const { ask } = await open({ providers: [provider], baseUrl: url() });
    expect((await ask()).output).toEqual({ text: "Served." });
    const { cause } = await ask("Busy");
    expect(cause).toMatchObject({ code: "model.rate-limited", status: 429 });
    expect(cause.message).toMatch(
      /^The call to "main\/one" at 127[\d.:]+ \(provider "\w+-model-provider"\) failed: .*60 s/,
    );
  },
);

it("a passing failure over HTTP is retried by the app's clock", async () => {
  server.nextRequestError(503);
  const asking = (await open({ providers: [LocalProvider], baseUrl: url() })).ask();
  await expect.poll(() => [...time.timers].some(({ due }) => due <= 2000), { timeout: 60_000 }).toBe(true);
  await time.advance(2000);
  expect(await asking).toMatchObject({ output: { text: "Served." }, spend: { calls: 1 } });
});

it.each([{}, { OPENROUTER_API_KEY: " " }, { AGBOSS_MODEL_KEY: "k", AGBOSS_MODEL: "m" }])(
  "with %o, the first call names the variables",
  async (variables) => {
    const processEnv = { ...variables, OPENROUTER_BASE_URL: url() };
    const { cause, spend } = await (await open({ providers: [], processEnv })).ask();
    expect(cause).toMatchObject({ code: "model.not-configured", contacted: false });
    expect(cause.message).toMatch(/OPENROUTER_API_KEY.*AGBOSS_MODEL_URL.*AGBOSS_MODEL_KEY.*AGBOSS_MODEL /);
    expect([spend.calls, models()]).toEqual([0, []]);
  },
);

it.each([[[]], [[OpenRouterModelProvider]]])(
  "OpenRouter is the default, and can be listed: case %#",
  async (providers) => {
    const processEnv = {
      OPENROUTER_API_KEY: "or-key",
      OPENROUTER_BASE_URL: url(),
      AGBOSS_MODEL: "other/one",
    };
    const { spend } = await (await open({ providers, processEnv })).ask();
    expect(spend.trace).toMatchObject([{ provider: "open-router-model-provider", model: "other/one" }]);
    expect(models()).toEqual(["other/one"]);
  },
);

it("AGBOSS_MODEL_URL alone replaces the defaults, and not what is listed", async () => {
  const processEnv = { AGBOSS_MODEL_URL: url() };
  expect((await (await open({ processEnv })).ask()).output).toEqual({ text: "Main." });
  expect((await (await open({ processEnv, providers: [] })).ask()).output).toEqual({ text: "Served." });
  expect(models()).toEqual(["main/one"]);
});

it("with AGBOSS_MODEL too, it takes every call, whatever is listed", async () => {
  const processEnv = { AGBOSS_MODEL_URL: url(), AGBOSS_MODEL: "local" };
  const { spend } = await (await open({ processEnv, model: "unserved", apiKey: "UNSET" })).ask();
  expect(spend.trace).toMatchObject([{ provider: "url-model-provider", model: "local" }]);
  expect(models()).toEqual(["local"]);
  expect(main.chat).not.toHaveBeenCalled();
});

it.each([
  { AGBOSS_MODEL_URL: "localhost:11434/hush" },
  { AGBOSS_MODEL_URL: "http://localhost:1", AGBOSS_MODEL_KEY: "hush\nhush" },
  { AGBOSS_MODEL_URL: "http://me:hush@localhost:1", AGBOSS_MODEL_KEY: "hush" },
])("%o is refused by name, and not repeated", async (processEnv) => {
  const { cause } = await (await open({ providers: [], processEnv })).ask();
  expect(cause).toMatchObject({
    code: "model.not-configured",
    message: expect.stringMatching(/^(?!.*hush).*AGBOSS_MODEL_/s),
  });
});
