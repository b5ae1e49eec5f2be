import { LLMock } from "@copilotkit/aimock";
import {
  AnthropicProvider,
  OpenAiCompatibleProvider,
  OpenAiProvider,
  OpenRouterProvider,
} from "agboss/models";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { callErrorOf, connect } from "./scripted-server.js";

const SUNNY = "Sunny in 東京 🌧, and in Paris too";
const CALLS = ["Paris", "東京"].map((city) => ({ name: "weather", arguments: JSON.stringify({ city }) }));
const tools = [{ name: "weather", description: "Tells the weather", parameters: { type: "object" } }];
const usage = {
  prompt_tokens: 12,
  completion_tokens: 3,
  total_tokens: 15,
  input_tokens: 12,
  output_tokens: 3,
};

// Someone else's reading of both protocols, with scripted replies.
const mock = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 5 });
mock.on({ userMessage: "weather", hasToolResult: true }, { content: SUNNY, usage });
mock.on({ userMessage: "weather" }, { toolCalls: CALLS });
mock.on({ userMessage: "think" }, { content: "Four", reasoning: "Two and two" });
mock.on({ userMessage: "limit" }, { error: { message: "slow" }, status: 429, retryAfter: 2 });
mock.on({ userMessage: "cut" }, { toolCalls: CALLS }, { truncateAfterChunks: 4, latency: 10 });
mock.on({ userMessage: "garble" }, { content: SUNNY }, { chaos: { malformedRate: 1 } });
beforeAll(() => mock.start());
afterAll(() => mock.stop());

describe.each(
  [OpenAiCompatibleProvider, OpenAiProvider, OpenRouterProvider, AnthropicProvider].map(
    (Provider) => [Provider.name, Provider] as const,
  ),
)("%s against aimock", (_, Provider) => {
  const asking = (text: string) => {
    const { chat, texts } = connect(Provider, `${mock.url}/v1`);
    return { texts, chat: (...rest) => chat({ tools, messages: [{ role: "user", text }, ...rest] }) };
  };

  it("makes parallel calls, returns their results, and streams the answer", async () => {
    const { chat, texts } = asking("weather");
    const first = await chat();
    expect(first.calls).toMatchObject(CALLS);
    const results = first.calls.map(({ id }) => ({ role: "tool", callId: id, text: "{}" }));
    const second = await chat({ role: "assistant", ...first }, ...results);
    expect(second).toMatchObject({ text: SUNNY, calls: [], usage: { inputTokens: 12, outputTokens: 3 } });
    expect(texts.join("")).toBe(SUNNY);
  });

  it("keeps reasoning out of the text", async () => {
    const { chat, texts } = asking("think");
    expect([(await chat()).text, texts.join("")]).toEqual(["Four", "Four"]);
  });

  it.each([
    ["limit", { code: "model.rate-limited", failure: "rateLimited", retryAfter: { milliseconds: 2000 } }],
    ["cut", { code: "model.network", failure: "networkError" }],
    ["garble", { code: "model.invalid-response", failure: undefined }],
    ["unknown", { code: "model.bad-request", status: 404 }],
  ])("fails on %s", async (text, expected) => {
    expect(await callErrorOf(asking(text).chat())).toMatchObject(expected);
  });
});
