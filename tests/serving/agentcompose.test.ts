import {
  type AgentClient,
  connectHttp,
  ErrorCodes,
  type Part,
  spawnStdio,
  type TaskEvent,
} from "agboss/agentcompose";
import { agentComposeBinding, apiKeys } from "agboss/http";
import { describe, expect, onTestFinished, test } from "vitest";
import { faultsBy, hasPublicSchemas } from "../agentcompose/public-schemas.js";
import { counter, eventually, post, rawHost, REFUND, setUp } from "./counter/support.js";

const text = (words: string): Part[] => [{ kind: "text", text: words }];
const json = (value: unknown): Part[] => [{ kind: "json", json: value }];
const by = (workflow: string) => ({ capabilityId: `${workflow}-workflow-start` });
const PAID = 'Done: {"paid":900}';

const MOVES = {
  submitted: ["working", "canceled"],
  working: ["input-required", "completed", "failed", "canceled"],
  "input-required": ["working", "canceled"],
};

function valid<Value>(schema: string, value: Value) {
  if (hasPublicSchemas) expect(faultsBy(`${schema}.json`, value), JSON.stringify(value)).toEqual([]);
  return value;
}

/** Holds a task's events from the first against the state machine, and gives its states. */
function statesIn(events: readonly TaskEvent[]) {
  const states = ["submitted"];
  for (const event of events) {
    valid("event", event);
    if (event.type !== "status") expect(states.at(-1), event.type).toBe("working");
    else expect(MOVES[states[states.push(event.state) - 2]]).toContain(event.state);
  }
  return states.slice(1);
}

const textIn = (events: readonly TaskEvent[]) =>
  events
    .map((event) => (event.type === "message" && event.delta.kind === "text" ? event.delta.text : ""))
    .join("");

/** The SDK's client, with each reply held against its schema. */
function checked(client: AgentClient) {
  onTestFinished(() => client.close());
  const task = async (reply: ReturnType<AgentClient["get"]>) => valid("task", await reply);
  const follow = (id: string) => {
    const events: TaskEvent[] = [];
    const ended = (async () => {
      for await (const event of client.events(id)) events.push(event);
      return { events, states: statesIn(events), text: textIn(events) };
    })();
    ended.catch(() => undefined);
    const seen = (like: object) =>
      eventually(() => expect(events).toContainEqual(expect.objectContaining(like)));
    return { events, ended, seen, asked: () => seen({ state: "input-required" }) };
  };
  return {
    client,
    follow,
    get: (id: string) => task(client.get(id)),
    cancel: (id: string) => task(client.cancel(id)),
    provideInput: (id: string, input: Part[]) => task(client.provideInput(id, input)),
    async submit(goal: Part[], options = {}) {
      const submitted = await task(client.submit(goal, options));
      return { ...submitted, ...follow(submitted.id) };
    },
  };
}

/** Each `connect` is to a new server on the same store. */
async function serversOver(transport: "stdio" | "HTTP") {
  const stage = await setUp();
  const connect = async (caller = "ann") => {
    if (transport === "stdio")
      return checked(spawnStdio(process.execPath, stage.host("agentcompose", caller)));
    const { url } = await stage.listen({ bindings: [agentComposeBinding()] });
    return checked(connectHttp(url, { token: `${caller}-token` }));
  };
  return { ...stage, connect };
}

describe.for(["stdio", "HTTP"] as const)("over %s", (transport) => {
  test("capabilities are starts, and a task is a run", async () => {
    const { client, submit, get, cancel } = await (await serversOver(transport)).connect();
    const descriptor = valid("agent-descriptor", await client.describe());
    expect(descriptor).toMatchObject({ id: "counter", version: "2.0.0" });
    expect(descriptor.auth).toEqual(transport === "HTTP" ? { type: "bearer" } : undefined);
    expect(descriptor.capabilities.find(({ id }) => id === "total-workflow-start")).toMatchObject({
      inputModes: ["application/json"],
      extensions: {
        "agboss.inputSchema": { type: "array" },
        "agboss.outputSchemas": { "total-workflow-finish": { required: ["paid"] } },
      },
    });
    expect(await client.configure({})).toEqual({});
    await expect(client.configure({ a: 1 })).rejects.toMatchObject({ code: ErrorCodes.InvalidConfiguration });

    const first = await submit(text("Hello"), { metadata: { attempt: 1 } });
    expect(await first.ended).toMatchObject({ states: ["working", "completed"], text: "Message 1" });
    expect(first.events[1]).toMatchObject({ type: "progress", message: "clerk-agent" });
    expect(await cancel(first.id)).toMatchObject({
      state: "completed",
      result: { parts: text("Message 1") },
    });
    expect((await (await submit(text("Again"), { extensions: first.extensions })).ended).text).toBe(
      "Message 2",
    );

    const keyed = { ...by("total"), idempotencyKey: "k" };
    const total = await submit(json([REFUND, REFUND]), keyed);
    expect((await total.ended).events.at(-2)).toMatchObject({ result: { parts: json({ paid: 1800 }) } });
    expect((await submit(json([REFUND]), keyed)).id).toBe(total.id);

    const failed = await submit(json([{ ...REFUND, cents: -1 }]), by("total"));
    expect((await failed.ended).states).toEqual(["working", "failed"]);
    const { error } = await get(failed.id);
    expect(error).toMatchObject({ code: ErrorCodes.InternalError, data: { code: "step.action" } });
    expect(error?.message.includes("The till is short.")).toBe(transport === "stdio");
    expect(JSON.stringify(error)).not.toMatch(/\.js|\bat /);
    expect(failed.events.at(-2)).toMatchObject({ type: "error", error });

    for (const [goal, options, code] of [
      [text("Hello"), by("no"), ErrorCodes.CapabilityNotSupported],
      [json(REFUND), {}, ErrorCodes.CapabilityNotSupported],
      [text("Hello"), by("total"), ErrorCodes.InvalidGoal],
      [json([{ cents: "1" }]), by("total"), ErrorCodes.InvalidGoal],
      [[...json({ text: "a" }), ...json({ text: "b" })], by("chat"), ErrorCodes.InvalidGoal],
      [
        [...text("Read"), { kind: "file", mediaType: "text/plain", uri: import.meta.url }],
        {},
        ErrorCodes.InvalidGoal,
      ],
      [text("Hello"), { extensions: { "agboss.thread": 7 } }, ErrorCodes.InvalidParams],
    ] as [Part[], object, number][]) {
      await expect(submit(goal, options)).rejects.toMatchObject({ code });
    }
  });

  test("a pause is input-required, if it is the caller who is asked", async () => {
    const { connect, newApp, heldCall } = await serversOver(transport);
    const { submit, get, provideInput, cancel } = await connect();
    const refund = await submit(text("refund-tool"));
    await refund.asked();
    expect(refund.events.at(-1)).toMatchObject({
      prompt: [{ text: expect.stringContaining("Approve refund-tool") }, { json: { args: { iban: "***" } } }],
    });
    expect(await get(refund.id)).toMatchObject({
      state: "input-required",
      extensions: { "agboss.pauses": [{ kind: "approval" }] },
    });
    await expect(provideInput(refund.id, text("yes"))).rejects.toMatchObject({
      code: ErrorCodes.InvalidGoal,
    });
    await expect(
      provideInput(refund.id, json({ approved: true, pauseId: "an-earlier-one" })),
    ).rejects.toMatchObject({
      code: ErrorCodes.InvalidState,
    });
    await expect(provideInput(refund.id, json({ approved: true, resaon: "" }))).rejects.toThrow("resaon");
    const stale = text('{"approved": true, "pauseId": "an-earlier-one"}');
    await expect(provideInput(refund.id, stale)).rejects.toMatchObject({ code: ErrorCodes.InvalidState });
    await provideInput(refund.id, json({ approved: true }));
    expect(await refund.ended).toMatchObject({
      states: ["working", "input-required", "working", "completed"],
      text: PAID,
    });
    await expect(provideInput(refund.id, json({ approved: true }))).rejects.toMatchObject({
      code: ErrorCodes.InvalidState,
    });

    const consent = await submit(json(REFUND), by("consent"));
    await consent.asked();
    expect(consent.events.at(-1)).toMatchObject({
      prompt: [{}, { json: { answerSchema: { required: ["agreed"] } } }],
    });
    await provideInput(consent.id, json({ agreed: true }));
    expect((await consent.ended).events.at(-2)).toMatchObject({ result: { parts: json({ agreed: true }) } });

    expect((await (await submit(text("tip-tool"))).ended).states).toEqual(["working", "completed"]);

    const bonus = await submit(text("bonus-tool"));
    await bonus.seen({ message: "Waiting for manager" });
    await expect(provideInput(bonus.id, json({ approved: true }))).rejects.toMatchObject({
      code: ErrorCodes.InvalidState,
    });
    const app = await newApp();
    await app.resume(String(bonus.extensions?.["agboss.thread"]), { approved: true }, { answeredBy: "meg" });
    expect(await bonus.ended).toMatchObject({ states: ["working", "completed"], text: PAID });

    const hasty = await submit(json(REFUND), by("hasty"));
    await hasty.asked();
    await (await newApp([counter.HourAheadClock])).recover();
    expect((await hasty.ended).states).toEqual(["working", "input-required", "working", "failed"]);

    const dropped = await submit(text("refund-tool"));
    await dropped.asked();
    expect((await cancel(dropped.id)).state).toBe("canceled");
    expect((await dropped.ended).states).toEqual(["working", "input-required", "canceled"]);

    const stopped = await submit(text("hold"));
    const model = await heldCall();
    await cancel(stopped.id);
    await model.closed;
    expect((await stopped.ended).states).toEqual(["working", "canceled"]);
  });

  test("a paused task outlives its server, and only its caller can read, answer or cancel it", async () => {
    const { connect } = await serversOver(transport);
    const before = await connect();
    const { id, extensions, asked } = await before.submit(text("refund-tool"), { idempotencyKey: "k" });
    await asked();
    await before.client.close();

    const bob = await connect("bob");
    for (const other of transport === "HTTP" ? [bob, await connect("namesake")] : [bob]) {
      const tries = [
        other.get(id),
        other.cancel(id),
        other.provideInput(id, json({ approved: true })),
        other.follow(id).ended,
      ];
      expect(await Promise.allSettled(tries)).toMatchObject(
        tries.map(() => ({ reason: { code: ErrorCodes.TaskNotFound } })),
      );
      expect((await other.submit(text("Hello"), { idempotencyKey: "k" })).id).not.toBe(id);
    }
    await expect(bob.submit(text("Hello"), { extensions })).rejects.toMatchObject({
      data: { code: "run.thread-owner" },
    });

    const after = await connect();
    const reader = after.follow(id);
    await reader.asked();
    await after.provideInput(id, json({ approved: true }));
    expect((await reader.ended).states).toEqual(["working", "input-required", "working", "completed"]);
    expect(await (await connect()).follow(id).ended).toMatchObject({
      states: ["working", "completed"],
      text: PAID,
    });
  });
});

/** A subscription's frames as they come. */
function subscribe(url: string, id: string, after?: number) {
  const frames: { id: number; event: TaskEvent }[] = [];
  const ended = (async () => {
    const headers = after === undefined ? {} : { "last-event-id": String(after) };
    const { body } = await post(
      `${url}/agentcompose`,
      { id: 1, method: "tasks/subscribe", params: { id } },
      headers,
    );
    let rest = "";
    for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      const blocks = (rest + chunk).split("\n\n");
      rest = blocks.pop() ?? "";
      for (const [, number, data] of blocks.map((block) => /^id: (\d+)\n.*\ndata: (.*)$/.exec(block) ?? [])) {
        if (data) frames.push({ id: Number(number), event: valid("jsonrpc", JSON.parse(data)).params });
      }
    }
    const ids = [after ?? 0, ...frames.map((frame) => frame.id)];
    expect(ids).toEqual([...new Set(ids)].sort((a, b) => a - b));
    return frames.map(({ event }) => event);
  })();
  const says = (words: string) =>
    eventually(() => expect(textIn(frames.map(({ event }) => event))).toBe(words));
  return { frames, ended, says };
}

test("from any event's id, another server gives exactly the rest", async () => {
  const { listen, heldCall } = await setUp();
  const { url } = await listen({ bindings: [agentComposeBinding()] });
  const { submit, provideInput } = checked(connectHttp(url, { token: "ann-token" }));

  const pair = await submit(json({ topic: "hold" }), by("pair"));
  const pairReader = subscribe(url, pair.id);
  const [first, second] = [await heldCall("first"), await heldCall("second")];
  first.say("One ", "🌍 ");
  second.say("Three ", "four");
  await pairReader.says("One 🌍 ");
  second.end();
  first.say("two");
  first.end();
  expect(textIn(await pairReader.ended)).toBe("One 🌍 two\n\nThree four");

  const refund = await submit(text("refund-tool"));
  const refundReader = subscribe(url, refund.id);
  await eventually(() =>
    expect(refundReader.frames.at(-1)?.event).toMatchObject({ state: "input-required" }),
  );
  const whilePaused = subscribe(url, refund.id, refundReader.frames.at(-1)?.id);
  await provideInput(refund.id, json({ approved: true }));
  expect(statesIn(await whilePaused.ended)).toEqual(["working", "completed"]);

  const other = await listen({ bindings: [agentComposeBinding()] });
  const news = (events: TaskEvent[]) => events.filter(({ type }) => type !== "message" && type !== "status");
  for (const [{ id }, { frames, ended }] of [
    [pair, pairReader],
    [refund, refundReader],
  ] as const) {
    const whole = await ended;
    for (const [index, frame] of frames.entries()) {
      const joined = [...whole.slice(0, index + 1), ...(await subscribe(other.url, id, frame.id).ended)];
      expect([statesIn(joined).at(-1), textIn(joined), news(joined)]).toEqual([
        "completed",
        textIn(whole),
        news(whole),
      ]);
    }
  }
});

test("the text of an abandoned model call is taken back", async () => {
  const { listen, heldCall } = await setUp();
  const { url } = await listen({ bindings: [agentComposeBinding()] });
  const { id } = await checked(connectHttp(url, { token: "ann-token" })).submit(text("hold"));
  const reader = subscribe(url, id);
  const abandoned = await heldCall();
  abandoned.say("Hello there");
  await reader.says("Hello there");
  abandoned.cut();
  const kept = await heldCall();
  kept.say("Good");
  await reader.says("Hello thereGood");
  const lastId = reader.frames.at(-1)?.id;
  kept.say(" day");
  kept.end();

  const events = await reader.ended;
  const notice = events.findIndex(
    (event) => event.type === "progress" && event.message?.startsWith("Discard"),
  );
  expect([textIn(events.slice(0, notice)), textIn(events.slice(notice))]).toEqual([
    "Hello there",
    "Good day",
  ]);
  expect(textIn(await subscribe(url, id, lastId).ended)).toBe(" day");
});

test("a reader goes on by itself when its server is restarted", async () => {
  const { listen } = await setUp();
  const options = { bindings: [agentComposeBinding()], basePath: "/api" };
  const { app, server, url } = await listen(options);
  const { submit, provideInput } = checked(connectHttp(`${url}/agentcompose`, { token: "ann-token" }));
  const task = await submit(text("refund-tool"));
  await task.asked();
  await app.close();
  await server.close();

  await listen({ ...options, port: Number(new URL(url).port) });
  await provideInput(task.id, json({ approved: true }));
  expect(await task.ended).toMatchObject({
    states: ["working", "input-required", "working", "completed"],
    text: PAID,
  });
});

test("over HTTP, a bad request gets a protocol error, and the server goes on", async () => {
  const authenticate = apiKeys([{ key: "ann-key", owner: "ann" }], { header: "X-Key" });
  const { url } = await (await setUp()).listen({ bindings: [agentComposeBinding()], authenticate });
  const call = { id: 1, method: "agent/describe" };
  for (const [body, headers, status, code] of [
    ["{", {}, 400, ErrorCodes.ParseError],
    ["[]", {}, 400, ErrorCodes.InvalidRequest],
    [{ ...call, params: { pad: "x".repeat(20_000) } }, {}, 413, ErrorCodes.InvalidRequest],
    [call, { "x-key": "wrong" }, 401, ErrorCodes.AuthRequired],
    [call, { origin: "https://elsewhere.example" }, 403, ErrorCodes.InvalidRequest],
  ] as const) {
    const response = await post(`${url}/agentcompose`, body, { "x-key": "ann-key", ...headers });
    expect([response.status, valid("jsonrpc", await response.json())]).toMatchObject([
      status,
      { error: { code } },
    ]);
  }
  const { submit } = checked(connectHttp(url, { apiKey: "ann-key" }));
  expect((await (await submit(text("Hello"))).ended).text).toBe("Message 1");
});

test("over stdio, bad lines get errors, stdout holds only messages, and the input's end cancels", async () => {
  const { host: options, heldCall } = await setUp();
  const host = rawHost(options("agentcompose"));
  const events = () => host.messages().flatMap(({ params }) => params ?? []);
  host.write("{");
  host.write({ id: 1, method: "tasks/submit", params: { goal: text("x".repeat(200_000)) } });
  host.write({ id: 2, method: "tasks/submit", params: { goal: text("tip-tool") } });
  await eventually(() => expect(events().at(-1)).toMatchObject({ state: "completed" }));
  host.write({ id: 3, method: "tasks/submit", params: { goal: text("hold") } });
  await heldCall();

  expect(await host.end()).toEqual({
    code: 0,
    stderr: expect.stringContaining("a stray line\nand half of one"),
  });
  expect(
    host
      .messages()
      .map((message) => valid("jsonrpc", message))
      .slice(0, 2),
  ).toMatchObject([
    { id: null, error: { code: ErrorCodes.ParseError } },
    { id: 1, error: { code: ErrorCodes.InvalidRequest } },
  ]);
  expect(events().at(-1)).toMatchObject({ state: "canceled" });
});
