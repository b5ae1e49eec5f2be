import { LLMock } from "@copilotkit/aimock";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { ChatMessage } from "./chat-model.js";
import { DefaultChatModel } from "./default-model.js";

const call = { caller: Object, signal: new AbortController().signal };
const tools = [{ name: "weather", description: "Tells the weather", parameters: { type: "object" } }];
const asking = (text: string) => ({
  model: "typesafe/jev",
  messages: [{ role: "user", text } as const],
  tools,
});

describe("the default model, against a scripted model", () => {
  const scripted = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 5 });
  let model: DefaultChatModel;

  beforeAll(async () => {
    scripted.on({ userMessage: "weather", hasToolResult: true }, { content: "Sunny in both" });
    scripted.on(
      { userMessage: "weather" },
      {
        toolCalls: ["Paris", "Oslo"].map((city) => ({
          name: "weather",
          arguments: JSON.stringify({ city }),
        })),
      },
    );
    scripted.on({ userMessage: "hello" }, { content: "Hello" });
    scripted.on({ userMessage: "limit" }, { error: { message: "slow down" }, status: 429, retryAfter: 60 });
    await scripted.start();
    model = new DefaultChatModel({ AGBOSS_MODEL_URL: `${scripted.url}/v1/`, AGBOSS_MODEL: "scripted" });
  });
  afterAll(async () => {
    await model.close();
    await scripted.stop();
  });

  it("goes through a turn of parallel tool calls", async () => {
    const request = asking("weather");
    const first = await model.chat(request, call);
    expect(first.model).toBe("scripted");
    expect(scripted.getLastRequest()?.body).toMatchObject({ model: "scripted", stream: true });
    expect(first.message.calls.map((made) => made.arguments)).toEqual([
      '{"city":"Paris"}',
      '{"city":"Oslo"}',
    ]);

    const results = first.message.calls.map(({ id }): ChatMessage => ({
      role: "tool",
      callId: id,
      text: "sun",
    }));
    const second = await model.chat(
      { ...request, messages: [...request.messages, first.message, ...results] },
      call,
    );
    expect(second.message).toEqual({ role: "assistant", text: "Sunny in both", calls: [] });
  });

  it("gives up when Retry-After is above the longest wait", async () => {
    await expect(model.chat(asking("limit"), call)).rejects.toMatchObject({
      code: "model.rate-limited",
      message: expect.stringMatching(/"scripted" at 127\.0\.0\.1:\d+ failed: .*slow down.*60 s/),
    });
  });

  it("fails a call that is closed while the client loads, and connects anew for the next", async () => {
    await model.close();
    const closed = expect(model.chat(asking("hello"), call)).rejects.toMatchObject({ code: "model.closed" });
    await model.close();
    await closed;
    expect((await model.chat(asking("hello"), call)).message.text).toBe("Hello");
  });

  it("fails at the first call, not before, when nothing is configured", async () => {
    const unset = new DefaultChatModel({});
    await expect(unset.chat(asking("hello"), call)).rejects.toMatchObject({ code: "model.not-configured" });
    await unset.close();
  });
});
