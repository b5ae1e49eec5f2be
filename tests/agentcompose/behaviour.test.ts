import { type AgentClient, AgentError, ErrorCodes, type Part } from "agboss/agentcompose";
import { beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { act, collect, finish, nameOf, reach, text } from "./support.js";
import { TRANSPORTS } from "./transports.js";

const DEFAULTS = { depth: "shallow", retry: { times: 2 } };
const withKey = (secretRef: string) => ({ provider: { apiKey: { secretRef } } });

describe.for(Object.entries(TRANSPORTS))("%s", ([, open]) => {
  let client: AgentClient;
  beforeAll(async () => {
    const opened = await open();
    client = opened.client;
    return opened.close;
  });
  beforeEach(async () => {
    await client.configure({});
  });
  const namesOf = async (id: string) => (await collect(client.events(id))).map(nameOf);

  it("describes the agent", async () => {
    expect(await client.describe()).toMatchObject({ agentcomposeVersion: "0.1.0", id: "dev.example.puppet" });
  });

  describe("events", () => {
    it("come in order, and add up to the task", async () => {
      const { id, events, state, result, artifacts } = await finish(client, act("everything"));
      expect(events.every(({ taskId }) => taskId === id)).toBe(true);
      expect(events.map(({ taskId, timestamp, ...event }: Record<string, unknown>) => event)).toEqual([
        { type: "status", state: "working" },
        { type: "status", state: "working", message: "warming up" },
        { type: "progress", percent: 10, message: "reading" },
        { type: "progress", percent: 100 },
        { type: "progress", message: "unknown" },
        { type: "message", delta: text("héllo\n\u2028🙂") },
        { type: "artifact", artifact: artifacts?.[0] },
        { type: "result", result },
        { type: "status", state: "completed" },
      ]);
      expect(state).toBe("completed");
      expect(result).toEqual({ parts: [text("done")], extensions: { "dev.example.cost": 1 } });
      expect(artifacts).toMatchObject([{ name: "table", parts: [{ kind: "json", json: { rows: 1 } }] }]);
    });

    it("reach several readers whole, early or late, whatever another does to them", async () => {
      const { id } = await client.submit(act("count", { kind: "json", json: 500 }));
      const [first, second] = await Promise.all([collect(client.events(id)), collect(client.events(id))]);
      expect(first).toHaveLength(503);
      expect(second).toEqual(first);
      for (const event of second) event.taskId = "changed";
      expect(await collect(client.events(id))).toEqual(first);
    });

    it("stop on a signal while the task goes on", async () => {
      const { id } = await client.submit(act("wait"));
      const stop = new AbortController();
      const reading = async () => {
        for await (const { type } of client.events(id, { signal: stop.signal })) {
          if (type === "progress") setImmediate(() => stop.abort(new Error("enough")));
        }
      };
      await expect(reading()).rejects.toThrow("enough");
      expect((await client.get(id)).state).toBe("working");
      await client.cancel(id);
    });
  });

  describe("a result", () => {
    it("carries every kind of part, and a file's URI is only passed on", async () => {
      const parts: Part[] = [
        { kind: "json", json: null },
        { kind: "file", mediaType: "text/plain", uri: "file:///no/such/file" },
        { kind: "file", mediaType: "text/plain", name: "é.txt", bytes: "aGk=" },
      ];
      expect((await finish(client, act("echo", ...parts))).result).toEqual({ parts });
    });

    it("is what was streamed when the handler returns nothing", async () => {
      expect((await finish(client, act("count", { kind: "json", json: 3 }))).result?.parts).toEqual([
        text("0 1 2 "),
      ]);
      expect((await finish(client, act("nothing"))).result?.parts).toEqual([text("")]);
    });
  });

  it.for([
    ["refuse", { code: -32002, message: "Not that.", data: { hint: "this" } }],
    ["crash", { code: -32603, message: "It broke. Error: inner" }],
    ["throwNull", { code: -32603, message: "The agent failed." }],
    ["badResult", { code: -32603, message: "The handler's result is invalid: /parts must be an array." }],
    ["badDelta", { code: -32603, message: "The part of ctx.message is invalid: /text is required." }],
    ["badState", { code: -32603, message: expect.stringContaining('must be "working" or "input-required"') }],
    ["bigInt", { code: -32603, message: expect.stringContaining("cannot be written as JSON") }],
  ] as const)("fails the task of a handler that does `%s`", async ([name, expected]) => {
    const { names, error } = await finish(client, act(name));
    expect(names).toEqual(["working", "error", "failed"]);
    expect(error).toEqual(expected);
  });

  describe("a call is refused", () => {
    it("for an unknown task", async () => {
      const calls = [
        client.get,
        client.cancel,
        (id: string) => client.provideInput(id, [text("a")]),
        namesOf,
      ];
      for (const call of calls) {
        const error = await call("nothing").catch((error) => error);
        expect(error).toBeInstanceOf(AgentError);
        expect(error.code).toBe(ErrorCodes.TaskNotFound);
      }
    });

    it.for([
      ["an empty goal", [], {}, ErrorCodes.InvalidGoal],
      ["a goal that is no list", "text", {}, ErrorCodes.InvalidGoal],
      ["a malformed part", [{ kind: "text" }], {}, ErrorCodes.InvalidParams],
      ["a part that is not JSON", [{ kind: "json", json: 1n }], {}, ErrorCodes.InvalidParams],
      ["a misspelt option", act("nothing"), { idempotencykey: "a" }, ErrorCodes.InvalidParams],
      ["a long key", act("nothing"), { idempotencyKey: "k".repeat(256) }, ErrorCodes.InvalidParams],
      ["an unknown capability", act("nothing"), { capabilityId: "fly" }, ErrorCodes.CapabilityNotSupported],
    ] as const)("for %s", async ([, goal, options, code]) => {
      await expect(client.submit(goal as never, options as never)).rejects.toMatchObject({ code });
    });
  });

  it("hands the handler what was submitted with the goal", async () => {
    const options = { capabilityId: "act", metadata: { trace: "t" }, extensions: { "dev.example.x": 1 } };
    const { id, json } = await finish(client, act("context"), options);
    expect(json).toEqual({ ...options, taskId: id, config: DEFAULTS });
  });

  describe("configuration", () => {
    it("lies over the defaults at every depth, and replaces the previous one", async () => {
      const first = await client.configure({ depth: "deep", retry: { note: "a" } });
      expect(first).toEqual({ depth: "deep", retry: { times: 2, note: "a" } });
      expect(await client.configure({})).toEqual(DEFAULTS);
    });

    it("is refused with paths and without values, and the previous one stays", async () => {
      await client.configure({ depth: "deep" });
      const bad = { depth: "medium", colour: 1, provider: { apiKey: "inline-secret" } };
      const error = await client.configure(bad).catch((error) => error);
      expect(error.code).toBe(ErrorCodes.InvalidConfiguration);
      expect(error.data.errors).toEqual([
        { path: "/colour", message: "is not a known setting" },
        { path: "/depth", message: 'must be "shallow" or "deep"' },
        { path: "/provider/apiKey", message: "must be object" },
      ]);
      expect(JSON.stringify(error)).not.toContain("inline-secret");
      expect((await finish(client, act("context"))).json).toMatchObject({ config: { depth: "deep" } });
    });

    it("is fixed for a task when it is submitted", async () => {
      const { id } = await client.submit(act("configLater"));
      await client.configure({ depth: "deep" });
      await reach(client, id, "input-required");
      await client.provideInput(id, [text("go")]);
      expect(await reach(client, id, "result")).toMatchObject({ result: { parts: [{ json: DEFAULTS }] } });
    });

    it("has its secrets resolved for the handler alone", async () => {
      const config = {
        ...withKey("PUPPET_KEY"),
        tools: [{ type: "mcp", apiKey: { secretRef: "PUPPET_KEY" } }],
      };
      expect(await client.configure(config)).toEqual({ ...DEFAULTS, ...config });
      expect((await finish(client, act("context"))).json).toMatchObject({
        config: { provider: { apiKey: "s3cret-value" }, tools: [{ apiKey: "s3cret-value" }] },
      });
      expect((await finish(client, act("leak"))).error).toEqual({
        code: -32003,
        message: "The key [secret] was refused.",
        data: { sent: ["[secret]"] },
      });
    });

    it.for(["PUPPET_UNSET", "constructor"])("fails a task whose secret %s is not set", async (secretRef) => {
      await client.configure(withKey(secretRef));
      const { names, error } = await finish(client, act("context"));
      expect(names).toEqual(["working", "error", "failed"]);
      expect(error).toMatchObject({ code: ErrorCodes.InvalidConfiguration, data: { secretRef } });
    });
  });

  describe("input", () => {
    async function answerEach(name: string) {
      const { id } = await client.submit(act(name));
      let count = 0;
      for await (const event of client.events(id)) {
        if (nameOf(event) !== "input-required") continue;
        expect((await client.provideInput(id, [text(`answer ${++count}`)])).state).toBe("working");
      }
      return { ...(await client.get(id)), names: (await namesOf(id)).join(" ") };
    }

    it("pauses and resumes a task, as often as it asks", async () => {
      const { id, names, result } = await answerEach("ask");
      expect(names).toBe("working input-required working input-required working result completed");
      expect(result?.parts).toEqual([text("answer 1"), text("answer 2")]);
      expect(await reach(client, id, "input-required")).toMatchObject({
        message: "Which?",
        prompt: [text("Which?")],
      });
    });

    it("can be asked for by a status", async () => {
      expect((await answerEach("askByStatus")).result?.parts).toEqual([text("answer 1")]);
    });

    it("holds a waiting handler to the state machine", async () => {
      const { names, result } = await answerEach("askBusily");
      expect(names).toBe("working input-required working artifact result completed");
      expect(result?.parts).toMatchObject([{ json: [ErrorCodes.InvalidState, ErrorCodes.InvalidState] }]);
      const withdrawn = await finish(client, act("withdraw"));
      expect(withdrawn.names).toEqual(["working", "input-required", "working", "result", "completed"]);
    });

    it("is refused when it is empty or not asked for", async () => {
      const { id } = await finish(client, act("nothing"));
      await expect(client.provideInput(id, [])).rejects.toMatchObject({ code: ErrorCodes.InvalidGoal });
      await expect(client.provideInput(id, [text("a")])).rejects.toMatchObject({
        code: ErrorCodes.InvalidState,
      });
    });
  });

  describe("cancelling", () => {
    it.for([
      ["wait", "progress", "abort"],
      ["ask", "input-required", { answer: [] }],
    ] as const)("reaches a handler in `%s`, and nothing follows", async ([name, last, noticed]) => {
      await finish(client, act("noticed"));
      const { id } = await client.submit(act(name));
      await reach(client, id, last);
      expect((await client.cancel(id)).state).toBe("canceled");
      expect((await finish(client, act("noticed"))).json).toEqual([noticed]);
      expect(await namesOf(id)).toEqual(["working", last, "canceled"]);
    });

    it("leaves a finished task as it is", async () => {
      const { id } = await finish(client, act("nothing"));
      const before = await client.get(id);
      expect(await client.cancel(id)).toEqual(before);
    });
  });

  it("gives one task, and one set of events, for a repeated key", async () => {
    const submit = (idempotencyKey: string) => client.submit(act("nothing"), { idempotencyKey });
    const [first, raced, other] = await Promise.all([submit("a"), submit("a"), submit("b")]);
    await namesOf(first.id);
    expect(raced.id).toBe(first.id);
    expect(other.id).not.toBe(first.id);
    expect(await submit("a")).toMatchObject({ id: first.id, state: "completed" });
    expect(await namesOf(first.id)).toEqual(["working", "result", "completed"]);
  });

  it("limits unfinished tasks, forgets finished ones with their keys, and refuses calls once closed", async () => {
    const { client, close } = await open({ taskRetention: 0 }, { maxActiveTasks: 1 });
    onTestFinished(close);
    const { id } = await client.submit(act("wait"), { idempotencyKey: "a" });
    await expect(client.submit(act("wait"))).rejects.toMatchObject({ code: ErrorCodes.RateLimited });
    await client.cancel(id);
    await vi.waitFor(() => expect(client.get(id)).rejects.toMatchObject({ code: ErrorCodes.TaskNotFound }), {
      timeout: 60_000,
      interval: 250,
    });
    expect((await client.submit(act("wait"), { idempotencyKey: "a" })).id).not.toBe(id);

    await client.close();
    await expect(client.describe()).rejects.toMatchObject({ code: ErrorCodes.InvalidState });
  });
});
