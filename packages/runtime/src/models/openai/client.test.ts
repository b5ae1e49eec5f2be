import { getEventListeners, once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { inspect } from "node:util";
import { describe, expect, it, onTestFinished } from "vitest";
import { endpointFor } from "../endpoint.js";
import { ModelCallError } from "../model-errors.js";
import { type ClientOptions, OpenAiClient } from "./client.js";

type Script = (response: ServerResponse, request: IncomingMessage) => void;
interface Setup extends ClientOptions {
  readonly url?: (host: string) => string;
  readonly key?: string;
  readonly local?: boolean;
}

const KEY = "sk-scripted/key+0123456789";
const DONE = "data: [DONE]\n\n";
const event = (chunk: object) => `data: ${JSON.stringify(chunk)}\n\n`;
const delta = (fields: object, finish: string | null = null) =>
  event({ choices: [{ delta: fields, finish_reason: finish }] });
const HELLO = delta({ content: "Hello" }, "stop") + DONE;
const CALL = { tool_calls: [{ index: 0, id: "c", function: { name: "f", arguments: "{}" } }] };

const answer =
  (status: number, body: string | object, headers = {}): Script =>
  (response) =>
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
const cutAfter =
  (text: string): Script =>
  (response) =>
    response.write(text, () => response.destroy());

/** A scripted model: each request gets the next script, and the last one repeats. */
async function scripted(scripts: Script[], setup: Setup = {}) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    const script = scripts[requests.push(request) - 1] ?? scripts.at(-1);
    request.resume().on("end", () => script?.(response, request));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env = {
    AGBOSS_MODEL_URL: setup.url?.(host) ?? `http://${host}/v1`,
    AGBOSS_MODEL_KEY: setup.key ?? KEY,
  };
  const client = new OpenAiClient(
    { ...endpointFor(env, "scripted"), local: setup.local ?? true },
    { ...setup, timing: { initialDelayMs: 0, ...setup.timing } },
  );
  onTestFinished(async () => {
    await client.close();
    server.close().closeAllConnections();
  });
  const controller = new AbortController();
  const chat = () => client.chat({ model: "scripted", messages: [], tools: [] }, controller.signal);
  const failure = async () => {
    const error = await chat().catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(ModelCallError);
    expect((error as Error).message).toContain(`"scripted" at ${host}`);
    return error as ModelCallError;
  };
  return { server, client, controller, requests, chat, failure };
}

describe("a scripted model's reply", () => {
  it("is asked for with the key, and has no figures that were not reported", async () => {
    const { chat, requests, controller } = await scripted([answer(200, HELLO)]);
    expect(await chat()).toStrictEqual({
      message: { role: "assistant", text: "Hello", calls: [] },
      model: "scripted",
      usage: {},
    });
    expect(requests[0]?.url).toBe("/v1/chat/completions");
    expect(requests[0]?.headers).toMatchObject({ authorization: `Bearer ${KEY}`, connection: "close" });
    expect(getEventListeners(controller.signal, "abort")).toEqual([]);
  });

  it("is asked for without authorization when there is no key", async () => {
    const { chat, requests } = await scripted([answer(200, HELLO)], { key: "" });
    await chat();
    expect(requests[0]?.headers).not.toHaveProperty("authorization");
  });

  it("may be plain JSON", async () => {
    const call = { function: { name: "f", arguments: "" } };
    const body = {
      choices: [{ message: { content: null, tool_calls: [call, call] } }],
      usage: { prompt_tokens: 2, cost: null },
    };
    const reply = await (await scripted([answer(200, `\n ${JSON.stringify(body)}`)])).chat();
    expect(reply.message.calls).toMatchObject([{ name: "f", arguments: "{}" }, { name: "f" }]);
    expect(reply.usage).toStrictEqual({ inputTokens: 2 });
  });

  it.each<[string, Script]>([
    ["stays open after [DONE]", (response) => response.write(HELLO)],
    ["breaks after [DONE]", cutAfter(HELLO)],
    ["ends without [DONE]", answer(200, delta({ content: "Hello" }, "stop"))],
  ])("is whole when the response %s", async (_, script) => {
    const { chat, requests } = await scripted([script]);
    expect((await chat()).message.text).toBe("Hello");
    expect(requests).toHaveLength(1);
  });

  it("holds nothing of earlier attempts but their usage", async () => {
    const usage = event({ usage: { cost: 0.25 } });
    const { chat } = await scripted([
      cutAfter(delta({ content: "Bye" }) + usage),
      answer(503, ""),
      answer(200, usage + HELLO),
    ]);
    expect(await chat()).toMatchObject({ message: { text: "Hello" }, usage: { costUsd: 0.5 } });
  });

  it("leaves a kept connection that does not hold the process", async () => {
    const sockets = () => process.getActiveResourcesInfo().filter((name) => name === "TCPSocketWrap");
    const { chat, server, requests } = await scripted([answer(200, HELLO)], { local: false });
    server.on("connection", (socket) => socket.unref());
    await chat();
    await expect.poll(sockets).toEqual([]);
    expect(requests[0]?.socket.destroyed).toBe(false);
  });
});

describe("a scripted model's failure", () => {
  const used = event({ choices: [], usage: { completion_tokens: 7 } }) + DONE;
  const seven = { outputTokens: 7 };

  it.each<[string, Script, string, number, object | undefined]>([
    ["a redirect", answer(307, "", { location: "/elsewhere" }), "bad-request", 1, undefined],
    ["400", answer(400, { error: "no" }), "bad-request", 1, undefined],
    ["401", answer(401, ""), "auth", 1, undefined],
    ["402", answer(402, ""), "no-credit", 1, undefined],
    ["moderation", answer(403, { error: { metadata: { reasons: ["x"] } } }), "refused", 1, undefined],
    ["408", answer(408, ""), "timeout", 3, {}],
    ["409", answer(409, ""), "server-error", 3, undefined],
    ["429", answer(429, "", { "retry-after": "0" }), "rate-limited", 3, undefined],
    [
      "no quota, in an array",
      answer(429, [{ error: { type: "insufficient_quota" } }]),
      "no-credit",
      1,
      undefined,
    ],
    ["502", answer(502, "<html>"), "server-error", 3, {}],
    ["503 not to be retried", answer(503, "", { "x-should-retry": "false" }), "server-error", 1, undefined],
    [
      "an error event",
      answer(200, delta(CALL) + event({ error: { code: "server_error" } })),
      "server-error",
      3,
      {},
    ],
    ["a named error event", answer(200, "event: error\ndata: overloaded\n\n"), "server-error", 3, {}],
    ["an error as JSON", answer(200, { error: { code: 402 } }), "no-credit", 1, {}],
    ["an error in the choice", answer(200, { choices: [{ error: { code: "429" } }] }), "rate-limited", 3, {}],
    ["length", answer(200, delta(CALL, "length") + used), "truncated", 1, seven],
    ["a content filter", answer(200, delta(CALL, "content_filter") + used), "refused", 1, seven],
    ["a refusal", answer(200, delta({ ...CALL, refusal: "No" }, "stop") + used), "refused", 1, seven],
    ["a cut stream", cutAfter(delta(CALL)), "network", 3, {}],
    ["a dropped connection", (response) => response.destroy(), "network", 3, {}],
    ["a web page", answer(200, "<html></html>"), "invalid-response", 1, {}],
    ["broken JSON", answer(200, "{broken"), "invalid-response", 1, {}],
    ["a broken event", answer(200, `data: {broken\n\n${HELLO}`), "invalid-response", 1, {}],
    ["no message", answer(200, DONE), "invalid-response", 1, {}],
    ["too much", answer(200, delta({ content: "x".repeat(5000) }) + HELLO), "invalid-response", 1, {}],
  ])("by %s", async (_, script, kind, attempts, usage) => {
    const { failure, requests } = await scripted([script], { maxResponseBytes: 4096 });
    const error = await failure();
    expect([error.code, requests.length, error.usage, error.contacted]).toEqual([
      `model.${kind}`,
      attempts,
      usage,
      true,
    ]);
  });

  it("may have been billed if any attempt may", async () => {
    const error = await (await scripted([cutAfter(delta(CALL)), answer(401, "")])).failure();
    expect([error.status, error.usage]).toEqual([401, {}]);
  });

  it.each<Script>([() => undefined, (response) => response.write(delta(CALL))])(
    "is a timeout after silence (%#)",
    async (script) => {
      const { failure } = await scripted([script], { timing: { timeoutMs: 30 } });
      expect(await failure()).toMatchObject({
        code: "model.timeout",
        message: expect.stringContaining("3 attempts"),
      });
    },
  );

  it.each([true, false])("to connect is retried unless the server is local (%s)", async (local) => {
    const { failure, server } = await scripted([], { local });
    await once(server.close(), "close");
    const error = await failure();
    expect(error).toMatchObject({ code: "model.network", usage: undefined, contacted: false });
    expect(error.message.includes("3 attempts")).toBe(!local);
  });

  it("is quoted briefly, without the key", async () => {
    const { failure } = await scripted([answer(401, { error: { message: `Bad key\n${KEY} `.repeat(500) } })]);
    const error = await failure();
    expect(error.message).toMatch(/Bad key \[hidden\].*AGBOSS_MODEL_KEY/);
    expect(error.message.length).toBeLessThan(600);
    expect(inspect(error)).not.toContain("sk-");
  });

  it("is quoted without the URL's login or query", async () => {
    const echo: Script = (response, { url, headers }) =>
      response.writeHead(400).end(`${url} ${headers.authorization} p@ss q/token`);
    const { failure } = await scripted([echo], {
      key: "",
      url: (host) => `http://alice:p%40ss@${host}/v1?t=q%2Ftoken`,
    });
    expect((await failure()).message).toContain(
      "(/v1/chat/completions?[hidden] Basic [hidden] [hidden] [hidden])",
    );
  });
});

describe("an abort", () => {
  const reason = new Error("stop");

  it("before the call sends nothing", async () => {
    const { chat, controller, requests } = await scripted([]);
    controller.abort(reason);
    await expect(chat()).rejects.toBe(reason);
    expect(requests).toEqual([]);
  });

  it("while connecting rejects with its reason", async () => {
    const { chat, controller } = await scripted([]);
    const reply = chat();
    controller.abort(reason);
    await expect(reply).rejects.toBe(reason);
  });

  it.each<[string, Script]>([
    ["the headers", () => undefined],
    ["the rest of the stream", (response) => response.write(delta(CALL))],
    ["the next attempt", answer(429, "", { "retry-after": "20" })],
  ])("while waiting for %s hangs up and leaves no listener", async (_, script) => {
    const { chat, controller, requests } = await scripted([script]);
    const reply = chat();
    await expect.poll(() => requests[0]?.readableEnded).toBe(true);
    controller.abort(reason);
    await expect(reply).rejects.toBe(reason);
    await expect.poll(() => requests[0]?.socket.destroyed).toBe(true);
    expect(requests).toHaveLength(1);
    expect(getEventListeners(controller.signal, "abort")).toEqual([]);
  });

  it("by closing the client fails the call", async () => {
    const { failure, client, server } = await scripted([]);
    const error = failure();
    await once(server, "request");
    await client.close();
    expect((await error).code).toBe("model.closed");
  });
});
