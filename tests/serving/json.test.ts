import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Validator } from "@seriousme/openapi-schema-validator";
import { apiKeys, createHandler, toNodeListener } from "agboss/http";
import { provideSqlite } from "agboss/sqlite";
import { milliseconds } from "agboss/units";
import addFormats from "ajv-formats";
import { Ajv2020 } from "ajv/dist/2020.js";
import { Hono } from "hono";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  ASYNC,
  calling,
  eventsOf,
  heldReply,
  HELLO,
  isToken,
  json,
  model,
  newApp,
  paid,
  pay,
  refund,
  refusal,
  served,
  STREAM,
  TILL,
  TREE,
} from "./http-app.js";

const textOf = (events) => events.filter(isToken).map(({ text }) => text);

function onSqlite() {
  const folder = mkdtempSync(join(tmpdir(), "agboss-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return () =>
    newApp({ providers: [provideSqlite({ path: join(folder, "runs.db"), synchronous: "normal" })] });
}

describe("starting a run", () => {
  test("waits for the result, which the run's own address and its thread's give again", async () => {
    const { ann, url } = await served();
    const response = await ann.post(TREE, { input: { name: "Ölbaum" }, thread: "a/b é" });
    const run = await response.json();

    expect(run).toMatchObject({
      status: "finished",
      thread: "a/b é",
      finish: "tree-workflow-finish",
      output: { name: "Ölbaum of ann" },
    });
    expect(response.headers.get("location")).toBe(`${url}/runs/${run.executionId}`);
    expect(await json(ann.get(`/runs/${run.executionId}`))).toEqual(run);
    expect(await json(ann.get(`/threads/${encodeURIComponent("a/b é")}/run`))).toEqual(run);
  });

  test("names the run before the body, and goes on when the client leaves", async () => {
    const { ann, errors } = await served();
    const release = heldReply();
    const leaving = new AbortController();
    const { headers } = await ann.post(TILL, HELLO, {}, leaving.signal);
    leaving.abort();
    const path = `/runs/${headers.get("agboss-execution-id")}`;
    expect(await json(ann.get(path))).toMatchObject({ status: "running" });

    release();
    await (await ann.get(`${path}/events`)).text();
    expect(await json(ann.get(path))).toMatchObject({ status: "finished", output: { text: "Hello" } });
    expect(errors).toEqual([]);
  });

  test("answers at once if that is preferred, and can be cancelled", async () => {
    const { ann, errors } = await served();
    heldReply();
    const response = await ann.post(TILL, HELLO, { prefer: "wait=5, respond-async" });
    const { executionId, status, thread } = await response.json();
    expect([response.status, status]).toEqual([202, "running"]);
    expect(await refusal(ann.post(TILL, { ...HELLO, thread }))).toBe("409 run.thread-busy");

    expect(await json(ann.post(`/runs/${executionId}/cancel`))).toEqual({ cancelled: true });
    const events = await eventsOf(await ann.get(`/runs/${executionId}/events`)).read();
    expect(events.at(-1)).toMatchObject({ type: "run-failed", error: { code: "workflow.cancelled" } });
    expect(await json(ann.get(`/runs/${executionId}`))).toMatchObject({ status: "cancelled" });
    expect(await json(ann.post(`/runs/${executionId}/cancel`))).toEqual({ cancelled: false });
    expect(errors).toEqual([]);
  });

  test("streams, and a client that comes back gets exactly the rest", async () => {
    const { ann } = await served();
    const release = heldReply("Hel", "lo 🌍");
    const stream = eventsOf(await ann.post(TILL, HELLO, STREAM));
    const before = await stream.read(isToken);
    await stream.leave();
    const path = `/runs/${before[0].executionId}/events`;
    const again = eventsOf(
      await ann.get(`${path}?after=${before[0].id}`, { "last-event-id": before.at(-1).id }),
    );
    release();
    const all = [...before, ...(await again.read())];

    expect(all.map(({ type }) => type)).toEqual([
      "run-started",
      "step-started",
      "token",
      "token",
      "model-called",
      "step-finished",
      "result",
    ]);
    expect(textOf(all)).toEqual(["Hel", "lo 🌍"]);
    expect(all.map(({ id }) => id)).toEqual(all.map(({ cursor }) => cursor));
    expect((await ann.get(path, { "last-event-id": all.at(-1).id })).status).toBe(204);
    expect(await refusal(ann.get(`${path}?after=nonsense`))).toBe("400 option.invalid");
    expect(await refusal(ann.get(`${path}?after=zz.0~${before[0].executionId}`))).toBe("400 option.invalid");
    expect(await refusal(ann.get(`${path}?until=never`))).toBe("400 serve.bad-request");
  });

  test.each(["memory", "SQLite"])("runs once for an idempotency key, in %s", async (store) => {
    const { ann, bob, app } = await served({}, store === "SQLite" ? await onSqlite()() : undefined);
    const key = { "idempotency-key": "k1" };
    const oak = { input: { name: "oak" } };
    const runs = await Promise.all(Array.from({ length: 8 }, () => json(ann.post(TREE, oak, key))));
    const [{ executionId, thread }] = runs;
    expect(new Set(runs.map((run) => run.executionId)).size).toBe(1);

    await json(ann.post(TREE, { input: { name: "elm" }, thread }));
    expect(await json(ann.post(TREE, oak, key))).toMatchObject({ executionId });
    expect(await json(bob.post(TREE, oak, key))).toMatchObject({ output: { name: "oak of bob" } });
    expect(await refusal(ann.post(TREE, { input: { name: "elm" } }, key))).toBe("409 serve.key-reused");
    expect(await refusal(ann.post(TILL, HELLO, key))).toBe("409 serve.key-reused");
    expect(await refusal(ann.post(TREE, { ...oak, thread: "t" }, key))).toBe("400 option.invalid");
    expect(await refusal(bob.post(TREE, { ...oak, thread: `key-${"a".repeat(43)}` }))).toBe(
      "400 option.invalid",
    );
    expect((await app.runs.list()).items).toHaveLength(3);
  });

  test("requests with one key that arrive in the same instant share a run", async () => {
    const app = await newApp();
    const handler = createHandler(app);
    const headers = { "content-type": "application/json", "idempotency-key": "k" };
    const post = () =>
      handler(
        new Request(`http://localhost${TREE}`, { method: "POST", headers, body: '{"input":{"name":"oak"}}' }),
      );
    await Promise.all([post(), post(), post()].map(json));
    expect((await app.runs.list()).items).toHaveLength(1);
  });
});

describe("pauses", () => {
  test("the owner finds an approval, answers it, and is streamed what follows", async () => {
    const { ann } = await served();
    model.replies.push(calling(pay(900)));
    const { executionId, status, pauses } = await json(ann.post(TILL, HELLO));
    const [{ pauseId, args }] = pauses;
    expect([status, args]).toEqual(["paused", { cents: 900, card: "***" }]);
    expect(await json(ann.get("/pauses"))).toMatchObject({ items: [{ pauseId, executionId }] });
    const rest = await eventsOf(await ann.get(`/runs/${executionId}/events?until=rest`)).read();
    expect(rest.at(-1).result.status).toBe("paused");
    const watcher = eventsOf(
      await ann.get(`/runs/${executionId}/events`, { "last-event-id": rest.at(-1).id }),
    );

    const path = `/runs/${executionId}/resume`;
    expect(await refusal(ann.post(path, { approved: "yes" }))).toBe("400 dto.invalid");
    expect(await refusal(ann.post(path, {}))).toBe("400 option.invalid");
    expect(await refusal(ann.post(path, { pauseId: "other", approved: true }))).toBe("404 pause.unknown");
    const events = await eventsOf(await ann.post(path, { pauseId, approved: true }, STREAM)).read();

    expect(events[0]).toMatchObject({ type: "pause-closed", outcome: "approved" });
    expect(events.at(-1).result).toMatchObject({ status: "finished" });
    expect(await watcher.read()).toEqual(events);
    expect(await refusal(ann.post(path, { pauseId, approved: true }))).toBe("409 run.not-paused");
    expect(paid).toEqual([900]);
  });

  test("another process answers a question, and waits for the result", async () => {
    const appOnFile = onSqlite();
    const [one, other] = [await served({}, await appOnFile()), await served({}, await appOnFile())];
    model.replies.push(calling(["ask-pause", { question: "Which?" }]), { text: "That one." });
    const { executionId } = await json(one.ann.post(TILL, HELLO));

    const run = await json(other.ann.post(`/runs/${executionId}/resume`, { answer: { replyWith: "Blue" } }));
    expect(run).toMatchObject({ status: "finished", output: { text: "That one." } });
    expect(await json(one.ann.get(`/runs/${executionId}`))).toEqual(run);
  });

  test("a role's pause is for one who holds it, in that tenant, and is not the owner", async () => {
    const { ann, bob, meg, as, app } = await served();
    model.replies.push(calling(refund(50)));
    const { executionId, pauses } = await json(ann.post(TILL, HELLO));
    expect(pauses[0]).not.toHaveProperty("pauseId");
    for (const caller of [ann, as("twin")])
      expect(await json(caller.get("/pauses?role=manager"))).toEqual({ items: [] });
    expect(await json(ann.get("/pauses"))).toEqual({ items: [] });
    expect(await refusal(bob.get("/pauses?role=manager"))).toBe("403 pause.wrong-answerer");
    expect(await refusal(meg.get("/pauses?limit=many"))).toBe("400 option.invalid");
    const [{ pauseId, owner }] = (await json(meg.get("/pauses?role=manager"))).items;
    expect(owner).toBe("ann");

    const answer = (caller) =>
      caller.post(`/runs/${executionId}/resume`, { pauseId, approved: true }, STREAM);
    expect(await refusal(answer(ann))).toBe("403 pause.wrong-answerer");
    expect(await refusal(answer(bob))).toBe("404 run.unknown");
    expect(await refusal(answer(as("twin")))).toBe("404 run.unknown");
    expect(await refusal(meg.get(`/runs/${executionId}`))).toBe("404 run.unknown");
    expect((await answer(meg)).status).toBe(204);
    await vi.waitFor(async () => expect((await app.runs.get(executionId)).status).toBe("finished"), 60_000);
    expect(paid).toEqual([-50]);
  });
});

describe("an app that closes", () => {
  test.each(["memory", "SQLite"])(
    "refuses new runs, and gives the results of those it drains, in %s",
    async (store) => {
      const { ann, as, app, errors } = await served({}, store === "SQLite" ? await onSqlite()() : undefined);
      expect(await json(as().get("/health/ready"))).toEqual({ status: "healthy" });
      const releases = [heldReply(), heldReply()];
      const waiting = await ann.post(TILL, HELLO);
      const stream = eventsOf(await ann.post(TILL, HELLO, STREAM));
      await stream.read(isToken);

      const closing = app.close();
      const ready = await as().get("/health/ready");
      expect([ready.status, await ready.json()]).toEqual([503, { status: "unhealthy" }]);
      expect(await refusal(ann.post(TILL, HELLO))).toBe("503 app.stopping");
      releases[0]();
      const run = await waiting.json();
      expect(run).toMatchObject({ status: "finished" });
      releases[1]();
      await closing;

      expect((await stream.read()).at(-1)).toMatchObject({
        type: "result",
        result: { output: { text: "Hello" } },
      });
      expect(await refusal(ann.get(`/runs/${run.executionId}/events`))).toBe("503 app.stopping");
      expect(errors).toEqual([]);
    },
  );

  test("tells the clients of a run that it has to leave to come back", async () => {
    const { ann, app } = await served();
    heldReply();
    const waiting = await ann.post(TILL, HELLO);
    const stream = eventsOf(await ann.get(`/runs/${waiting.headers.get("agboss-execution-id")}/events`));
    await stream.read(isToken);
    await app.close({ timeout: milliseconds(0) });

    expect(await waiting.json()).toMatchObject({ status: "running" });
    expect((await stream.read()).at(-1)).toMatchObject({
      type: "stream-failed",
      error: { code: "app.stopping" },
    });
  });
});

describe("the OpenAPI document", () => {
  test("is valid, names how to authenticate, and describes what the routes take and give", async () => {
    const { ann, as, url } = await served();
    const document = await json(as().get("/openapi.json"));
    const validator = new Validator();
    expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
    expect(() => validator.resolveRefs()).not.toThrow();
    expect(document).toMatchObject({
      info: { title: "till", version: "2.1.0" },
      servers: [{ url }],
      security: [{ bearer: [] }],
    });

    const ajv = addFormats(new Ajv2020({ strict: false })).addSchema(document, "api");
    const fits = (path, method, part, value) =>
      ajv.validate(
        `api#/paths/${encodeURIComponent(path.replaceAll("/", "~1"))}/${method}/${part}/content/application~1json/schema`,
        value,
      );
    const tree = { input: { name: "a", children: [{ name: "b", children: [{ name: "c" }] }] } };
    expect(fits(TREE, "post", "requestBody", tree)).toBe(true);
    expect(
      fits(TREE, "post", "requestBody", {
        input: { name: "a", children: [{ children: [{ name: 1 }], name: "b" }] },
      }),
    ).toBe(false);
    const run = await json(ann.post(TREE, tree));
    expect(fits(TREE, "post", "responses/200", run)).toBe(true);
    expect(fits(TREE, "post", "responses/200", { ...run, output: { text: "no tree" } })).toBe(false);
    expect(
      fits(TREE, "post", "responses/200", await json(ann.post(TREE, { input: { name: "rotten" } }))),
    ).toBe(true);
    expect(fits(TREE, "post", "responses/default", await json(ann.post(TREE, { input: {} })))).toBe(true);
    model.replies.push(calling(pay(900)));
    expect(fits(TILL, "post", "responses/202", await json(ann.post(TILL, HELLO, ASYNC)))).toBe(true);
    await vi.waitFor(async () => expect((await json(ann.get("/pauses"))).items).toHaveLength(1), 60_000);
    expect(fits("/pauses", "get", "responses/200", await json(ann.get("/pauses")))).toBe(true);
    expect(fits("/runs/{run}/resume", "post", "requestBody", { answer: { replyWith: "Blue" } })).toBe(true);

    for (const [path, methods] of Object.entries(document.paths)) {
      const response = await ("get" in methods ? ann.get : ann.post)(path.replace(/\{\w+\}/, "x"));
      expect((await response.json()).error?.code, path).not.toBe("serve.no-route");
    }
  });

  test("names an API key's header, and the address behind a proxy", async () => {
    const authenticate = apiKeys([{ key: "k", owner: "ann" }], { header: "X-Key" });
    const { as } = await served({ authenticate, publicUrl: "https://agents.example.com/v1/" });
    const document = await json(as().get("/openapi.json"));
    expect(await new Validator().validate(document)).toEqual({ valid: true });
    expect(document.servers).toEqual([{ url: "https://agents.example.com/v1" }]);
    expect(document.components.securitySchemes).toEqual({
      "X-Key": { type: "apiKey", in: "header", name: "X-Key" },
    });
    expect(await refusal(as("k").get("/pauses"))).toBe("401 serve.unauthenticated");
    expect((await as().get("/pauses", { "x-key": "k" })).status).toBe(200);
  });
});

describe("mounting", () => {
  const post = {
    method: "POST",
    body: JSON.stringify(HELLO),
    headers: { "content-type": "application/json", ...STREAM },
  };

  test("in Hono, beside its own routes", async () => {
    const handler = createHandler(await newApp(), { basePath: "/agent/" });
    const hono = new Hono().get("/", (c) => c.text("home")).all("/agent/*", (c) => handler(c.req.raw));
    const release = heldReply();
    const response = await hono.request(`/agent${TILL}`, post);
    const stream = eventsOf(response);
    const [{ executionId }] = await stream.read(isToken);
    release();

    expect((await stream.read()).at(-1).type).toBe("result");
    expect(response.headers.get("location")).toBe(`http://localhost/agent/runs/${executionId}`);
    expect(await (await hono.request("/")).text()).toBe("home");
    expect(await refusal(hono.request("/agent/nothing"))).toBe("404 serve.no-route");
  });

  test("in Node's own server, and as a route handler that is given a second argument", async () => {
    const handler = createHandler(await newApp(), { basePath: "/api/agent" });
    const server = createServer(toNodeListener(handler)).listen(0, "127.0.0.1");
    onTestFinished(() => server.close().closeAllConnections());
    await once(server, "listening");
    const origin = `http://127.0.0.1:${server.address().port}`;

    expect(textOf(await eventsOf(await fetch(`${origin}/api/agent${TILL}`, post)).read())).toEqual(["Done."]);
    expect(await refusal(fetch(origin + TILL, post))).toBe("404 serve.no-route");
    const live = await handler(new Request(`${origin}/api/agent/health/live`), {
      params: Promise.resolve({}),
    });
    expect(await live.json()).toEqual({ status: "healthy" });
  });
});
