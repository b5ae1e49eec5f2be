import { inspect } from "node:util";
import { createApp } from "agboss";
import { a2aBinding, A2ACallerRejectedError, A2ARemoteError } from "agboss/a2a";
import { serveHttp } from "agboss/agentcompose";
import { Integer, ListOf, PlainTextDto } from "agboss/dto";
import { bearerTokens, serve } from "agboss/http";
import { callTool, override, replyWith, testWith } from "agboss/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DeskAgent, DeskApplication, ran, RefundTool } from "../approvals/desk.js";
import { CountDto, CountStart, deferred, failureOf, never } from "../runtime/components.js";
import { Billing, caller, CallerWorkflow, given, TOKEN } from "./caller.js";
import { agent } from "./composed-agent.mjs";
import { listening, officialAgent } from "./official-agent.js";

// No decorator names these, and the second has none of its own.
export class TotalsDto {
  @ListOf(CountDto) parts!: CountDto[];
  @Integer({ default: 5 }) limit!: number;
}
export class InheritedDto extends CountDto {}

/** Completes with the part that it is sent. */
const echo = (part, task) => {
  task.artifact(part);
  task.status("COMPLETED");
};

const waiting = () => {
  const began = deferred();
  return { began: began.promise, work: (_input, task) => (task.status("WORKING"), began.resolve(), never()) };
};

describe.each([
  ["that streams", {}],
  ["that does not stream", { streaming: false }],
  ["of version 0.3", { isLegacy: true }],
])("an official agent %s", (_kind, options) => {
  test("is not contacted before a call, whose answer is validated", async () => {
    const { url, requests } = await officialAgent(echo, options);
    const billing: Billing = (await caller(url)).billing;
    expect(requests).toEqual([]);

    expect(await billing.execute({ data: { parts: [{ count: 1, extra: 2 }] } }, TotalsDto)).toEqual({
      parts: [{ count: 1 }],
      limit: 5,
    });
    expect(await billing.execute({ text: '{"count": 2}' }, InheritedDto)).toEqual({ count: 2 });
    expect(await billing.execute({ text: "{Prose}" }, PlainTextDto)).toEqual({ text: "{Prose}" });
    for (const part of [{ data: { count: -1 } }, { text: "Prose" }]) {
      await expect(billing.execute(part, CountDto)).rejects.toMatchObject({
        code: "a2a.invalid-answer",
        agent: "billing",
        reply: part,
      });
    }
    expect(await billing.send("chat")).toMatchObject({ status: "completed", text: "Hi", taskId: undefined });
    expect(requests.filter(({ method }) => method === "/.well-known/agent-card.json")).toHaveLength(1);
    expect(new Set(requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set([`Bearer ${TOKEN}`]),
    );
  });

  test("asks, and is answered", async () => {
    const { url } = await officialAgent((input, task) => {
      if (input === "Paint") task.status("INPUT_REQUIRED", "Which colour?");
      else echo({ text: `Painted ${input}` }, task);
    }, options);
    const { billing } = await caller(url);
    const error = await failureOf(billing.execute("Paint", PlainTextDto, { threadId: "house" }));

    expect(error).toBeInstanceOf(A2ARemoteError);
    expect(error).toMatchObject({
      code: "a2a.not-completed",
      reply: { status: "input-required", text: "Which colour?", threadId: "house" },
    });
    expect(await billing.send("red", { taskId: error.reply.taskId })).toMatchObject({
      status: "completed",
      text: "Painted red",
    });
  });

  test("has its task cancelled when the step is", async () => {
    const { began, work } = waiting();
    const { url, cancelled } = await officialAgent(work, options);
    const { app, step } = await caller(url);
    const run = failureOf(step(({ billing }) => billing.send("Wait"), { thread: "t" }));
    await began;
    await app.cancel("t");

    expect((await run).code).toBe("workflow.cancelled");
    expect(await cancelled).toEqual(expect.any(String));
  });
});

describe("a call", () => {
  test("hears of progress, and joins an artifact's pieces", async () => {
    const { url } = await officialAgent((_input, task) => {
      task.status("WORKING", "Writing");
      task.artifact({ text: "Hel" });
      task.artifact({ text: "lo" }, true);
      task.artifact(
        { url: "file:///report.pdf", filename: "report.pdf", mediaType: "application/pdf" },
        true,
      );
      task.status("COMPLETED");
    });
    const events = [];
    const reply = await (await caller(url)).billing.send("Go", { onEvent: (event) => events.push(event) });

    expect(reply).toMatchObject({
      text: "Hello",
      files: [{ name: "report.pdf", url: "file:///report.pdf" }],
    });
    expect(events.map(({ type, status, text }) => `${status ?? type} ${text}`.trim())).toEqual([
      "working",
      "working Writing",
      "output Hel",
      "output lo",
      "output",
      "completed",
    ]);
  });

  test.for([
    ["FAILED", "failed"],
    ["REJECTED", "rejected"],
    ["CANCELED", "cancelled"],
    ["AUTH_REQUIRED", "auth-required"],
  ])(
    "that ends in %s is a reply for send, and an error without the credential for execute",
    async ([state, status]) => {
      const { url } = await officialAgent((_input, task) => task.status(state, `No luck with ${TOKEN}`));
      const { billing } = await caller(url);
      const error = await failureOf(billing.execute("Go", CountDto));

      expect((await billing.send("Go")).status).toBe(status);
      expect(error.message).toContain("No luck with ***");
      expect(inspect(error)).not.toContain(TOKEN);
    },
  );

  test("that is aborted before its task is known leaves at once, and still cancels it", async () => {
    const [arrived, gate] = [deferred(), deferred<boolean>()];
    const intercept = (_request, _response, body) =>
      body?.method === "SendStreamingMessage" && (arrived.resolve(), gate.promise);
    const { url, cancelled } = await officialAgent(waiting().work, { intercept });
    const controller = new AbortController();
    const call = failureOf((await caller(url)).billing.send("Wait", { signal: controller.signal }));
    await arrived.promise;
    controller.abort(new Error("Enough"));

    expect((await call).message).toBe("Enough");
    gate.resolve(false);
    await cancelled;
  });

  test("that is aborted while the card is read sends nothing", async () => {
    const controller = new AbortController();
    const { url, requests } = await officialAgent(echo, { intercept: () => controller.abort() });
    const { app, billing } = await caller(url);

    await expect(billing.send("Go", { signal: controller.signal })).rejects.toMatchObject({
      name: "AbortError",
    });
    await app.close();
    expect(requests.map(({ method }) => method)).toEqual(["/.well-known/agent-card.json"]);
  });

  test("whose onEvent throws fails with that, and cancels its task", async () => {
    const { url, cancelled } = await officialAgent(waiting().work);
    const error = new Error("Not interested");

    await expect(
      (await caller(url)).billing.send("Wait", { onEvent: () => Promise.reject(error) }),
    ).rejects.toBe(error);
    await cancelled;
  });

  test("has its task cancelled before the app has closed", async () => {
    const { began, work } = waiting();
    const { url, requests } = await officialAgent(work);
    const { app, billing } = await caller(url);
    const call = failureOf(billing.send("Wait"));
    await began;
    await app.close();

    expect((await call).code).toBe("app.stopping");
    expect(requests.at(-1).method).toBe("CancelTask");
  });

  test("gets its result after the stream breaks, without sending twice", async () => {
    const cut = deferred();
    const { url, server, requests } = await officialAgent(async (_input, task) => {
      await cut.promise;
      echo({ text: "Late" }, task);
    });
    const onEvent = vi.fn().mockImplementationOnce(() => (server.closeAllConnections(), cut.resolve()));

    expect((await (await caller(url)).billing.send("Go", { onEvent })).text).toBe("Late");
    expect(requests.map(({ method }) => method).filter((method) => method.startsWith("Send"))).toHaveLength(
      1,
    );
  });

  test.for([401, 403])("that gets status %i is a rejected caller", async (status) => {
    const intercept = (_request, response, body) => body && response.writeHead(status).end();
    const { billing } = await caller((await officialAgent(echo, { intercept })).url);

    await expect(billing.send("Go")).rejects.toBeInstanceOf(A2ACallerRejectedError);
  });

  test("goes to no other origin, by a card or a redirect", async () => {
    const heard = vi.fn((_request, response) => response.end());
    const other = await listening(heard);
    const intercept = (_request, response, body) =>
      body && response.writeHead(307, { location: other.url }).end();

    for (const options of [{ endpoint: other.url }, { intercept }]) {
      const { billing } = await caller((await officialAgent(echo, options)).url);
      await expect(billing.send("Go")).rejects.toMatchObject({ code: "a2a.foreign-origin" });
    }
    expect(heard).not.toHaveBeenCalled();
  });

  test("to something that is no agent says so", async () => {
    const answers = [
      [404, ""],
      [200, "<html>"],
      [200, "{}"],
      [200, " ".repeat(17 * 2 ** 20)],
    ];
    const { url, server } = await listening((_request, response) => {
      const [status, body] = answers.shift();
      response.writeHead(status, { connection: "close" }).end(body);
    });
    const { billing } = await caller(url);

    for (const words of [
      "404 when asked for its card",
      "JSON",
      "supportedInterfaces",
      "larger than",
      "ECONNREFUSED",
    ]) {
      if (answers.length === 0) server.close();
      await expect(billing.send("Go")).rejects.toMatchObject({
        code: "a2a.unavailable",
        message: expect.stringContaining(words),
      });
    }
  });

  test("is checked before anything is sent", async () => {
    const { url, requests } = await officialAgent(echo);
    const { billing } = await caller(url);

    await expect(billing.send(undefined)).rejects.toThrow("The input of send");
    await expect(billing.send({ big: 1n })).rejects.toThrow("The input of send");
    await expect(billing.send("Go", { thread: "t" })).rejects.toThrow("thread");
    await expect(billing.execute("Go", Date as never)).rejects.toThrow("not a DTO");
    await expect(new Billing().send("Go")).rejects.toMatchObject({ code: "a2a.not-connected" });
    given.headers = { authorization: `Bearer ${TOKEN}\nmore` };
    const error = await failureOf(billing.send("Go"));
    expect(error.message).toContain("getHeaders");
    expect(inspect(error)).not.toContain(TOKEN);
    expect(requests).toEqual([]);
  });
});

test.for([undefined, "billing", `https://ada:${TOKEN}@agent.example`])(
  "the address %s stops the app from starting",
  async (url) => {
    const error = await failureOf(createApp(CallerWorkflow, { processEnv: { AGENT_URL: url } }));

    expect(error).toMatchObject({ code: "setting.invalid", message: expect.stringContaining("AGENT_URL") });
    expect(error.message).not.toContain(TOKEN);
  },
);

class FakeBilling {
  send = async () => ({ status: "completed", text: "Faked" });
}

testWith(CallerWorkflow, { overrides: [override(Billing, FakeBilling)] })(
  "a test can fake a client, and needs no address",
  async ({ app }) => {
    given.url = undefined;
    const executionContext = async ({ billing }) => expect((await billing.send("Go")).text).toBe("Faked");

    expect((await app.execute(CountStart, { count: 0 }, { executionContext })).status).toBe("finished");
  },
);

testWith(DeskApplication)(
  "a served app is called, and a refused answer leaves its approval open",
  async ({ app, mockLlm }) => {
    mockLlm(DeskAgent).thenReturn(callTool(RefundTool, { count: 3 }), replyWith("Done"));
    const authenticate = bearerTokens([{ token: TOKEN, owner: "ada" }]);
    const server = await serve(app, { authenticate, basePath: "/desk", bindings: [await a2aBinding()] });
    onTestFinished(() => server.close());
    const { billing } = await caller(server.url);
    const { taskId, status, data } = await billing.send("Refund", { skill: "text-workflow-start" });

    expect([status, data]).toMatchObject(["input-required", { tool: "refund-tool" }]);
    await expect(billing.send({ fine: true }, { taskId })).rejects.toMatchObject({ code: "a2a.refused" });
    await expect(billing.send("Go", { skill: "none" })).rejects.toThrow('no start "none"');
    expect(await billing.execute({ approved: true }, PlainTextDto, { taskId })).toEqual({ text: "Done" });
    expect(ran()).toEqual([{ count: 3 }]);
  },
);

async function composed() {
  const server = await serveHttp(agent, { auth: { type: "bearer", credentials: { ada: TOKEN } } });
  onTestFinished(() => server.close());
  return caller(server.url);
}

describe.each(["remote", "local"])("a %s AgentCompose agent", (name) => {
  test("is configured, called and validated", async () => {
    given.config = { step: 10 };
    const client = (await composed())[name];
    const onEvent = vi.fn();

    expect(await client.execute({ count: 1 }, CountDto, { onEvent, skill: "count" })).toEqual({ count: 11 });
    expect(onEvent).toHaveBeenCalledWith(expect.objectContaining({ status: "working", text: "Counting" }));
    await expect(client.execute({ count: -20 }, CountDto)).rejects.toMatchObject({
      code: "a2a.invalid-answer",
    });
    await expect(client.execute("fail", CountDto)).rejects.toThrow(
      `The agent "${name}" failed: Out of paper`,
    );
    await expect(client.send("fail", { skill: "none" })).rejects.toMatchObject({ code: "a2a.refused" });
    await expect(client.send("fail", { threadId: "t" })).rejects.toThrow("has no threads");
  });

  test("asks twice, and each call hears only what is new", async () => {
    const client = (await composed())[name];
    const onEvent = vi.fn();
    const first = await client.send("ask");
    const second = await client.send("red", { taskId: first.taskId, onEvent });

    expect([first.text, second.text, second.status]).toEqual(["First?", "Second?", "input-required"]);
    expect(onEvent.mock.calls.map(([{ status }]) => status)).toEqual(["working", "input-required"]);
    expect((await client.send("blue", { taskId: second.taskId })).text).toBe("red and blue");
  });

  test("has its task cancelled when the step is", async () => {
    const { app, step, [name]: client } = await composed();
    const cancels = async () => (await client.send("about")).data.cancels;
    const before = await cancels();
    const onEvent = ({ text }) => text === "Waiting" && void app.cancel("t");

    await expect(step(() => client.send("wait", { onEvent }), { thread: "t" })).rejects.toMatchObject({
      code: "workflow.cancelled",
    });
    await vi.waitFor(async () => expect(await cancels()).toBe(before + 1), 60_000);
  });
});

describe("an AgentCompose agent", () => {
  test("refuses a wrong token and a wrong configuration", async () => {
    given.config = { step: "wide" };
    const { remote } = await composed();

    await expect(remote.send("about")).rejects.toMatchObject({ code: "a2a.refused" });
    given.credentials = { token: "wrong-token" };
    await expect(remote.send("about")).rejects.toBeInstanceOf(A2ACallerRejectedError);
  });

  test("is one process, which is started again after it dies and stopped with the app", async () => {
    const { app, local } = await composed();
    const [first, second] = await Promise.all([local.send("about"), local.send("about")]);

    expect(second.data).toMatchObject({ pid: first.data.pid, greeting: "Hello" });
    await expect(local.execute("die", CountDto)).rejects.toBeInstanceOf(A2ARemoteError);
    const { pid } = (await local.send("about")).data;
    expect(pid).not.toBe(first.data.pid);
    await app.close();
    expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  });

  test("whose program is missing fails the call, and not the app's start", async () => {
    given.command = "no-such-agent-program";

    await expect((await composed()).local.send("about")).rejects.toMatchObject({ code: "a2a.unavailable" });
  });
});
