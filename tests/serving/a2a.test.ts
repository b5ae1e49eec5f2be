import { createServer } from "node:http";
import {
  CancelTaskRequest,
  GetTaskRequest,
  ListTasksRequest,
  SendMessageRequest,
  StreamResponse,
  Task,
} from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";
import { Application, ExecutionRecordRepository, Injectable, start, Workflow } from "agboss";
import { a2aBinding } from "agboss/a2a";
import { apiKeys, bearerTokens, serve } from "agboss/http";
import { callTool, replyWith, testWith } from "agboss/testing";
import { describe, expect, onTestFinished, vi } from "vitest";
import {
  AskPause,
  CustomerChannel,
  DeskAgent,
  DeskWorkflow,
  ManagerChannel,
  ran,
  RefundTool,
  WaiveTool,
} from "../approvals/desk.js";
import { CountDto, CountFinish, CountStart, deferred, never, WorkAction } from "../runtime/components.js";

@Workflow({
  name: "count-workflow",
  version: "1",
  flow: [start(CountStart).returns(CountDto).toAction(WorkAction).returns(CountDto).toFinish(CountFinish)],
})
export class CountWorkflow {}

@Injectable({ deps: [ExecutionRecordRepository] })
export class Records {
  constructor(readonly repository: ExecutionRecordRepository) {}
}

@Application({
  name: "office",
  version: "2.1",
  workflows: [DeskWorkflow, CountWorkflow],
  providers: [ManagerChannel, CustomerChannel, Records],
})
export class Office {}

const test = testWith(Office);
const COUNT = { metadata: { skill: "count-workflow-start" } };

/** Serves the app, and gives official clients of it whose answers are in their wire form. `work` is the action's body. */
async function served(app, { work = undefined, ...options } = {}) {
  const authenticate = bearerTokens([
    { token: "ada-token", owner: "ada", executionContext: work },
    { token: "bob-token", owner: "bob" },
    { token: "far-token", owner: "ada", tenant: "far" },
  ]);
  const server = await serve(app, { authenticate, bindings: [await a2aBinding()], ...options });
  onTestFinished(() => server.close());
  const client = await new ClientFactory().createFromUrl(server.url);
  const as = (name) => {
    const call = { serviceParameters: { authorization: `Bearer ${name}-token` } };
    const request = (part, more = {}, configuration = undefined) =>
      SendMessageRequest.fromJSON({
        message: { messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [part], ...more },
        configuration,
      });
    const wire = async function* (events) {
      for await (const event of events) yield StreamResponse.toJSON(event);
    };
    return {
      send: async (...args) => Task.toJSON(await client.sendMessage(request(...args), call)),
      stream: (...args) => wire(client.sendMessageStream(request(...args), call)),
      subscribe: (id) => wire(client.resubscribeTask({ id, tenant: "" }, call)),
      get: async (id) => Task.toJSON(await client.getTask(GetTaskRequest.fromJSON({ id }), call)),
      cancel: async (id) => Task.toJSON(await client.cancelTask(CancelTaskRequest.fromJSON({ id }), call)),
      list: (filter = {}) => client.listTasks(ListTasksRequest.fromJSON(filter), call),
    };
  };
  const post = (body, headers = {}) =>
    fetch(`${server.url}/a2a`, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        "a2a-version": "1.0",
        authorization: "Bearer ada-token",
        ...headers,
      },
      body: typeof body === "string" ? body : JSON.stringify({ jsonrpc: "2.0", id: 1, ...body }),
    });
  return { url: server.url, ada: as("ada"), as, post };
}

async function all(events) {
  const found = [];
  for await (const event of events) found.push(event);
  return found;
}

const refusal = (name, message = "") => ({ name, message: expect.stringContaining(message) });

describe("the card", () => {
  test("is public, and has the starts, their schemas and the ways to authenticate", async ({ app }) => {
    const { url } = await served(app);
    const card = await (await fetch(`${url}/.well-known/agent-card.json`)).json();

    expect(card).toMatchObject({
      name: "office",
      version: "2.1",
      description: `${card.skills[0].description}. ${card.skills[1].description}.`,
      supportedInterfaces: [{ url: `${url}/a2a`, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
      capabilities: { streaming: true, pushNotifications: false },
      securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
      securityRequirements: [{ schemes: { bearer: {} } }],
      skills: [
        { id: "text-workflow-start", inputModes: ["text/plain", "application/json"] },
        { id: "count-workflow-start", inputModes: ["application/json"], tags: ["count-workflow"] },
      ],
    });
    expect(card.capabilities.extensions[0].params["count-workflow-start"].input.required).toEqual(["count"]);
  });

  test("names an API key's header, and the path that the handler is under", async ({ app }) => {
    const authenticate = apiKeys([{ key: "ada-key", owner: "ada" }]);
    const { url } = await served(app, { authenticate, basePath: "/api" });
    const card = await (await fetch(`${url}/.well-known/agent-card.json`)).json();

    expect(card.supportedInterfaces[0].url).toMatch(/\/api\/a2a$/);
    expect(Object.values(card.securitySchemes)).toEqual([
      { apiKeySecurityScheme: { location: "header", name: expect.stringMatching(/^x-api-key$/i) } },
    ]);
  });
});

describe("a task", () => {
  test("takes text, and its context is a thread", async ({ app, mockLlm }) => {
    mockLlm(DeskAgent).thenReturn(replyWith("Hello"), replyWith("Again"));
    const { ada } = await served(app);
    const first = await ada.send({ text: "Hi" });
    const second = await ada.send({ text: "More" }, { contextId: first.contextId });

    expect(first).toMatchObject({
      status: { state: "TASK_STATE_COMPLETED" },
      artifacts: [{ parts: [{ text: "Hello" }] }],
    });
    expect(second.id).not.toBe(first.id);
    expect((await app.runs.list({ thread: first.contextId })).items).toMatchObject([
      { executionId: second.id, owner: "ada" },
      { executionId: first.id, owner: "ada" },
    ]);
    await expect(ada.send({ text: "Late" }, { taskId: first.id })).rejects.toMatchObject(
      refusal("UnsupportedOperationError", "has ended"),
    );
    await expect(ada.cancel(first.id)).rejects.toMatchObject(refusal("TaskNotCancelableError"));
    await expect(all(ada.subscribe(first.id))).rejects.toMatchObject(
      refusal("UnsupportedOperationError", "GetTask"),
    );
  });

  test("takes data for the skill that it names", async ({ app }) => {
    const { ada } = await served(app);

    expect((await ada.send({ data: { count: 1 } }, COUNT)).artifacts).toMatchObject([
      { name: "count-workflow-finish", parts: [{ data: { count: 2 } }] },
    ]);
    await expect(ada.send({ data: { count: 1 } })).rejects.toMatchObject(
      refusal("RequestMalformedError", "Name a start"),
    );
    await expect(ada.send({ data: { count: -1 } }, COUNT)).rejects.toMatchObject(
      refusal("RequestMalformedError", "count"),
    );
  });

  test("streams its steps, its text and then its output", async ({ app, mockLlm }) => {
    mockLlm(DeskAgent).thenReturn(replyWith("Hello there"));
    const { ada } = await served(app);
    const events = await all(ada.stream({ text: "Hi" }));
    const updates = events.flatMap(({ statusUpdate }) => statusUpdate ?? []);
    const tokens = updates.filter(({ metadata }) => metadata?.event === "token");

    expect(events[0].task.status.state).toBe("TASK_STATE_WORKING");
    expect(updates[0].metadata).toEqual({ event: "step-started", node: "desk-agent" });
    expect(tokens.map(({ status }) => status.message.parts[0].text).join("")).toBe("Hello there");
    expect(events.slice(-2)).toMatchObject([
      { artifactUpdate: { lastChunk: true, artifact: { parts: [{ text: "Hello there" }] } } },
      { statusUpdate: { status: { state: "TASK_STATE_COMPLETED" } } },
    ]);
  });

  test("fails with the run's code, and no stack", async ({ app }) => {
    const { ada } = await served(app, {
      work: () => Promise.reject(new Error("Out of paper")),
      onError: vi.fn(),
    });
    const { status } = await ada.send({ data: { count: 1 } }, COUNT);

    expect(status).toMatchObject({
      state: "TASK_STATE_FAILED",
      message: { parts: [{}, { data: { code: expect.any(String) } }] },
    });
    expect(JSON.stringify(status)).not.toMatch(/\.[jt]s:\d|Out of paper/);
  });

  test("is cancelled, and its step with it", async ({ app }) => {
    const began = deferred<AbortSignal>();
    const { ada } = await served(app, { work: (_input, ctx) => (began.resolve(ctx.run.signal), never()) });
    const { id, status } = await ada.send({ data: { count: 1 } }, COUNT, { returnImmediately: true });
    const signal = await began.promise;
    await ada.cancel(id);

    expect(status.state).toBe("TASK_STATE_WORKING");
    await vi.waitFor(
      async () => expect((await ada.cancel(id)).status.state).toBe("TASK_STATE_CANCELED"),
      60_000,
    );
    expect(signal.aborted).toBe(true);
  });

  test("outlives a client that disconnects, which comes back for the result", async ({ app }) => {
    const done = deferred<CountDto>();
    const { ada } = await served(app, { work: () => done.promise });
    const stream = ada.stream({ data: { count: 1 } }, COUNT);
    const { id } = (await stream.next()).value.task;
    await stream.return();

    const again = ada.subscribe(id);
    expect((await again.next()).value.task.status.state).toBe("TASK_STATE_WORKING");
    done.resolve({ count: 7 });
    expect((await all(again)).at(-2).artifactUpdate.artifact.parts).toMatchObject([{ data: { count: 7 } }]);
    expect((await ada.get(id)).artifacts[0].parts).toMatchObject([{ data: { count: 7 } }]);
  });

  test("is listed in pages, by context, state and time", async ({ app }) => {
    const { ada } = await served(app);
    const ids = [];
    for (const contextId of ["a", "a", "b"])
      ids.unshift((await ada.send({ data: { count: 1 } }, { ...COUNT, contextId })).id);
    const first = await ada.list({ pageSize: 2 });
    const second = await ada.list({ pageSize: 2, pageToken: first.nextPageToken, includeArtifacts: true });

    expect(first).toMatchObject({ totalSize: 3, tasks: [{ id: ids[0], artifacts: [] }, { id: ids[1] }] });
    expect(second).toMatchObject({
      totalSize: 3,
      nextPageToken: "",
      tasks: [{ id: ids[2], artifacts: [{}] }],
    });
    expect((await ada.list({ contextId: "a", status: "TASK_STATE_COMPLETED" })).tasks).toHaveLength(2);
    expect((await ada.list({ status: "TASK_STATE_FAILED" })).tasks).toEqual([]);
    expect((await ada.list({ statusTimestampAfter: "2999-01-01T00:00:00Z" })).tasks).toEqual([]);
    for (const filter of [
      { pageSize: 0 },
      { pageToken: "x" },
      { status: "DONE" },
      { statusTimestampAfter: "soon" },
    ]) {
      await expect(ada.list(filter)).rejects.toMatchObject(refusal("RequestMalformedError"));
    }
  });
});

describe("a pause", () => {
  test("is input-required, and the next message approves it", async ({ app, mockLlm }) => {
    mockLlm(DeskAgent).thenReturn(
      callTool(RefundTool, { count: 3 }),
      callTool(RefundTool, { count: 4 }),
      replyWith("Done"),
    );
    const { ada } = await served(app);
    const { id: taskId, status } = await ada.send({ text: "Refund" });
    const { pauseId } = status.message.parts[1].data;

    expect(status).toMatchObject({
      state: "TASK_STATE_INPUT_REQUIRED",
      message: { parts: [{}, { data: { kind: "approval", tool: "refund-tool", args: { count: 3 } } }] },
    });
    expect(await all(ada.subscribe(taskId))).toMatchObject([{ task: { status } }]);
    await expect(ada.send({ text: "yes" }, { taskId })).rejects.toMatchObject(
      refusal("RequestMalformedError"),
    );
    await expect(ada.send({ data: { approved: true } }, { taskId, contextId: "other" })).rejects.toThrow(
      "not in that context",
    );
    expect(ran()).toEqual([]);

    const second = await ada.send({ data: { approved: true, pauseId } }, { taskId });
    expect(second.status.message.parts[1].data.args).toEqual({ count: 4 });
    // Sent again, the first decision is not taken for the second pause.
    await expect(ada.send({ data: { approved: true } }, { taskId, metadata: { pauseId } })).rejects.toThrow(
      "not waiting",
    );
    await ada.send({ data: { approved: true, pauseId } }, { taskId }).catch(() => undefined);
    expect((await ada.get(taskId)).status).toEqual(second.status);

    const events = await all(ada.stream({ data: { approved: false } }, { taskId }));
    expect(events.at(-1).statusUpdate.status.state).toBe("TASK_STATE_COMPLETED");
    expect(ran()).toEqual([{ count: 3 }]);
  });

  test("that asks a question ends the stream, and takes words", async ({ app, mockLlm }) => {
    mockLlm(DeskAgent).thenReturn(callTool(AskPause, { question: "Which?" }), replyWith("Done"));
    const { ada } = await served(app);
    const { taskId, status } = (await all(ada.stream({ text: "Help" }))).at(-1).statusUpdate;

    expect(status.message.parts).toMatchObject([
      { text: expect.stringContaining("Which?") },
      { data: { answerSchema: { required: ["replyWith"] } } },
    ]);
    expect((await ada.send({ text: "The red one" }, { taskId })).status.state).toBe("TASK_STATE_COMPLETED");
    expect(JSON.stringify(mockLlm(DeskAgent).requests.at(-1))).toContain("The red one");
  });

  test("for a role is not the caller's to answer", async ({ app, mockLlm }) => {
    mockLlm(DeskAgent).thenReturn(callTool(WaiveTool, { count: 3 }));
    const { ada } = await served(app);
    const { id: taskId, status } = await ada.send({ text: "Waive" });

    expect(status.message.parts[1].data).not.toHaveProperty("pauseId");
    await expect(ada.send({ data: { approved: true } }, { taskId })).rejects.toThrow("waits for manager");
    expect(ran()).toEqual([]);
  });
});

describe("another caller", () => {
  test.for(["bob", "far"])(
    "(%s) cannot read, answer, follow, list or cancel a task",
    async (name, { app, mockLlm }) => {
      mockLlm(DeskAgent).thenReturn(callTool(RefundTool, { count: 3 }));
      const { ada, as } = await served(app);
      const task = await ada.send({ text: "Refund" });
      const { id: taskId, contextId } = task;
      const other = as(name);

      for (const attempt of [
        () => other.get(taskId),
        () => other.cancel(taskId),
        () => other.send({ data: { approved: true } }, { taskId }),
        () => all(other.stream({ data: { approved: true } }, { taskId, contextId })),
        () => all(other.subscribe(taskId)),
      ]) {
        await expect(attempt()).rejects.toMatchObject(refusal("TaskNotFoundError"));
      }
      expect(await other.list()).toMatchObject({ tasks: [], totalSize: 0 });
      expect(await other.list({ contextId })).toMatchObject({ tasks: [], totalSize: 0 });
      expect(await ada.get(taskId)).toEqual(task);
    },
  );

  test("cannot go on in a context, and without authentication sees no owner's tasks", async ({ app }) => {
    const { ada, as } = await served(app);
    const { id, contextId } = await ada.send({ data: { count: 1 } }, COUNT);
    const { ada: nobody } = await served(app, { authenticate: undefined });

    for (const other of [as("bob"), nobody]) {
      await expect(other.send({ data: { count: 1 } }, { ...COUNT, contextId })).rejects.toMatchObject(
        refusal("UnsupportedOperationError"),
      );
    }
    await expect(nobody.get(id)).rejects.toMatchObject(refusal("TaskNotFoundError"));
    expect((await nobody.list()).tasks).toEqual([]);
  });
});

describe("a bad request", () => {
  const message = (more) => ({ messageId: "m", role: "ROLE_USER", parts: [{ text: "Hi" }], ...more });
  const send = (more, params = {}) => ({
    method: "SendMessage",
    params: { message: message(more), ...params },
  });

  test("gets a protocol error, and the server goes on", async ({ app }) => {
    const onError = vi.fn();
    const { post, ada } = await served(app, { maxBodyBytes: 2000, onError });
    const cases = [
      ["{", {}, 400, -32700],
      ["", {}, 400, -32600],
      ["[]", {}, 400, -32600],
      [send({ parts: [{ text: "x".repeat(3000) }] }), {}, 413, -32600],
      [send({}), { "content-type": "text/plain" }, 415, -32005],
      [send({}), { authorization: "Bearer wrong" }, 401, -32600],
      [send({}), { origin: "https://elsewhere.example" }, 403, -32600],
      [send({}), { "a2a-version": "" }, 200, -32009],
      [{ method: "Dance", params: {} }, {}, 200, -32601],
      [{ method: "SendMessage", params: {} }, {}, 200, -32602],
      [{ method: "SendStreamingMessage", params: { message: message({ parts: [null] }) } }, {}, 200, -32602],
      [{ method: "GetTask", params: {} }, {}, 200, -32602],
      [send({ parts: [null] }), {}, 200, -32602],
      [send({ parts: [{ data: {} }, { data: {} }] }), {}, 200, -32602],
      [send({ role: "ROLE_AGENT" }), {}, 200, -32602],
      [send({ metadata: { skill: 1 } }), {}, 200, -32602],
      [send({}, { tenant: "far" }), {}, 200, -32602],
      [{ method: "GetTask", params: { id: "none" } }, {}, 200, -32001],
      [{ method: "GetExtendedAgentCard" }, {}, 200, -32004],
    ];
    for (const [body, headers, status, code] of cases) {
      const response = await post(body, headers);
      const { error } = await response.json();
      expect([body, response.status, error.code]).toEqual([body, status, code]);
      expect(JSON.stringify(error)).not.toMatch(/\.[jt]s:\d|Cannot read/);
    }
    expect((await ada.send({ data: { count: 1 } }, COUNT)).status.state).toBe("TASK_STATE_COMPLETED");
    expect(onError).not.toHaveBeenCalled();
  });

  test("with a file or a push address is refused, and nothing is fetched", async ({ app }) => {
    const heard = vi.fn((_request, response) => response.end());
    const other = createServer(heard);
    await new Promise<void>((resolve) => other.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void other.close());
    const url = `http://127.0.0.1:${other.address().port}/file`;
    const { post } = await served(app);
    const codeOf = async (body) => (await (await post(body)).json()).error.code;

    expect(await codeOf(send({ parts: [{ text: "Read" }, { url }] }))).toBe(-32005);
    expect(await codeOf(send({}, { configuration: { taskPushNotificationConfig: { url } } }))).toBe(-32003);
    expect(await codeOf({ method: "CreateTaskPushNotificationConfig", params: { taskId: "t", url } })).toBe(
      -32003,
    );
    expect(heard).not.toHaveBeenCalled();
    expect((await app.runs.list()).items).toEqual([]);
  });

  test("is told nothing of the server's own failure", async ({ app, mockOf }) => {
    const onError = vi.fn();
    const { post } = await served(app, { onError });
    vi.spyOn(mockOf(Records).repository, "find").mockRejectedValue(new Error("/srv/private.db is on fire"));

    for (const method of ["GetTask", "SubscribeToTask"]) {
      const { error } = await (await post({ method, params: { id: "any" } })).json();
      expect(error.code).toBe(-32603);
      expect(JSON.stringify(error)).not.toContain("private");
    }
    expect(onError).toHaveBeenCalledTimes(2);
  });
});
