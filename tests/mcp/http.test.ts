import { getEventListeners } from "node:events";
import { InMemoryEventStore } from "@modelcontextprotocol/sdk/examples/shared/inMemoryEventStore.js";
import { seconds } from "agboss/units";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { deferred, failureOf, never } from "../runtime/components.js";
import { answering, connected, Remote, texts } from "./components.js";
import { smallServer } from "./servers/small.js";
import { eventually, serve } from "./support.js";

async function listening(behaviour = {}, transport = {}) {
  const events: string[] = [];
  const served = await serve(
    () => smallServer({ note: (event) => events.push(event), die: never, ...behaviour }),
    transport,
  );
  return { events, served, url: served.url };
}

async function remote(behaviour = {}, transport = {}, settings = {}) {
  const all = await listening(behaviour, transport);
  return { ...all, ...(await connected(Remote, { url: all.url, ...settings })) };
}

/** Timers stand still until the test moves them. The network is real. */
function fakeTimers() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
}

const HELLO = answering({ content: texts("Hello") });

describe("a call", () => {
  const image = { type: "image", data: "", mimeType: "image/png" };
  const file = { type: "resource", resource: { uri: "file:///a", text: "A file" } };

  it.for([
    ["as_count", { structuredContent: { count: 1, extra: 2 }, content: texts("One") }, { count: 1 }],
    ["as_count", { content: texts('{"count": 2}') }, { count: 2 }],
    ["as_count", { content: texts("Two") }, /not JSON\. Declare .* PlainTextDto/],
    ["as_count", { structuredContent: { count: -1 } }, /ran as_count, but .* CountDto is invalid: count/],
    ["as_count", {}, /count: is required/],
    ["as_text", { content: [...texts('{"a": 1}'), image, file] }, { text: '{"a": 1}\nA file' }],
    ["as_text", { structuredContent: { text: "Own" }, content: texts('{"text":"Own"}') }, { text: "Own" }],
    ["as_text", { structuredContent: { count: 1 } }, { text: '{"count":1}' }],
    ["as_text", {}, { text: "" }],
    ["as_text", { content: [image] }, /only image content/],
  ] as const)("of %s reads %j", async ([tool, result, expected]) => {
    const call = (await remote()).server.call(tool, answering(result));
    if (!(expected instanceof RegExp)) return expect(await call).toEqual(expected);
    expect(await failureOf(call)).toMatchObject({
      code: "mcp.invalid-result",
      message: expect.stringMatching(expected),
    });
  });

  it("is not sent if it is invalid or aborted, and quotes a protocol error", async () => {
    const { server, events } = await remote();
    expect((await failureOf(server.call("as_text", { text: 1 }))).code).toBe("dto.invalid");
    expect((await failureOf(server.call("as_text", { text: "", more: 1 }))).code).toBe("dto.invalid");
    expect((await failureOf(server.call("toString", {}))).code).toBe("mcp.undeclared-tool");
    expect(await failureOf(server.call("as_text", HELLO, AbortSignal.abort("Early")))).toBe("Early");
    expect(events).toEqual([]);
    expect(await failureOf(server.call("as_text", { text: "{" }))).toMatchObject({
      code: "mcp.tool-error",
      message: expect.stringMatching(/as_text failed: .*JSON/),
    });
  });

  it.for([false, true])("brings megabytes whole, as JSON: %s", async (enableJsonResponse) => {
    const text = "é🙂".repeat(500_000);
    const { server } = await remote(
      { die: () => ({ content: [], structuredContent: { text } }) },
      { enableJsonResponse },
    );
    expect(await server.call("die", {})).toEqual({});
    const shorter = text.slice(0, 300_000);
    expect((await server.call("as_text", answering({ content: texts(shorter) }))).text === shorter).toBe(
      true,
    );
  });

  it("leaves no listener on a signal that lives long", async () => {
    const { server } = await remote({}, { enableJsonResponse: true });
    const { signal } = new AbortController();
    for (let count = 0; count < 20; count++) await server.call("as_text", HELLO, signal);
    await failureOf(server.call("as_count", HELLO, signal));
    expect(getEventListeners(signal, "abort")).toEqual([]);
  });

  it("waits as long as its step, beyond the SDK's minute, and is cancelled with it", async () => {
    const [arrived, release] = [deferred(), deferred<object>()];
    const { server, inStep, events } = await remote({ die: () => (arrived.resolve(), release.promise) });
    fakeTimers();
    const run = inStep(() => server.call("die", {}).then(() => ({ count: 1 })));
    await arrived.promise;
    vi.advanceTimersByTime(600_000);
    vi.useRealTimers();
    release.resolve({ content: [] });
    expect((await run).output).toEqual({ count: 1 });

    const [step, own] = [new AbortController(), new AbortController()];
    const cancelled = failureOf(inStep(() => server.call("wait", {}, own.signal), { signal: step.signal }));
    await eventually(() => expect(events).toContain("wait"));
    step.abort();
    await cancelled;
    await eventually(() => expect(events.slice(-2)).toEqual(["wait", "cancelled"]));
  });

  it("is cancelled at the server's `timeout`", async () => {
    const arrived = deferred();
    const { server, events } = await remote(
      { die: () => (arrived.resolve(), never()) },
      {},
      { timeout: seconds(90) },
    );
    fakeTimers();
    const call = failureOf(server.call("die", {}));
    await arrived.promise;
    vi.advanceTimersByTime(90_000);
    vi.useRealTimers();
    expect(await call).toMatchObject({
      code: "mcp.timeout",
      message: expect.stringMatching(/90 s.*may have run/),
    });
    await eventually(() => expect(events).toEqual(["die", "cancelled"]));
  });
});

describe("a session", () => {
  it.for([404, 400])(
    "that the server forgot, with HTTP %i, is replaced once for all calls",
    async (status) => {
      const { server, served, events, app } = await remote();
      served.expired = status;
      served.sessions.clear();
      const answers = await Promise.all([1, 2, 3, 4].map(() => server.call("as_text", HELLO)));
      expect(answers).toEqual(Array(4).fill({ text: "Hello" }));
      expect([served.opened, events.length]).toEqual([2, 4]);
      await app.close();
      await eventually(() => expect(served.sessions.size).toBe(0));
    },
  );

  it("is tried again by a later call, after the server has been away", async () => {
    const { server, served, events } = await remote();
    await served.stop();
    // A kept connection that is found closed only by writing to it leaves the outcome unknown.
    await eventually(async () => {
      expect(await failureOf(server.call("as_text", HELLO))).toMatchObject({
        code: "mcp.unavailable",
        message: expect.stringContaining("ECONNREFUSED"),
      });
    });
    await served.start();
    expect(await server.call("as_text", HELLO)).toEqual({ text: "Hello" });
    expect(events).toEqual(["as_text"]);
  });

  it("is not replaced for ever", async () => {
    const { server, served } = await remote();
    const isCall = ({ headers }) => Number(headers["content-length"]) > 1000;
    served.intercept = (request, response) => isCall(request) && response.writeHead(404).end();
    expect((await failureOf(server.call("as_text", { text: "x".repeat(1000) }))).code).toBe(
      "mcp.unavailable",
    );
    expect(served.opened).toBe(2);
  });

  it.for([
    ["an event stream", () => ({})],
    ["JSON", () => ({ enableJsonResponse: true })],
    ["a stream that could be resumed", () => ({ eventStore: new InMemoryEventStore() })],
  ] as const)("that dies before answering by %s does not get the call again", async ([, transport]) => {
    const { server, served, events } = await remote({}, transport());
    const call = failureOf(server.call("wait", {}));
    await eventually(() => expect(events).toEqual(["wait"]));
    served.sessions.clear();
    served.cut();
    expect(await call).toMatchObject({
      code: "mcp.outcome-unknown",
      message: expect.stringContaining("may have run"),
    });
    await eventually(() => server.call("as_text", HELLO));
    expect(events).toEqual(["wait", "as_text"]);
  });

  it("resumes a stream that the server closed on purpose", async () => {
    const resumed = deferred<object>();
    const die = ({ closeSSEStream }) => (closeSSEStream(), resumed.promise);
    const { server, served, events } = await remote({ die }, { eventStore: new InMemoryEventStore() });
    served.intercept = ({ method }) => void (method === "GET" && resumed.resolve({ content: [] }));
    expect(await server.call("die", {})).toEqual({});
    expect(events).toEqual(["die"]);
  });

  it.for([
    [429, "mcp.unavailable"],
    [400, "mcp.unavailable"],
    [502, "mcp.outcome-unknown"],
    [202, "mcp.outcome-unknown"],
  ] as const)("that answers a call with HTTP %i gives %s, and gets it once", async ([status, code]) => {
    const { server, served } = await remote();
    const intercept = (served.intercept = vi.fn((_request, response) => response.writeHead(status).end()));
    expect((await failureOf(server.call("as_text", HELLO))).code).toBe(code);
    expect(intercept).toHaveBeenCalledOnce();
  });
});

describe("starting", () => {
  it("sends the headers, and keeps their values and the URL's out of an error", async () => {
    const { served, url } = await listening();
    served.intercept = ({ headers, url: path }, response) =>
      headers.authorization !== "Bearer right-key" &&
      response.writeHead(401).end(`${headers.authorization?.slice(7)} is no key for ${path}`);
    const settings = { url: `${url}?key=in-the-url`, headers: { Authorization: "AUTH" } };
    await connected(Remote, settings, { AUTH: "Bearer right-key\n" });
    expect(await failureOf(connected(Remote, settings, { AUTH: "Bearer wrong-key" }))).toMatchObject({
      code: "mcp.unavailable",
      message: expect.stringMatching(
        /HTTP 401\. Check its `headers`\. It said: \*\*\* is no key for \/mcp\*\*\*$/,
      ),
    });
    expect((await failureOf(connected(Remote, settings))).message).toContain("needs AUTH,");
    expect((await failureOf(connected(Remote, settings, { AUTH: "two\nlines" }))).message).toMatch(
      /one line of Latin-1 text\.$/,
    );
  });

  it.for([
    [404, "text/html", /HTTP 404\. Check its `url`\.$/],
    [200, "text/html", /Unexpected content type: text\/html/],
    [200, "application/json", /its response is not an MCP message/],
    [200, "text/event-stream", /the connection was lost/],
  ] as const)("fails on HTTP %i with %s", async ([status, type, message]) => {
    const { served, url } = await listening();
    served.intercept = (_request, response) =>
      response.writeHead(status, { "content-type": type }).end("<html>");
    expect(await failureOf(connected(Remote, { url }))).toMatchObject({
      code: "mcp.unavailable",
      message: expect.stringMatching(message),
    });
  });

  it("refuses a URL that is missing, or holds credentials", async () => {
    const { url } = await listening();
    expect((await failureOf(connected(Remote, {}))).message).toMatch(/`url` .* an http or https URL/);
    const error = await failureOf(connected(Remote, { url: url.replace("//", "//me:hunter22@") }));
    expect(error.message).toMatch(/without credentials, which go in `headers`\.$/);
  });

  it("gives up on a list that repeats its cursor", async () => {
    const { url } = await listening({ nextCursor: () => "2" });
    expect((await failureOf(connected(Remote, { url }))).message).toContain("its list of tools does not end");
  });

  it("gives up on a list that always has a new cursor", async () => {
    const { url } = await listening({ nextCursor: String }, { enableJsonResponse: true });
    const error = await failureOf(connected(Remote, { url, timeout: seconds(100) }));
    expect(error.message).toContain("its list of tools does not end");
  });
});
