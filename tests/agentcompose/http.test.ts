import { once } from "node:events";
import { createServer, type IncomingMessage, request, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { text as textOf } from "node:stream/consumers";
import {
  connectHttp,
  type ConnectHttpOptions,
  createHttpHandler,
  ErrorCodes,
  serveHttp,
  type ServeHttpOptions,
} from "agboss/agentcompose";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { puppet } from "./agents/puppet.js";
import { expectToConform } from "./public-schemas.js";
import { act, collect, finish, nameOf, reach, text } from "./support.js";

const DESCRIPTOR = "/.well-known/agentcompose.json";
const credentials = { ann: "anns-secret", bob: "bobs-secret" };
const rpc = (method: string, params?: unknown) => JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });

function connected(url: string, options?: ConnectHttpOptions) {
  const client = connectHttp(url, options);
  onTestFinished(client.close);
  return client;
}

async function served(options: ServeHttpOptions = {}, descriptor = {}) {
  const server = await serveHttp(puppet(descriptor), options);
  onTestFinished(() => server.close());

  /** Unlike `fetch`, this sends any header as it is given. */
  async function open(
    body?: string | Buffer,
    headers = {},
    path = "/agentcompose",
    method = body ? "POST" : "GET",
  ) {
    const sent = request(server.url + path, {
      method,
      headers: { "content-type": "application/json", ...headers },
    });
    return (await once(sent.end(body), "response"))[0] as IncomingMessage;
  }
  async function send(...args: Parameters<typeof open>) {
    const response = await open(...args);
    const body = await textOf(response);
    const json = response.headers["content-type"] === "application/json" ? JSON.parse(body) : undefined;
    if (json?.jsonrpc) expectToConform("jsonrpc.json#/$defs/Response", json);
    return { status: response.statusCode, headers: response.headers, body, json };
  }
  return { ...server, open, send };
}

/** A server of the test's own, on loopback. */
async function mock(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

describe("the binding", () => {
  it("publishes the descriptor with its endpoint and scheme, and without credentials", async () => {
    const { url, send } = await served({
      path: "/v1/é",
      auth: { type: "apiKey", name: "X-Key", credentials },
    });
    const { json } = await send(undefined, {}, DESCRIPTOR);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect(json).toEqual({
      ...puppet().descriptor,
      endpoint: `${url}/v1/%C3%A9`,
      auth: { type: "apiKey", name: "X-Key" },
    });
    for (const address of [url, json.endpoint, url + DESCRIPTOR]) {
      expect((await finish(connected(address, { apiKey: credentials.ann }), act("caller"))).json).toBe("ann");
    }
  });

  it("numbers events, resumes after Last-Event-ID, and keeps a quiet stream alive", async () => {
    const { url, send, open } = await served({ heartbeatMs: 20 });
    const client = connected(url);
    const { id } = await client.submit(act("wait"));
    await reach(client, id, "progress");
    expect((await send(rpc("tasks/get", { id }))).headers["retry-after"]).toBe("1");
    const quiet = await open(rpc("tasks/subscribe", { id }), { "last-event-id": "2" });
    expect(quiet.headers["content-type"]).toBe("text/event-stream");
    expect(String((await once(quiet, "data"))[0])).toMatch(/^: ping\n\n/);
    quiet.destroy();

    await client.cancel(id);
    const framesAfter = async (last: string) =>
      (await send(rpc("tasks/subscribe", { id }), { "last-event-id": last })).body.match(
        /^id: .*\nevent: .*/gm,
      );
    expect(await framesAfter("")).toEqual([
      "id: 1\nevent: status",
      "id: 2\nevent: progress",
      "id: 3\nevent: status",
    ]);
    expect(await framesAfter("2")).toEqual(["id: 3\nevent: status"]);
    expect(await framesAfter("99")).toBeNull();
    expect((await send(rpc("tasks/subscribe", { id }), { "last-event-id": "x" })).status).toBe(400);
    expect((await send(rpc("tasks/get", { id }))).headers).not.toHaveProperty("retry-after");
  });

  const describing = rpc("agent/describe");
  it.for([
    ["text", ["hello"], 400, ErrorCodes.ParseError],
    ["no body", [undefined, {}, "/agentcompose", "POST"], 400, ErrorCodes.InvalidRequest],
    ["a batch", [`[${describing}]`], 400, ErrorCodes.InvalidRequest],
    ["deep nesting", ["[".repeat(900)], 400, ErrorCodes.InvalidRequest],
    ["a large body", [" ".repeat(3_000_000)], 413, ErrorCodes.InvalidRequest],
    [
      "a large body of unstated length",
      [" ".repeat(3_000_000), { "transfer-encoding": "chunked" }],
      413,
      ErrorCodes.InvalidRequest,
    ],
    ["a form", [describing, { "content-type": "text/plain" }], 415, ErrorCodes.InvalidRequest],
    ["GET", [], 405, ErrorCodes.InvalidRequest],
    ["another path", [describing, {}, "/other"], 404, ErrorCodes.InvalidRequest],
    ["a foreign Host", [describing, { host: "other.example" }], 403, ErrorCodes.InvalidRequest],
    ["a foreign Origin", [describing, { origin: "https://other.example" }], 403, ErrorCodes.InvalidRequest],
    ["an unknown method", [rpc("tasks/list")], 200, ErrorCodes.MethodNotFound],
  ] as const)("answers %s with an error, and goes on", async ([, args, status, code]) => {
    const { send } = await served({ maxBytes: 1000 });
    expect(await send(...(args as [string]))).toMatchObject({ status, json: { error: { code } } });
    expect((await send(`\ufeff${describing}`)).json.result.name).toBe("Puppet");
  });

  it("tells a client of its own that a goal is too large", async () => {
    const client = connected((await served()).url);
    await expect(client.submit([text("x".repeat(8_000_000))])).rejects.toThrow(
      "larger than the limit of 4194304 bytes",
    );
    expect((await finish(client, act("nothing"))).state).toBe("completed");
  });

  it("answers the hosts and origins that it is given", async () => {
    const endpoint = "https://public.example/rpc";
    const { send } = await served({
      endpoint,
      allowedHosts: ["inner.example"],
      allowedOrigins: ["https://app.example"],
    });
    expect((await send(describing, { host: "public.example" }, "/rpc")).json.result.endpoint).toBe(endpoint);
    expect(
      await send(describing, { host: "inner.example:80", origin: "https://app.example" }, "/rpc"),
    ).toMatchObject({
      status: 200,
      headers: { "access-control-allow-origin": "https://app.example" },
    });
  });

  it("never fetches a file's URI", async () => {
    const visited = vi.fn<RequestListener>((_request, response) => response.end());
    const uri = await mock(visited);
    await finish(
      connected((await served()).url),
      act("echo", { kind: "file", mediaType: "text/plain", uri }),
    );
    expect(visited).not.toHaveBeenCalled();
  });

  it("keeps a task for a client that comes back", async () => {
    const { url } = await served();
    const first = connected(url);
    const { id } = await first.submit(act("askByStatus"));
    await reach(first, id, "input-required");
    const reading = expect(collect(first.events(id))).rejects.toThrow("The client is closed.");
    await first.close();
    await reading;

    const second = connected(url);
    await second.provideInput(id, [text("back")]);
    expect(await reach(second, id, "result")).toMatchObject({ result: { parts: [text("back")] } });
  });

  it("lets tasks drain when it closes, and then cancels the rest", async () => {
    const { url, close, open } = await served();
    const client = connected(url);
    const [quick, slow] = [await client.submit(act("askByStatus")), await client.submit(act("wait"))];
    const streams = [];
    for (const { id } of [quick, slow]) streams.push(textOf(await open(rpc("tasks/subscribe", { id }))));
    const draining = close({ drainMs: 600_000 });
    await expect(client.submit(act("nothing"))).rejects.toMatchObject({ code: ErrorCodes.InvalidState });
    await client.provideInput(quick.id, [text("in time")]);
    expect(await streams[0]).toContain('"completed"');
    await Promise.all([close(), draining]);
    expect(await streams[1]).toContain('"canceled"');
  });

  it("mounts as a Fetch-style handler", async () => {
    const handler = createHttpHandler(puppet(), { path: "/agents/puppet" });
    const response = await handler.fetch(new Request(`http://localhost:3000/agents/puppet${DESCRIPTOR}`));
    expect(await response.json()).toMatchObject({ endpoint: "http://localhost:3000/agents/puppet" });
    await handler.close();
  });
});

describe("authentication", () => {
  const oauth2 = { type: "oauth2", metadataUrl: "https://id.example/metadata" };
  const verify = async (secret: string) => (secret === credentials.ann ? "ann" : undefined);

  it.for([
    ["bearer", { type: "bearer", credentials }, {}, "token", "apiKey"],
    ["apiKey", { type: "apiKey", credentials }, {}, "apiKey", "token"],
    ["oauth2", { credentials: verify }, { auth: oauth2 }, "token", "apiKey"],
  ] as const)(
    "by %s admits only a right secret in the right place",
    async ([, auth, descriptor, right, wrong]) => {
      const { url, send } = await served({ auth }, descriptor);
      expect((await finish(connected(url, { [right]: credentials.ann }), act("caller"))).json).toBe("ann");
      for (const options of [{}, { [right]: "anns-secre" }, { [wrong]: credentials.ann }]) {
        const client = connected(url, options);
        await expect(client.submit(act("caller"))).rejects.toMatchObject({ code: ErrorCodes.AuthRequired });
        await expect(collect(client.events("any"))).rejects.toMatchObject({ code: ErrorCodes.AuthRequired });
      }
      expect(await send("not even read")).toMatchObject({
        status: 401,
        headers: { "www-authenticate": expect.any(String) },
      });
    },
  );

  it("keeps each caller's tasks, keys and configuration from the others", async () => {
    const { url } = await served({ auth: { type: "bearer", credentials } });
    const [ann, bob] = [
      connected(url, { token: credentials.ann }),
      connected(url, { token: credentials.bob }),
    ];
    await ann.configure({ depth: "deep" });
    const { id } = await ann.submit(act("ask"), { idempotencyKey: "shared" });
    await reach(ann, id, "input-required");

    const bobs = await finish(bob, act("context"), { idempotencyKey: "shared" });
    expect(bobs.json).toMatchObject({ config: { depth: "shallow" } });
    for (const call of [
      bob.get,
      bob.cancel,
      () => bob.provideInput(id, [text("a")]),
      () => collect(bob.events(id)),
    ]) {
      await expect(call(id)).rejects.toMatchObject({ code: ErrorCodes.TaskNotFound });
    }
    expect((await ann.get(id)).state).toBe("input-required");
  });

  it("lets a remote caller use only the variables that the schema names", async () => {
    vi.stubEnv("NAMED", "named");
    vi.stubEnv("OTHER", "other");
    onTestFinished(() => void vi.unstubAllEnvs());
    const key = { default: { secretRef: "NAMED" }, examples: [{ secretRef: "OTHER" }] };
    const client = connected((await served({}, { configSchema: { properties: { key } } })).url);
    expect((await finish(client, act("context"))).json).toMatchObject({ config: { key: "named" } });
    await client.configure({ key: { secretRef: "OTHER" } });
    expect((await finish(client, act("context"))).error?.code).toBe(ErrorCodes.InvalidConfiguration);
  });

  it("tells only the operator why a check of credentials broke", async () => {
    const [onError, fault] = [vi.fn(), new Error("the directory is down")];
    const { send } = await served({
      onError,
      auth: { type: "bearer", credentials: () => Promise.reject(fault) },
    });
    const { status, body } = await send(rpc("agent/describe"), { authorization: "Bearer a" });
    expect(status).toBe(500);
    expect(body).not.toContain("directory");
    expect(onError.mock.calls).toEqual([[fault]]);
  });

  it.for([
    [{ host: "0.0.0.0" }, {}, "needs authentication"],
    [{}, { auth: { type: "bearer" } }, "declares bearer authentication, so the server needs"],
    [{ auth: { type: "apiKey", credentials } }, { auth: { type: "bearer" } }, "but `auth` is apiKey"],
    [{ auth: { credentials } }, {}, "/type is required"],
    [{ auth: { type: "bearer", credentials: {} } }, {}, "each caller's secret"],
    [{ auth: { type: "bearer", credentials: { ann: undefined } } }, {}, "Credential 1 is empty"],
    [{ auth: { type: "bearer", credentials: { ann: "a", bob: "a" } } }, {}, "Credential 2 repeats"],
    [{ token: "a" }, {}, "serveHttp has no option `token`"],
    [{ maxBytes: 0 }, {}, "`maxBytes` of serveHttp must be a whole number from 1"],
    [{ port: 70_000 }, {}, "from 0 to 65535"],
  ] as const)("refuses to serve with %j and %j", async ([options, descriptor, message]) => {
    await expect(serveHttp(puppet(descriptor), options as never)).rejects.toThrow(message);
  });
});

describe("connectHttp", () => {
  /** A gateway to the server. `decide` may answer a subscription itself, or give the number of bytes to let through. */
  async function behindGateway(decide: (attempt: number) => number | "502") {
    const { url } = await served();
    const lastIds: unknown[] = [];
    const gateway = await mock((incoming, outgoing) => {
      const { method, headers } = incoming;
      const isStream = headers.accept?.includes("event-stream");
      const verdict = isStream ? decide(lastIds.push(headers["last-event-id"])) : Infinity;
      if (verdict === "502") return void outgoing.writeHead(502).end("<h1>Bad gateway</h1>");
      const forwarded = request(url + incoming.url, { method, headers }, async (response) => {
        const body = await textOf(response);
        outgoing.writeHead(response.statusCode ?? 500, response.headers);
        if (verdict >= body.length) outgoing.end(body);
        else outgoing.write(body.slice(0, verdict), () => outgoing.destroy());
      });
      incoming.pipe(forwarded);
    });
    return { gateway, lastIds };
  }

  it("resumes a stream that is cut in mid-event, and neither loses nor repeats anything", async () => {
    const { gateway, lastIds } = await behindGateway((attempt) =>
      attempt === 2 ? "502" : attempt < 5 ? 1000 : Infinity,
    );
    const { events } = await finish(connected(gateway), act("count", { kind: "json", json: 30 }));
    expect(events.map((event) => (event.type === "message" ? event.delta : nameOf(event)))).toEqual([
      "working",
      ...Array.from({ length: 30 }, (_, index) => text(`${index} `)),
      "result",
      "completed",
    ]);
    expect(lastIds).toHaveLength(5);
    expect(Number(lastIds[4])).toBeGreaterThan(0);
  });

  it("gives up after its number of reconnects", async () => {
    const { gateway, lastIds } = await behindGateway(() => "502");
    await expect(finish(connected(gateway, { maxReconnects: 1 }), act("nothing"))).rejects.toThrow(
      "HTTP status 502",
    );
    expect(lastIds).toHaveLength(2);
  });

  it("refuses an event over its limit", async () => {
    const client = connected((await served()).url, { maxBytes: 2000 });
    const { id } = await client.submit(act("echo", text("x".repeat(3000))));
    await expect(collect(client.events(id))).rejects.toThrow("larger than the limit of 2000 bytes");
  });

  it("sends nothing to a place that only a descriptor or a redirect names", async () => {
    const visited = vi.fn<RequestListener>((_request, response) => response.end());
    const elsewhere = await mock(visited);
    const { url } = await served({ endpoint: `${elsewhere}/rpc` });
    await expect(connected(url, { token: "a" }).get("a")).rejects.toThrow("pass it as `endpoint`");
    await expect(connected(url, { endpoint: `${url}/rpc` }).get("a")).rejects.toThrow("There is no task");
    const moved = await mock((_request, response) => response.writeHead(307, { location: elsewhere }).end());
    await expect(connected(moved).describe()).rejects.toThrow("HTTP status 307");
    expect(visited).not.toHaveBeenCalled();
  });

  it("says what is wrong with a server that is no agent", async () => {
    const page = await mock((_request, response) => response.end("<html>"));
    await expect(connected(page).describe()).rejects.toThrow("cannot be read");
    const rude = await mock((incoming) => incoming.socket.destroy());
    await expect(connected(rude).describe()).rejects.toThrow(`Cannot reach the agent at ${rude}`);
    const silent = await mock(() => undefined);
    await expect(connected(silent, { timeoutMs: 20 }).describe()).rejects.toThrow("no answer in 20 ms");
    const newer = await mock((_request, response) =>
      response.setHeader("content-type", "application/json").end('{"agentcomposeVersion":"1.0.0"}'),
    );
    await expect(connected(newer).get("a")).rejects.toMatchObject({ code: ErrorCodes.UnsupportedVersion });
  });

  it("refuses, before sending anything, what would expose a secret", () => {
    expect(() => connectHttp("http://agent.example", { token: "a" })).toThrow("unencrypted");
    expect(() => connectHttp("http://agent.example", { token: "a", allowInsecure: true })).not.toThrow();
    expect(() => connectHttp("https://ann:pw@agent.example")).toThrow("without a user name or password");
    expect(() => connectHttp("https://agent.example", { apiKey: "a\n" })).toThrow("printable ASCII");
  });
});
