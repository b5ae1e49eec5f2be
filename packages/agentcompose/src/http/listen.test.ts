import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import type { FetchHandler } from "./handler.js";
import { listen, type ListenOptions } from "./listen.js";
import { sseResponse } from "./sse.js";

async function served(handler: FetchHandler, options?: ListenOptions) {
  const server = await listen(handler, options);
  onTestFinished(() => server.close(0));
  return server;
}

const responseOf = async (url: string) => (await once(get(url), "response"))[0] as IncomingMessage;

test("passes the method, URL, headers and bodies through", async () => {
  const { url, isLoopback } = await served(async (request) => {
    const body = [request.method, request.url, request.headers.get("x-a"), await request.text()].join(" ");
    return new Response(body, {
      status: 201,
      headers: [
        ["set-cookie", "a=1"],
        ["set-cookie", "b=2"],
      ],
    });
  });
  const response = await fetch(`${url}//name/path?q`, { method: "PUT", headers: { "x-a": "a" }, body: "é" });
  expect(await response.text()).toBe(`PUT ${url}//name/path?q a é`);
  expect([isLoopback, response.status, response.headers.getSetCookie()]).toEqual([true, 201, ["a=1", "b=2"]]);
});

test("takes no more from a stream than a stalled reader's socket holds, and lets go when it leaves", async () => {
  let taken = 0;
  let signal: AbortSignal | undefined;
  const released = vi.fn();
  async function* endless() {
    try {
      for (;;) yield { id: ++taken, data: "x".repeat(100_000) };
    } finally {
      released();
    }
  }
  const { url } = await served((request) => {
    signal = request.signal;
    return sseResponse(endless());
  });
  const response = await responseOf(url);
  for (let before = -1; before !== taken && taken < 1000; await sleep(50)) before = taken;
  expect(taken).toBeLessThan(1000);

  expect(signal?.aborted).toBe(false);
  response.destroy();
  await vi.waitFor(() => expect(released).toHaveBeenCalled(), 60_000);
  expect(signal?.aborted).toBe(true);
});

test("serves the next request on a connection whose body was left half read", async () => {
  const { port } = await served(async ({ body }) => {
    const reader = body?.getReader();
    await reader?.read();
    await reader?.cancel();
    return new Response(null, { status: body ? 413 : 204 });
  });
  const socket = connect(port, "127.0.0.1");
  socket.write(
    `POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n\r\n${"x".repeat(1_000_000)}`,
  );
  socket.write("GET / HTTP/1.1\r\nHost: bad host\r\n\r\n");
  socket.write("GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
  expect((await text(socket)).match(/(?<=HTTP\/1\.1 )\d+/g)).toEqual(["413", "400", "204"]);
});

test("tells only the operator what a handler or a body threw", async () => {
  const [onError, fault] = [vi.fn(), new Error("private")];
  const handler: FetchHandler = ({ url }) => {
    if (url.endsWith("/")) throw fault;
    return sseResponse({ [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(fault) }) });
  };
  const { url } = await served(handler, { onError });
  const response = await fetch(url);
  expect([response.status, await response.text()]).toEqual([500, "The server failed.\n"]);
  await expect(fetch(`${url}/stream`).then((stream) => stream.text())).rejects.toThrow();
  expect(onError.mock.calls).toEqual([[fault], [fault]]);
});

test("names the cause when it cannot listen, and cuts an open stream when it closes", async () => {
  const handler = () =>
    sseResponse({ [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => undefined) }) });
  const server = await served(handler);
  await expect(listen(handler, { port: server.port })).rejects.toThrow("the port is in use");
  await expect(listen(handler, { host: "::" })).rejects.toMatchObject({ reason: "unauthenticated" });

  const reading = expect(text(await responseOf(server.url))).rejects.toThrow("aborted");
  await server.close(0);
  await reading;
});
