import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { type ChatRequest, ModelCallError, type ProviderCall } from "agboss/models";
import { minutes } from "agboss/units";
import { expect, onTestFinished } from "vitest";

export type Script = (response: ServerResponse, request: IncomingMessage) => void;

export const KEY = "sk-scripted/key+0123456789";

export const answer =
  (status: number, body: string | object, headers = {}): Script =>
  (response) =>
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));

export const cutAfter =
  (text: string): Script =>
  (response) =>
    response.write(text, () => response.destroy());

/** A scripted model on a loopback port: each request gets the next script, and the last one repeats. */
export async function scriptedServer(...scripts: (Script | string)[]) {
  const requests: IncomingMessage[] = [];
  const bodies = [];
  const server = createServer((request, response) => {
    const script = scripts[requests.push(request) - 1] ?? scripts.at(-1);
    json(request).then(
      (body) => {
        bodies.push(body);
        (typeof script === "string" ? answer(200, script) : script)?.(response, request);
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { server, host, url: `http://${host}/v1`, requests, bodies };
}

/** Calls a provider as agboss does, one attempt at a time. */
export function connect(Provider, baseUrl: string | undefined, more: Partial<ProviderCall> = {}) {
  const provider = new Provider();
  onTestFinished(() => provider.close());
  const controller = new AbortController();
  const texts: string[] = [];
  const call: ProviderCall = {
    provider: "test-model-provider",
    baseUrl,
    apiKey: KEY,
    settings: { apiKey: "TEST_KEY", baseUrl: "TEST_URL" },
    signal: controller.signal,
    timeout: minutes(2),
    onText: (text) => texts.push(text),
    ...more,
  };
  const chat = (request: Partial<ChatRequest> = {}) =>
    provider.chat(
      { model: "scripted", messages: [{ role: "user", text: "Hi" }], tools: [], maxTokens: 4000, ...request },
      call,
    );
  return { provider, call, controller, texts, chat };
}

export async function scripted(Provider, ...scripts: (Script | string)[]) {
  const server = await scriptedServer(...scripts);
  return { ...server, ...connect(Provider, server.url) };
}

export async function callErrorOf(reply: Promise<unknown>) {
  const error = await reply.catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(ModelCallError);
  return error as ModelCallError;
}
