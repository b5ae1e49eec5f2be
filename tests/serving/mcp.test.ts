import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMcpService, mcpBinding } from "agboss/mcp";
import { describe, expect, onTestFinished, test } from "vitest";
import { counter, eventually, post, rawHost, REFUND, setUp } from "./counter/support.js";

const CHAT = "chat-workflow-start";
const PAID = { text: 'Done: {"paid":900}' };

/** The official client. Having listed the tools, it holds each result against its tool's output schema. */
async function clientOn(transport, onForm?) {
  const client = new Client(
    { name: "test", version: "1" },
    { capabilities: onForm ? { elicitation: {} } : {} },
  );
  if (onForm) client.setRequestHandler(ElicitRequestSchema, ({ params }) => onForm(params));
  await client.connect(transport);
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  const call = (name: string, args: object, options = {}) =>
    client.callTool({ name, arguments: { ...args } }, undefined, options);
  const run = async (name: string, args: object, options = {}) => {
    const result = await call(name, args, options);
    expect(result.structuredContent, JSON.stringify(result)).toBeDefined();
    // eslint-disable-next-line @typescript-eslint/no-explicit-any
    return result.structuredContent as any;
  };
  return { client, tools, call, run };
}

const overHttp = (url: string, caller = "ann") =>
  new StreamableHTTPClientTransport(new URL(`${url}/mcp`), {
    requestInit: { headers: { authorization: `Bearer ${caller}-token` } },
  });

const refusal = (text: string) => ({
  isError: true,
  content: [{ type: "text", text: expect.stringContaining(text) }],
});

async function serverOver(transport: "stdio" | "HTTP") {
  const { listen, host, newApp, heldCall } = await setUp();
  const http = transport === "HTTP" ? await listen({ bindings: [mcpBinding()] }) : undefined;
  const connect = (caller = "ann", onForm?) =>
    clientOn(
      http
        ? overHttp(http.url, caller)
        : new StdioClientTransport({ command: process.execPath, ...host("mcp", caller), stderr: "ignore" }),
      onForm,
    );
  return { connect, heldCall, app: http?.app ?? (await newApp()) };
}

describe.for(["stdio", "HTTP"] as const)("over %s", (transport) => {
  test("starts are tools, with schemas, progress, threads, keys and errors", async () => {
    const { client, tools, call, run } = await (await serverOver(transport)).connect();
    const tool = (name: string) => tools.find((one) => one.name === name);
    expect(client.getServerVersion()).toEqual({ name: "counter", version: "2" });
    expect(tool(CHAT)).toMatchObject({
      description: "Talks to the clerk",
      inputSchema: { required: ["text"] },
      outputSchema: { properties: { output: { required: ["text"] } } },
    });
    expect(tool("total-workflow-start")?.inputSchema.properties?.input).toMatchObject({ type: "array" });
    expect(tool("resume_workflow")?.annotations).toEqual({ destructiveHint: true });

    const first = await run(CHAT, { text: "Hello" });
    expect(first).toMatchObject({
      status: "finished",
      finish: "chat-workflow-finish",
      output: { text: "Message 1" },
    });
    expect((await run(CHAT, { text: "Again", thread: first.thread })).output).toEqual({ text: "Message 2" });
    expect(await run("get_workflow_status", { executionId: first.executionId })).toEqual(first);

    const keyed = { input: [REFUND, REFUND], idempotencyKey: "k" };
    const total = await run("total-workflow-start", keyed);
    expect(total.output).toEqual({ paid: 1800 });
    expect(await run("total-workflow-start", keyed)).toEqual(total);
    expect(await call("total-workflow-start", { ...keyed, input: [REFUND] })).toEqual(
      refusal("serve.key-reused"),
    );
    const topic = { thread: "a", replies: [{ thread: "b", replies: [] }] };
    expect((await run("topic-workflow-start", { input: topic })).output).toEqual(topic);

    const failed = await call("total-workflow-start", { input: [{ ...REFUND, cents: -1 }] });
    expect(failed).toMatchObject({
      isError: true,
      structuredContent: {
        status: "failed",
        error: { code: "step.action" },
      },
    });
    expect(JSON.stringify(failed).includes("The till is short.")).toBe(transport === "stdio");
    expect(JSON.stringify(failed)).not.toMatch(/\.js|\bat /);
    expect(await call(CHAT, { txet: "Hello" })).toEqual(refusal("txet"));
    expect(await call("total-workflow-start", { items: [] })).toEqual(refusal("items"));
    expect(await call("cancel_workflow", {})).toEqual(refusal("`executionId` must be"));
    await expect(call("nothing", {})).rejects.toMatchObject({ code: -32602 });
  });

  test("without forms, a pause is a result, which resume_workflow answers", async () => {
    const { connect, app } = await serverOver(transport);
    const { call, run } = await connect();
    const { executionId, status, pauses } = await run(CHAT, { text: "refund-tool" });
    expect(status).toBe("paused");
    expect(pauses).toMatchObject([{ kind: "approval", args: { cents: 900, iban: "***" } }]);
    const approval = { executionId, pauseId: pauses[0].pauseId, approved: true };
    expect(await call("resume_workflow", { ...approval, approved: "yes" })).toEqual(refusal("true or false"));
    expect((await run("resume_workflow", approval)).output).toEqual(PAID);
    expect(await call("resume_workflow", approval)).toEqual(refusal("run.not-paused"));

    const asked = await run("consent-workflow-start", REFUND);
    expect(asked.pauses).toMatchObject([{ kind: "question", answerSchema: { required: ["agreed"] } }]);
    const ids = { executionId: asked.executionId, pauseId: asked.pauses[0].pauseId };
    expect(await call("resume_workflow", { ...ids, answer: { agreed: 1 } })).toEqual(refusal("dto.invalid"));
    expect((await run("resume_workflow", { ...ids, answer: { agreed: true } })).output).toEqual({
      agreed: true,
    });

    const bonus = await run(CHAT, { text: "bonus-tool" });
    expect(bonus.pauses).toEqual([expect.not.objectContaining({ pauseId: expect.anything() })]);
    const [{ pauseId }] = (await app.pauses.list({ role: "manager" })).items;
    const forManager = { executionId: bonus.executionId, pauseId, approved: true };
    expect(await call("resume_workflow", forManager)).toEqual(refusal("pause.wrong-answerer"));
    const cancelled = await call("cancel_workflow", { executionId: bonus.executionId });
    expect([cancelled.isError, cancelled.structuredContent]).toMatchObject([
      undefined,
      { status: "cancelled" },
    ]);
  });

  test("with forms, only the user approves", async () => {
    const forms: string[] = [];
    let fill: () => unknown;
    const { run } = await (
      await serverOver(transport)
    ).connect("ann", ({ message }) => (forms.push(message), fill()));
    const refund = (answer: object) => ((fill = () => answer), run(CHAT, { text: "refund-tool" }));
    const yes = { action: "accept", content: { approved: true } };

    expect((await refund(yes)).output).toEqual(PAID);
    expect(forms).toEqual(['counter asks for your approval of refund-tool {"cents":900,"iban":"***"}']);
    expect((await refund({ action: "decline" })).output.text).toContain("rejected by ann");
    const no = { action: "accept", content: { approved: false, reason: "Too much" } };
    expect((await refund(no)).output.text).toContain("Too much");
    expect((await refund({ action: "accept", content: {} })).status).toBe("paused");

    const { executionId, pauses } = await refund({ action: "cancel" });
    const approval = { executionId, pauseId: pauses[0].pauseId, approved: true };
    expect((await run("resume_workflow", approval)).status).toBe("paused");
    fill = () => no;
    expect((await run("resume_workflow", approval)).output.text).toContain("Too much");

    // Two forms that are open at once each reach their own run.
    const open: ((answer: object) => void)[] = [];
    fill = () => new Promise((resolve) => open.push(resolve));
    const first = run(CHAT, { text: "refund-tool" });
    await eventually(() => expect(open).toHaveLength(1));
    const second = run(CHAT, { text: "refund-tool" });
    await eventually(() => expect(open).toHaveLength(2));
    open[1](yes);
    expect((await second).output).toEqual(PAID);
    open[0](no);
    expect((await first).output.text).toContain("Too much");
  });

  test("a call reports its steps, and cancelling it cancels its run and no other", async () => {
    const { connect, heldCall, app } = await serverOver(transport);
    // The two clients give their calls the same id.
    const [one, other] = [await connect(), await connect()];
    const progress: object[] = [];
    const stop = new AbortController();
    const options = { signal: stop.signal, onprogress: (step: object) => progress.push(step) };
    const doomed = one.call(CHAT, { text: "hold", thread: "doomed" }, options);
    const doomedModel = await heldCall();
    const spared = other.run(CHAT, { text: "hold" });
    const sparedModel = await heldCall();
    await eventually(() => expect(progress).toContainEqual({ progress: 1, message: "clerk-agent" }));

    stop.abort();
    await expect(doomed).rejects.toThrow();
    await doomedModel.closed;
    await eventually(async () =>
      expect((await app.runs.list({ thread: "doomed" })).items).toMatchObject([{ status: "cancelled" }]),
    );
    sparedModel.say("Still here");
    sparedModel.end();
    expect((await spared).output).toEqual({ text: "Still here" });
  });

  test("cancelling a call while its form is open cancels the run", async () => {
    const { connect, app } = await serverOver(transport);
    const stop = new AbortController();
    const { call } = await connect("ann", () => new Promise(() => stop.abort()));
    await expect(call(CHAT, { text: "refund-tool" }, { signal: stop.signal })).rejects.toThrow();
    await eventually(async () =>
      expect((await app.runs.list()).items).toMatchObject([{ status: "cancelled" }]),
    );
  });

  test("one caller cannot read, resume, cancel or continue another's run", async () => {
    const { connect } = await serverOver(transport);
    const ann = await connect();
    const { executionId, thread, pauses } = await ann.run(CHAT, { text: "refund-tool" });
    const approval = { executionId, pauseId: pauses[0].pauseId, approved: true };
    const bob = await connect("bob");
    for (const { call } of transport === "HTTP" ? [bob, await connect("namesake")] : [bob]) {
      expect(await call("get_workflow_status", { executionId })).toEqual(refusal("run.unknown"));
      expect(await call("resume_workflow", approval)).toEqual(refusal("run.unknown"));
      expect(await call("cancel_workflow", { executionId })).toEqual(refusal("run.unknown"));
    }
    expect(await bob.call(CHAT, { text: "Hello", thread })).toEqual(refusal("run.thread-owner"));
    expect((await ann.run("resume_workflow", approval)).output).toEqual(PAID);
  });
});

test("over HTTP, a run outlives its connection, and any server gives its result", async () => {
  const { listen, heldCall } = await setUp();
  const [first, second] = [
    await listen({ bindings: [mcpBinding()] }),
    await listen({ bindings: [mcpBinding()] }),
  ];
  const args = { text: "hold", idempotencyKey: "k" };
  const leaver = await clientOn(overHttp(first.url));
  const lost = leaver.call(CHAT, args);
  const model = await heldCall();
  await Promise.all([expect(lost).rejects.toThrow("closed"), leaver.client.close()]);

  const again = (await clientOn(overHttp(second.url))).run(CHAT, args);
  model.say("Kept");
  model.end();
  expect((await again).output).toEqual({ text: "Kept" });
});

test("over HTTP, another caller can do nothing with a session's id", async () => {
  const { url } = await (await setUp()).listen({ bindings: [mcpBinding()] });
  const transport = overHttp(url);
  const { client, run } = await clientOn(transport, () => undefined);
  client.setRequestHandler(ElicitRequestSchema, async (_form, { requestId: id }) => {
    const asBob = { authorization: "Bearer bob-token", "mcp-session-id": transport.sessionId };
    await post(`${url}/mcp`, { id, result: { action: "accept", content: { approved: true } } }, asBob);
    await post(`${url}/mcp`, { method: "notifications/cancelled", params: { requestId: 2 } }, asBob);
    return { action: "decline" };
  });
  expect((await run(CHAT, { text: "refund-tool" })).output.text).toContain("rejected by ann");
});

test("over HTTP, a bad request gets a protocol error, and the server goes on", async () => {
  const { url } = await (await setUp()).listen({ bindings: [mcpBinding()] });
  const ping = { id: 1, method: "ping" };
  for (const [body, headers, status, code] of [
    ["{", {}, 400, -32700],
    ["", {}, 400, -32700],
    ['{"a":1}', {}, 400, -32700],
    [{ ...ping, params: { pad: "x".repeat(20_000) } }, {}, 413, -32600],
    [ping, { authorization: "Bearer wrong" }, 401, -32600],
    [ping, { origin: "https://elsewhere.example" }, 403, -32600],
  ] as const) {
    const response = await post(`${url}/mcp`, body, headers);
    expect([response.status, await response.json()]).toMatchObject([
      status,
      { jsonrpc: "2.0", error: { code } },
    ]);
  }
  expect(await (await post(`${url}/mcp`, ping)).text()).toContain('"result":{}');
});

test("over stdio, bad lines get errors, stdout holds only messages, and a call outlasts the input", async () => {
  const host = rawHost((await setUp()).host("mcp"));
  host.write("{");
  host.write({ id: 1, method: "ping", params: { pad: "x".repeat(200_000) } });
  host.write({ id: 2, method: 5 });
  host.write({ id: 3, method: "tools/call", params: { name: CHAT, arguments: { text: "tip-tool" } } });

  expect(await host.end()).toEqual({
    code: 0,
    stderr: expect.stringContaining("a stray line\nand half of one"),
  });
  expect(host.messages()).toMatchObject([
    { error: { code: -32700 } },
    { id: 1, error: { code: -32600, message: expect.stringContaining("10000 bytes") } },
    { id: 2, error: { code: -32600 } },
    { id: 3, result: { structuredContent: { output: PAID } } },
  ]);
});

test("on a transport of the user's, it serves the chosen starts, and closing leaves runs running", async () => {
  const { newApp, heldCall } = await setUp();
  const app = await newApp();
  const service = createMcpService(app, { starts: [counter.ChatStart] });
  const connect = async () => {
    const [near, far] = InMemoryTransport.createLinkedPair();
    const connection = await service.connect(far, { principal: { owner: "ann" } });
    return { connection, ...(await clientOn(near)) };
  };
  const first = await connect();
  expect(first.tools.map(({ name }) => name)).toEqual([
    CHAT,
    "resume_workflow",
    "get_workflow_status",
    "cancel_workflow",
  ]);

  const cutShort = first.run(CHAT, { text: "hold" });
  const model = await heldCall();
  await first.connection.close();
  const { executionId, status } = await cutShort;
  expect(status).toBe("running");

  const second = await connect();
  const lost = second.call(CHAT, { text: "hold", idempotencyKey: "k" });
  const otherModel = await heldCall();
  await Promise.all([
    expect(lost).rejects.toThrow("closed"),
    second.client.close(),
    second.connection.closed,
  ]);

  const { run } = await connect();
  const results = [
    run("get_workflow_status", { executionId, wait: true }),
    run(CHAT, { text: "hold", idempotencyKey: "k" }),
  ];
  for (const { say, end } of [model, otherModel]) {
    say("Kept");
    end();
  }
  expect(await Promise.all(results)).toMatchObject([
    { output: { text: "Kept" } },
    { output: { text: "Kept" } },
  ]);

  expect(() => createMcpService(app, { start: [] } as never)).toThrow("start");
  await expect(service.connect({} as never)).rejects.toThrow("must be a server transport");
  await expect(service.connectStdio({ principal: {} as never })).rejects.toThrow("`owner` must be");
  await expect(service.connectStdio({ maxBytes: 0 })).rejects.toThrow("above 0");
});
