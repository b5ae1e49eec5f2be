import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { apiKeys, bearerTokens, createHandler, serve } from "agboss/http";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  authenticate,
  calling,
  eventsOf,
  HELLO,
  json,
  model,
  newApp,
  paid,
  pay,
  refusal,
  served,
  STREAM,
  TILL,
  TillStart,
  TREE,
  TreeStart,
} from "./http-app.js";

const say = (id, ...parts) => ({ id, messages: [{ id: "m", role: "user", parts }] });
const HI = { type: "text", text: "Hi" };

/** `fetch` would not send a Host of our choosing. */
async function statusWithHost(url: string, host: string) {
  const [response] = await once(request(`${url}/health/live`, { headers: { host } }).end(), "response");
  response.resume();
  return response.statusCode;
}

describe("one caller and another's run", () => {
  test.each([
    ["another owner", "ann", "bob"],
    ["one who holds a role", "ann", "meg"],
    ["the same name in another tenant", "ann", "twin"],
    ["a caller with a name, when the run has no owner", undefined, "bob"],
    ["the caller of a server without authentication", "ann", undefined],
  ])("%s cannot read, resume or cancel it", async (_who, owner, token) => {
    const { app, as } = await served(token ? {} : { authenticate: undefined });
    model.replies.push(calling(pay(900)));
    const { executionId, pause } = await app.execute(TillStart, { text: "Pay" }, { owner, thread: "t" });
    const other = as(token);
    const decision = {
      type: "tool-pay-tool",
      state: "approval-responded",
      approval: { id: pause.pauseId, approved: true },
    };

    for (const send of [
      (id) => other.get(`/runs/${id}`),
      (id) => other.get(`/runs/${id}/events`),
      (id) => other.post(`/runs/${id}/resume`, { approved: true }),
      (id) => other.post(`/runs/${id}/resume`, { pauseId: pause.pauseId, approved: true }),
      (id) => other.post(`/runs/${id}/cancel`),
    ]) {
      const [real, missing] = [await send(executionId), await send("missing")];
      expect(real.status).toBe(404);
      expect((await real.text()).replace(executionId, "missing")).toBe(await missing.text());
    }
    expect(await refusal(other.get("/threads/t/run"))).toBe("404 run.unknown-thread");
    expect(await json(other.get("/pauses"))).toEqual({ items: [] });
    expect((await other.get("/chat/t/stream")).status).toBe(204);
    expect((await other.get("/chat/t/stream?include=ended")).status).toBe(204);
    const approving = other.post("/chat", { id: "t", messages: [{ role: "assistant", parts: [decision] }] });
    expect(await refusal(approving)).toBe("409 run.not-paused");
    const own = await json(other.post(TREE, { input: { name: "oak" } }));
    expect(await refusal(other.get(`/runs/${own.executionId}/events?after=0.0~${executionId}`))).toBe(
      "400 option.invalid",
    );
    expect([(await app.runs.get(executionId)).status, paid]).toEqual(["paused", []]);

    await app.cancel("t", { owner });
    // Each tenant has threads of its own.
    const expected = token === "twin" ? 200 : 403;
    expect((await other.post("/chat", say("t", HI))).status).toBe(expected);
    expect((await other.post(TREE, { input: { name: "oak" }, thread: "t" }, STREAM)).status).toBe(expected);
  });

  test("the owner never comes from the body", async () => {
    const { ann, app } = await served();
    for (const field of ["owner", "tenant", "execution", "executionContext", "idempotencyKey", "start"]) {
      expect(await refusal(ann.post(TILL, { ...HELLO, [field]: "bob" }))).toBe("400 serve.bad-request");
    }
    expect(await refusal(ann.post("/runs/x/resume", { approved: true, answeredBy: "meg" }))).toBe(
      "400 serve.bad-request",
    );
    await (await ann.post("/chat", { ...say("t", HI), owner: "bob", tenant: "other" })).text();
    expect((await app.runs.list()).items).toMatchObject([{ owner: "ann" }]);
  });

  test("a start that is not served is not there, and nor are its workflow's runs", async () => {
    const { ann, app } = await served({ starts: [TreeStart] });
    model.replies.push(calling(pay(900)));
    const { executionId } = await app.execute(TillStart, { text: "Pay" }, { owner: "ann", thread: "t" });

    expect(await refusal(ann.post(TILL, HELLO))).toBe("404 serve.choose-start");
    expect(await refusal(ann.get(`/runs/${executionId}`))).toBe("404 run.unknown");
    expect(await refusal(ann.get("/threads/t/run"))).toBe("404 run.unknown-thread");
    expect(await json(ann.get("/pauses"))).toEqual({ items: [] });
    expect(await (await ann.get("/openapi.json")).text()).not.toMatch(/till-workflow|ask-pause/);
  });
});

describe("authentication", () => {
  test("is asked of every route but health and the description", async () => {
    const { as } = await served();
    for (const caller of [as(), as("anne")]) {
      for (const path of ["/runs/x", "/runs/x/events", "/threads/t/run", "/pauses", "/chat/t/stream"]) {
        expect(await refusal(caller.get(path))).toBe("401 serve.unauthenticated");
      }
      for (const path of [TILL, "/runs/x/resume", "/runs/x/cancel", "/chat"]) {
        const response = await caller.post(path, HELLO);
        expect([response.status, response.headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
      }
    }
    expect(await json(as().get("/health/live"))).toEqual({ status: "healthy" });
  });

  test.each([
    ["throws", () => Promise.reject(new Error("The key server at 10.0.0.3 is down"))],
    ["gives true", () => true],
    ["gives no owner", () => ({ owner: undefined })],
    ["gives a role that is no list", () => ({ owner: "ann", roles: "manager" })],
  ])("that %s lets no one in, and is the server's fault", async (_what, authenticate) => {
    const { ann, errors } = await served({ authenticate });
    const response = await ann.get("/pauses");
    expect([response.status, await response.json()]).toEqual([
      500,
      { error: { code: "serve.internal", message: "The server failed. Its log says why." } },
    ]);
    expect(errors).toMatchObject([{ message: expect.stringContaining("`authenticate` failed") }]);
  });

  test("a token that is unset or repeated is refused at once, and not quoted", () => {
    expect(() => bearerTokens([{ token: undefined, owner: "ann" }])).toThrow("is empty");
    expect(() =>
      apiKeys([
        { key: "hush", owner: "ann" },
        { key: "hush", owner: "bob" },
      ]),
    ).toThrow(/^(?!.*hush).*repeats/);
    expect(() => bearerTokens([{ token: "hush" }])).toThrow("`owner`");
    expect(() => bearerTokens([])).toThrow("one or more");
  });
});

describe("who can reach it", () => {
  test("it listens on loopback, and opens no further without authentication", async () => {
    const { app, url } = await served({ authenticate: undefined });
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const code = "serve.needs-authentication";
    await expect(serve(app, { host: "0.0.0.0" })).rejects.toMatchObject({ code });
    await expect(serve(app, { host: "::" })).rejects.toMatchObject({ code });
    for (const options of [
      { allowedHosts: ["*"] },
      { allowedHosts: ["a.example"] },
      { allowedOrigins: ["*"] },
      { publicUrl: "https://a.example" },
    ]) {
      expect(() => createHandler(app, options)).toThrow(expect.objectContaining({ code }));
    }
    await expect(serve(app, { port: Number(new URL(url).port) })).rejects.toMatchObject({
      code: "serve.cannot-listen",
    });
  });

  test("a foreign Host is refused", async () => {
    const { url } = await served({ allowedHosts: ["agents.example"] });
    const hosts = ["localhost:1", "agents.example", "evil.example", "127.0.0.1.evil.example"];
    expect(await Promise.all(hosts.map((host) => statusWithHost(url, host)))).toEqual([200, 200, 403, 403]);
  });

  test("a foreign Origin is refused before anything runs, and an allowed one gets CORS", async () => {
    const { ann, url, app } = await served({ allowedOrigins: ["https://app.example"] });
    for (const origin of ["https://evil.example", "null", "http://127.0.0.1:1"]) {
      expect(await refusal(ann.post(TILL, HELLO, { origin }))).toBe("403 serve.foreign");
    }
    expect((await app.runs.list()).items).toEqual([]);
    const origin = "https://app.example";
    const preflight = await fetch(url + TILL, {
      method: "OPTIONS",
      headers: { origin, "access-control-request-method": "POST" },
    });
    const response = await ann.post(TILL, HELLO, { origin });
    for (const { headers } of [preflight, response])
      expect(headers.get("access-control-allow-origin")).toBe(origin);
    expect(await response.json()).toMatchObject({ status: "finished" });
  });

  test.each([
    [{ autenticate: authenticate }, "no option `autenticate`"],
    [{ authenticate: "token" }, "`authenticate`"],
    [{ basePath: "api" }, "`basePath`"],
    [{ maxBodyBytes: "1mb" }, "`maxBodyBytes`"],
    [{ allowedOrigins: ["app.example"] }, "`allowedOrigins`"],
    [{ authenticate, allowedHosts: [7] }, "`allowedHosts`"],
    [{ bindings: [() => undefined] }, "Call the function"],
    [{ starts: [] }, "`starts`"],
  ])("the mistaken options %o are refused", async (options, message) => {
    const app = await newApp();
    expect(() => createHandler(app, options)).toThrow(message);
  });
});

describe("bad requests", () => {
  test("get a quick refusal, and the server goes on", async () => {
    const { url, ann, errors } = await served({ maxBodyBytes: 1000 });
    const raw = (body, type = "application/json") =>
      refusal(
        fetch(url + TILL, {
          method: "POST",
          body,
          duplex: "half",
          headers: { authorization: "Bearer ann", "content-type": type },
        }),
      );
    const unending = new ReadableStream({ start: (controller) => controller.enqueue(new Uint8Array(2000)) });

    expect(await raw(JSON.stringify({ input: { text: "x".repeat(1000) } }))).toBe("413 serve.bad-request");
    expect(await raw(unending)).toBe("413 serve.bad-request");
    expect(await raw(JSON.stringify(HELLO), "text/plain")).toBe("415 serve.bad-request");
    for (const body of [
      "{",
      "",
      "null",
      "[]",
      "[".repeat(500),
      new Uint8Array([0x22, 0xff, 0x22]),
      '{"__proto__":{}}',
    ]) {
      expect(await raw(body)).toBe("400 serve.bad-request");
    }
    for (const more of [{ thread: 7 }, { thread: null }, { thread: "a\0" }, { metadata: { a: 1 } }]) {
      expect(await refusal(ann.post(TILL, { ...HELLO, ...more }))).toBe("400 option.invalid");
    }
    expect((await json(ann.post(TILL, { input: { text: 7 } }))).error).toMatchObject({
      code: "dto.invalid",
      issues: [{ path: "text" }],
    });
    for (const body of [
      {},
      { id: "t", messages: [] },
      { id: "t", messages: [null] },
      { id: "t", messages: [{ role: "system", parts: [HI] }] },
    ]) {
      expect(await refusal(ann.post("/chat", body))).toBe("400 serve.bad-request");
    }
    expect(await refusal(ann.get("/runs/%E0%A4"))).toBe("404 serve.no-route");
    expect(await refusal(ann.get("/runs/%00"))).toBe("400 option.invalid");
    const wrong = await ann.get(TILL);
    expect([wrong.status, wrong.headers.get("allow")]).toEqual([405, "POST"]);

    const socket = connect(Number(new URL(url).port), "127.0.0.1").resume();
    socket.end(
      `POST ${TILL} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ann\r\nContent-Length: 99\r\n\r\n{`,
    );
    await once(socket, "close");
    expect(await json(ann.post(TILL, HELLO))).toMatchObject({ status: "finished" });
    expect(errors).toEqual([]);
  });

  test("a file's address is never fetched", async () => {
    const asked = [];
    const files = createServer((incoming, response) => response.end(String(asked.push(incoming.url)))).listen(
      0,
      "127.0.0.1",
    );
    onTestFinished(() => void files.close());
    await once(files, "listening");
    const { ann } = await served();
    const file = {
      type: "file",
      mediaType: "text/plain",
      url: `http://127.0.0.1:${files.address().port}/a.txt`,
    };

    expect(await refusal(ann.post("/chat", say("t", HI, file)))).toBe("400 serve.bad-request");
    expect([asked, model.requests]).toEqual([[], []]);
  });
});

describe("failures", () => {
  const ROTTEN = { input: { name: "rotten" } };
  async function allThatIsTold(caller) {
    const run = await json(caller.post(TREE, ROTTEN));
    expect(run).toMatchObject({ status: "failed", error: { code: "step.action" } });
    model.replies.push(calling(pay(-1)));
    const chat = { ...say("t", { type: "data-input", data: ROTTEN.input }), start: "tree-workflow-start" };
    return [
      JSON.stringify(run),
      JSON.stringify(await eventsOf(await caller.get(`/runs/${run.executionId}/events`)).read()),
      await (await caller.post("/chat", chat)).text(),
      await (await caller.post(TILL, HELLO, STREAM)).text(),
    ];
  }

  test("tell the caller their code, and the server their cause", async () => {
    const { ann, errors } = await served();
    for (const text of await allThatIsTold(ann)) expect(text).not.toMatch(/10\.0\.0\.3|http-app/);
    expect(errors[0]).toMatchObject({ code: "step.action", message: expect.stringContaining("10.0.0.3") });
  });

  test("with exposeErrors, tell the message too, but no stack", async () => {
    const { ann } = await served({ exposeErrors: true });
    for (const text of await allThatIsTold(ann)) {
      expect(text).toContain("10.0.0.3");
      expect(text).not.toMatch(/http-app| {4}at /);
    }
  });
});
