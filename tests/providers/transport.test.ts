import { getEventListeners, once } from "node:events";
import { inspect } from "node:util";
import { AnthropicProvider, OpenAiCompatibleProvider } from "agboss/models";
import { describe, expect, it } from "vitest";
import {
  answer,
  callErrorOf,
  connect,
  cutAfter,
  KEY,
  type Script,
  scripted,
  scriptedServer,
} from "./scripted-server.js";
import { anthropic, calling, openAi, PROTOCOLS, saying } from "./streams.js";

describe("a request", () => {
  it.each([
    [openAi, "/v1//?version=2", "/v1/chat/completions?version=2", { authorization: `Bearer ${KEY}` }],
    [anthropic, "/v1", "/v1/messages", { "x-api-key": KEY, "anthropic-version": "2023-06-01" }],
    [anthropic, "/proxy/", "/proxy/v1/messages", { "x-api-key": KEY }],
  ])("goes to its protocol's path, with the key (%#)", async (wire, base, path, headers) => {
    const { host, requests } = await scriptedServer(saying(wire, "Hello"));
    await connect(wire.Provider, `http://${host}${base}`, { apiKey: `${KEY}\n` }).chat();
    expect(requests).toMatchObject([{ url: path, headers: { ...headers, connection: "close" } }]);
  });

  it.each([
    ["llama.cpp", "close"],
    ["uvicorn", "keep-alive"],
  ])("to a local %s, once it has answered, has `connection: %s`", async (server, connection) => {
    const { chat, requests } = await scripted(
      OpenAiCompatibleProvider,
      answer(200, saying(openAi, "Hello"), { server }),
    );
    await chat();
    await chat();
    expect(requests.map(({ headers }) => headers.connection)).toEqual(["close", connection]);
  });

  it("carries a subclass's headers and fields, under agboss's own fields", async () => {
    class Mine extends AnthropicProvider {
      protected override readonly headers = { "Anthropic-Version": "2030-01-01", "x-team": "blue" };
      protected override readonly requestFields = {
        model: "other",
        max_tokens: 77,
        metadata: { user_id: "u" },
      };
    }
    const { chat, requests, bodies } = await scripted(Mine, saying(anthropic, "Hello"));
    await chat();
    await chat({ maxTokens: undefined });
    expect(requests[0].headers).toMatchObject({ "anthropic-version": "2030-01-01", "x-team": "blue" });
    expect(bodies).toMatchObject([
      { model: "scripted", max_tokens: 4000, metadata: { user_id: "u" } },
      { max_tokens: 77 },
    ]);
  });

  it.each([
    [undefined, undefined, /no base URL.*TEST_URL/],
    ["localhost:1/hush", undefined, /not an http or https URL.*TEST_URL/],
    ["/v1", "hush\nhush", /TEST_KEY/],
    ["//me:hush@HOST", "hush", /TEST_URL holds a login.*TEST_KEY/],
  ])("is not sent with the base URL %s and the key %j", async (base, apiKey, words) => {
    const { host, url, requests } = await scriptedServer();
    const baseUrl = base?.startsWith("/") ? new URL(base.replace("HOST", host), url).href : base;
    const error = await callErrorOf(connect(OpenAiCompatibleProvider, baseUrl, { apiKey }).chat());
    expect(error).toMatchObject({ code: "model.not-configured", contacted: false, usage: undefined });
    expect(error.message).toMatch(words);
    expect(inspect(error)).not.toContain("hush");
    expect(requests).toEqual([]);
  });

  it("is not sent to a provider's own service without a key", async () => {
    const { url, requests } = await scriptedServer();
    class Service extends AnthropicProvider {
      override readonly defaultBaseUrl = url;
    }
    const error = await callErrorOf(connect(Service, undefined, { apiKey: undefined }).chat());
    expect(error.message).toMatch(/"scripted" \(provider "test-model-provider"\).*needs a key. Set TEST_KEY/);
    expect(requests).toEqual([]);
  });

  it("is not sent with a header that would break out of its line", async () => {
    class Mine extends OpenAiCompatibleProvider {
      protected override readonly headers = { "x-token": "hush\r\nx-other: 1" };
    }
    const error = await callErrorOf((await scripted(Mine)).chat());
    expect(error.message).toMatch(/^(?!.*hush).*the header "x-token" cannot be sent/s);
  });
});

describe.each(PROTOCOLS)("over $name", (wire) => {
  const hello = saying(wire, "Hello");
  const begun = calling(wire, "f", "{}");

  it("a server without a key gets no credentials, and no figure is made up", async () => {
    const { url, requests } = await scriptedServer(hello);
    const reply = await connect(wire.Provider, url, { apiKey: undefined }).chat();
    expect(reply).toStrictEqual({ text: "Hello", calls: [], usage: {} });
    expect(Object.keys(requests[0].headers).filter((name) => /auth|key/.test(name))).toEqual([]);
  });

  it.each<[string, Script]>([
    ["stays open after its last event", (response) => response.write(hello)],
    ["breaks after its last event", cutAfter(hello)],
    ["lacks its last event", answer(200, hello.replace(/(event: message_stop\n)?data: .*\n\n$/, ""))],
    ["lacks its last blank line", answer(200, hello.trimEnd())],
  ])("a reply is whole when the response %s", async (_, script) => {
    expect((await (await scripted(wire.Provider, script)).chat()).text).toBe("Hello");
  });

  it("a keep-alive comment is a sign of life", async () => {
    const { chat, texts, controller } = await scripted(wire.Provider, (response) =>
      response.write(": wait\n\n"),
    );
    const reply = chat().catch(() => undefined);
    await expect.poll(() => texts, { timeout: 60_000 }).toEqual([""]);
    controller.abort();
    await reply;
  });

  const tooMuch: Script = (response) => response.end(`: ${"x".repeat(2 ** 20)}\n\n`.repeat(65));
  const lowBalance = { error: { type: "invalid_request_error", message: "Your credit balance is too low" } };
  it.each<[string, Script, string, string | undefined, object | undefined]>([
    ["a redirect", answer(307, "", { location: "/elsewhere" }), "bad-request", undefined, undefined],
    ["400", answer(400, { error: "no" }), "bad-request", undefined, undefined],
    ["a low balance", answer(400, lowBalance), "no-credit", undefined, undefined],
    ["401", answer(401, ""), "auth", undefined, undefined],
    ["402", answer(402, ""), "no-credit", undefined, undefined],
    ["moderation", answer(403, { error: { metadata: { reasons: ["x"] } } }), "refused", undefined, undefined],
    ["408", answer(408, ""), "timeout", "timeout", {}],
    ["409", answer(409, ""), "server-error", "serverError", undefined],
    ["429", answer(429, ""), "rate-limited", "rateLimited", undefined],
    ["no quota", answer(429, [{ error: { type: "insufficient_quota" } }]), "no-credit", undefined, undefined],
    ["502", answer(502, "<html>"), "server-error", "serverError", {}],
    ["529", answer(529, { error: { type: "overloaded_error" } }), "server-error", "serverError", undefined],
    [
      "503, not to be retried",
      answer(503, "", { "x-should-retry": "false" }),
      "server-error",
      undefined,
      undefined,
    ],
    [
      "400, to be retried",
      answer(400, "", { "x-should-retry": "true" }),
      "bad-request",
      "serverError",
      undefined,
    ],
    ["a dropped connection", (response) => response.destroy(), "network", "networkError", {}],
    ["a web page", answer(200, "<html></html>"), "invalid-response", undefined, {}],
    ["broken JSON", answer(200, "{broken"), "invalid-response", undefined, {}],
    ["other JSON", answer(200, { hello: 1 }), "invalid-response", undefined, {}],
    ["a broken event", answer(200, `data: {broken\n\n${hello}`), "invalid-response", undefined, {}],
    ["more than 64 MiB", tooMuch, "invalid-response", undefined, {}],
  ])("one attempt fails by %s", async (_, script, kind, failure, usage) => {
    const { chat, requests, host } = await scripted(wire.Provider, script);
    const error = await callErrorOf(chat());
    expect([error.code, error.failure, error.usage, error.contacted]).toEqual([
      `model.${kind}`,
      failure,
      usage,
      true,
    ]);
    expect(error.message).toContain(`"scripted" at ${host} (provider "test-model-provider")`);
    expect(requests).toHaveLength(1);
  });

  it("a wait that the server asks for is passed on", async () => {
    const { chat } = await scripted(wire.Provider, answer(429, "", { "retry-after": "2.5" }));
    expect(await callErrorOf(chat())).toMatchObject({ status: 429, retryAfter: { milliseconds: 2500 } });
  });

  it("a local server that is down is not worth another attempt", async () => {
    const { chat, server } = await scripted(wire.Provider);
    await once(server.close(), "close");
    const error = await callErrorOf(chat());
    expect(error).toMatchObject({
      code: "model.network",
      failure: undefined,
      usage: undefined,
      contacted: false,
    });
    expect(error.message).toContain("TEST_URL");
  });

  it("the server is quoted briefly, without the key", async () => {
    const { chat } = await scripted(
      wire.Provider,
      answer(401, { error: { message: `Bad key\n${KEY} `.repeat(500) } }),
    );
    const error = await callErrorOf(chat());
    expect(error.message).toMatch(/Bad key \[hidden\].*Set TEST_KEY/);
    expect(error.message.length).toBeLessThan(650);
    expect(inspect(error)).not.toContain("sk-");
  });

  it("the server is quoted without the URL's login or query, or an added credential", async () => {
    const echo: Script = (response, { url, headers }) =>
      response
        .writeHead(400)
        .end(`${url} ${headers.authorization} p@ss q/token ${String(headers["x-token"])}`);
    const { host } = await scriptedServer(echo);
    class Mine extends (wire.Provider as typeof AnthropicProvider) {
      protected override readonly headers = { "x-token": "hush" };
    }
    const { chat } = connect(Mine, `http://alice:p%40ss@${host}/v1?t=q%2Ftoken`, { apiKey: undefined });
    expect((await callErrorOf(chat())).message).toContain(
      "?[hidden] Basic [hidden] [hidden] [hidden] [hidden])",
    );
  });

  const reason = new Error("stop");

  it("an abort before the request sends nothing", async () => {
    const { chat, controller, requests } = await scripted(wire.Provider);
    const reply = chat();
    controller.abort(reason);
    await expect(reply).rejects.toBe(reason);
    expect(requests).toEqual([]);
  });

  it.each<[string, Script]>([
    ["the headers", () => undefined],
    ["the rest of the stream", (response) => response.write(begun)],
  ])("an abort while waiting for %s hangs up", async (_, script) => {
    const { chat, controller, requests, bodies } = await scripted(wire.Provider, script);
    const reply = chat();
    await expect.poll(() => bodies, { timeout: 60_000 }).toHaveLength(1);
    controller.abort(reason);
    await expect(reply).rejects.toBe(reason);
    await expect.poll(() => requests[0].socket.destroyed, { timeout: 60_000 }).toBe(true);
  });

  it("no listener stays on the signal", async () => {
    const { chat, controller } = await scripted(wire.Provider, hello, answer(500, ""), cutAfter(begun));
    await Promise.allSettled([chat(), chat(), chat()]);
    expect(getEventListeners(controller.signal, "abort")).toEqual([]);
  });

  it("closing fails the call in flight, and a later call connects anew", async () => {
    const { chat, provider, server } = await scripted(wire.Provider, () => undefined, hello);
    const error = callErrorOf(chat());
    await once(server, "request");
    await provider.close();
    expect(await error).toMatchObject({ code: "model.closed", usage: {} });
    expect((await chat()).text).toBe("Hello");
  });
});
