// The puppet behind each transport. Whatever crosses is held against the contract's schemas when the client closes.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type AgentClient, connectHttp, inProcess, serveHttp, spawnStdio } from "agboss/agentcompose";
import { expect, vi } from "vitest";
import { puppet } from "./agents/puppet.js";
import { expectConversationToConform, expectToConform, type Message } from "./public-schemas.js";
import { agentFile, jsonLines } from "./support.js";

const secrets = { PUPPET_KEY: "s3cret-value" };

type Open = (
  descriptor?: object,
  options?: object,
) => Promise<{ client: AgentClient; close: () => Promise<void> }>;

const openInProcess: Open = async (descriptor, options) => {
  const client = inProcess(puppet(descriptor), { secrets, ...options });
  const { get, events } = client;
  client.get = async (id) => {
    const task = await get(id);
    expectToConform("task.json", task);
    return task;
  };
  client.events = async function* (id, options) {
    for await (const event of events(id, options)) {
      expectToConform("event.json", event);
      yield event;
    }
  };
  return { client, close: () => client.close() };
};

const openStdio: Open = async (descriptor = {}, options = {}) => {
  const folder = mkdtempSync(join(tmpdir(), "agentcompose-"));
  const WIRE_LOG = join(folder, "wire");
  const env = {
    ...secrets,
    WIRE_LOG,
    DESCRIPTOR: JSON.stringify(descriptor),
    OPTIONS: JSON.stringify(options),
  };
  const client = spawnStdio(process.execPath, { args: [agentFile("stdio")], env, graceMs: 60_000 });
  async function close() {
    await client.close();
    const messages = ["in", "out"].flatMap((side) => jsonLines(readFileSync(`${WIRE_LOG}.${side}`, "utf8")));
    rmSync(folder, { recursive: true });
    expectConversationToConform(messages);
  }
  return { client, close };
};

const openHttp: Open = async (descriptor, options) => {
  const auth = { type: "bearer", credentials: { tester: "token" } } as const;
  const server = await serveHttp(puppet(descriptor), { auth, secrets, ...options });
  const client = connectHttp(server.url, { token: "token" });

  const exchanges: { request: unknown; isStream: boolean; chunks: Uint8Array[] }[] = [];
  const realFetch = fetch;
  vi.stubGlobal("fetch", async (url: URL, init: RequestInit) => {
    const response = await realFetch(url, init);
    if (url.origin !== server.url) return response;
    const chunks: Uint8Array[] = [];
    exchanges.push({
      request: init.body,
      isStream: response.headers.get("content-type") === "text/event-stream",
      chunks,
    });
    const tap = new TransformStream({
      transform(chunk, controller) {
        chunks.push(chunk);
        controller.enqueue(chunk);
      },
    });
    return new Response(response.body?.pipeThrough(tap), response);
  });

  async function close() {
    await client.close();
    await server.close();
    vi.stubGlobal("fetch", realFetch);
    const messages: Message[] = [];
    for (const { request, isStream, chunks } of exchanges) {
      const body = Buffer.concat(chunks).toString();
      if (typeof request !== "string") expectToConform("agent-descriptor.json", JSON.parse(body));
      else messages.push(JSON.parse(request), ...jsonLines(isStream ? dataIn(body) : body));
    }
    expect(messages).not.toEqual([]);
    expectConversationToConform(messages);
  }
  return { client, close };
};

const dataIn = (stream: string) => stream.match(/(?<=\ndata: )[^\n]*\n/g)?.join("") ?? "";

export const TRANSPORTS = { "in-process": openInProcess, stdio: openStdio, http: openHttp };
