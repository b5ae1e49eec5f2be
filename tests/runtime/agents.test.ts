import {
  Agent,
  AgentFailedError,
  BudgetExceededError,
  caseOf,
  ExecutionContext,
  listOf,
  oneOf,
  route,
  Router,
  start,
  Tool,
  variant,
  Workflow,
  WorkflowFinish,
  WorkflowSettings,
} from "agboss";
import { PlainTextDto, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { TokenLimit } from "agboss/models";
import { callTool, failWith, rawReply, replyWith, routeTo, testWith } from "agboss/testing";
import { kilobytes, seconds, usd } from "agboss/units";
import { describe, expect } from "vitest";
import {
  CountDto,
  CountFinish,
  CountStart,
  deferred,
  failureOf,
  never,
  settled,
  TextFinish,
  TextStart,
} from "./components.js";

// Every model in this file is scripted.

@Tool({
  name: "spell-tool",
  description: "Spells a number",
  input: CountDto,
  output: PlainTextDto,
  timeout: seconds(2),
  maxResultSize: kilobytes(1),
  deps: [ExecutionContext],
})
export class SpellTool {
  constructor(readonly context: ExecutionContext) {}

  run({ count }: CountDto, _ctx): PlainTextDto | Promise<PlainTextDto> {
    return { text: "é".repeat(count) };
  }
}

@Agent({
  name: "chat-agent",
  model: "chat-model",
  prompt: "Speak {{tone}} for {{days}} days.",
  promptVariables: { tone: "{{days}}", days: 3 },
  temperature: 1,
  price: { inputPerMillion: 2, outputPerMillion: 10, cachedInputPerMillion: 1 },
  tools: [SpellTool],
  maxToolCalls: 4,
  maxModelCalls: 3,
})
export class ChatAgent {}

@Agent({
  name: "brief-agent",
  description: "Is brief",
  model: "brief-model",
  prompt: "Be brief.",
  maxTokens: TokenLimit.MODEL_MAX,
})
export class BriefAgent {}

@Router({
  name: "desk-router",
  prompt: "Sort.",
  routes: [{ target: ChatAgent, prompt: "Small talk" }, BriefAgent],
})
export class DeskRouter {}

@Workflow({
  name: "desk-workflow",
  version: "1.0.0",
  uncompactedTurns: 2,
  defaults: {
    models: { temperature: 0.5, maxTokens: 100 },
    router: { model: "router-model", temperature: 0 },
  },
  flow: [
    start(TextStart)
      .returns(WorkflowStartTextDto)
      .toRouter(DeskRouter)
      .chooseOne(route(ChatAgent).toFinish(TextFinish), route(BriefAgent).toFinish(TextFinish)),
  ],
})
export class DeskWorkflow {}

const ask = (app, text = "Hi", options = {}) => app.execute(TextStart, { text }, options);
const spell = (count: number) => callTool(SpellTool, { count });
const toolResults = (mock) =>
  mock.requests
    .at(-1)
    .messages.filter(({ role }) => role === "tool")
    .map(({ text }) => text);

const test = testWith(DeskWorkflow).extend<{ chat }>({
  chat: ({ mockLlm }, use) => {
    mockLlm(DeskRouter).always(routeTo(ChatAgent));
    return use(mockLlm(ChatAgent));
  },
});

describe("a model router", () => {
  test("is asked a closed question", async ({ app, mockLlm }) => {
    mockLlm(DeskRouter).thenReturn(routeTo(BriefAgent));
    mockLlm(BriefAgent).thenReturn(replyWith("Ok"));
    expect(await ask(app)).toFollowPath([TextStart, DeskRouter, BriefAgent, TextFinish]);
    const [{ messages, tools }] = mockLlm(DeskRouter).requests;
    expect(messages.map(({ text }) => text)).toEqual([
      "Sort.\n\nChoose the one route that fits best, by calling choose-route. The routes:\n- brief-agent: Is brief\n- chat-agent: Small talk",
      "Hi",
    ]);
    expect(tools[0].parameters.properties).toEqual({
      route: { type: "string", enum: ["brief-agent", "chat-agent"] },
    });
  });

  test("may answer with the bare name, but nothing is picked out of prose", async ({ app, mockLlm }) => {
    mockLlm(DeskRouter).thenReturn(
      rawReply({ text: " brief-agent\n" }),
      rawReply({ text: "Not brief-agent" }),
    );
    mockLlm(BriefAgent).always(replyWith("Ok"));
    expect(await ask(app)).toFinishWith(TextFinish, { text: "Ok" });
    await expect(ask(app)).rejects.toMatchObject({
      code: "step.router.invalid-decision",
      spend: { calls: 1 },
    });
  });
});

describe("the agent loop", () => {
  test("sends the instructions, the task, and each call with its result", async ({ app, chat }) => {
    chat.thenReturn(spell(2), replyWith("Done"));
    expect(await ask(app)).toFinishWith(TextFinish, { text: "Done" });
    expect(chat.requests[1].messages).toEqual([
      { role: "system", text: "Speak {{days}} for 3 days." },
      { role: "user", text: "Hi" },
      {
        role: "assistant",
        text: "",
        calls: [{ id: "call-1-1", name: "spell-tool", arguments: '{"count":2}' }],
      },
      { role: "tool", callId: "call-1-1", text: '{"text":"éé"}' },
    ]);
    expect(chat.requests[1].tools).toMatchObject([
      { name: "spell-tool", description: "Spells a number", parameters: { required: ["count"] } },
    ]);
  });

  test("takes a setting from the component, then the router's defaults, then the models'", async ({
    app,
    chat,
    mockLlm,
  }) => {
    mockLlm(DeskRouter).thenReturn(routeTo(BriefAgent));
    for (const mock of [mockLlm(BriefAgent), chat]) {
      mock.thenReturn(replyWith("Ok"));
      await ask(app);
    }
    expect([DeskRouter, ChatAgent, BriefAgent].map((one) => mockLlm(one).requests[0])).toMatchObject([
      { model: "router-model", temperature: 0, maxTokens: 100 },
      { model: "chat-model", temperature: 1, maxTokens: 100 },
      { model: "brief-model", temperature: 0.5, maxTokens: undefined },
    ]);
  });

  test("runs a turn's calls at once, each in its own frame, and answers in call order", async ({
    app,
    chat,
    mockOf,
  }) => {
    const gates = [deferred(), deferred()];
    const steps = [];
    const tool = mockOf(SpellTool);
    tool.run.mockImplementation(async ({ count }) => {
      await gates[count].promise;
      steps[count] = tool.context.step;
      return { text: `n${count}` };
    });
    chat.thenReturn([spell(0), spell(1)], replyWith("Done"));
    const run = ask(app);
    await settled();
    expect(tool.run).toHaveBeenCalledTimes(2);
    gates[1].resolve();
    await settled();
    gates[0].resolve();
    await run;
    expect(toolResults(chat)).toEqual(['{"text":"n0"}', '{"text":"n1"}']);
    expect(steps).toMatchObject(
      tool.run.mock.calls.map(([, { callId }]) => ({
        callId,
        idempotencyKey: callId,
        nodeId: "chat-agent",
        component: { kind: "tool" },
        toolLoopIteration: 1,
        validationAttempts: 0,
      })),
    );
    expect(new Set(steps.map(({ callId }) => callId)).size).toBe(2);
  });

  test("aborts a call at its timeout, tells the model, and ignores its late failure", async ({
    app,
    chat,
    mockOf,
    clock,
  }) => {
    const work = deferred<never>();
    const { run: tool } = mockOf(SpellTool);
    tool.mockReturnValue(work.promise);
    chat.thenReturn(spell(1), replyWith("Sorry"));
    const run = ask(app);
    await clock.advance(seconds(1.999));
    const { signal } = tool.mock.calls[0][1].run;
    expect(signal.aborted).toBe(false);
    await clock.advance(seconds(0.002));
    await run;
    expect(signal.reason.name).toBe("TimeoutError");
    expect(toolResults(chat)).toEqual(["Tool error: timed out after 2 s"]);
    work.reject(new Error("late"));
    await settled();
  });

  test("leaves no timer behind a call that ended", async ({ app, chat, mockOf, clock }) => {
    const { run: tool } = mockOf(SpellTool);
    tool.mockResolvedValue({ text: "a" });
    chat.thenReturn(spell(1), replyWith("Done"));
    await ask(app);
    await clock.advance(seconds(60));
    expect(tool.mock.calls[0][1].run.signal.aborted).toBe(false);
  });

  const calling = (name: string, args: string) => rawReply({ calls: [{ name, arguments: args }] });
  test.for([
    [
      "an unknown tool",
      calling("nope", "{}"),
      undefined,
      /there is no such tool. The tools are: spell-tool$/,
    ],
    [
      "broken JSON",
      calling("spell-tool", "{"),
      undefined,
      /invalid input: the arguments are not valid JSON$/,
    ],
    ["a bad argument", spell(-1), undefined, /invalid input: count: /],
    ["an unknown argument", calling("spell-tool", '{"count":1,"x":1}'), undefined, /invalid input: x: /],
    ["a throw", spell(1), () => JSON.parse("{"), /JSON/],
    ["a rejection", spell(1), () => Promise.reject("down"), /: down$/],
    ["a bad result", spell(1), () => ({ text: 1 }), /invalid output: text: /],
  ] as const)("returns %s to the model", async ([, reply, code, message], { app, chat, mockOf }) => {
    if (code) mockOf(SpellTool).run.mockImplementation(code as never);
    chat.thenReturn(reply, replyWith("Sorry"));
    await ask(app);
    expect(toolResults(chat)).toEqual([expect.stringMatching(/^Tool error: /)]);
    expect(toolResults(chat)[0]).toMatch(message);
  });

  test("cuts a long result between characters", async ({ app, chat }) => {
    chat.thenReturn(spell(600), replyWith("Done"));
    await ask(app);
    expect(toolResults(chat)).toEqual([
      `{"text":"${"é".repeat(507)}\n[truncated: the result has 1211 bytes, and the limit is 1024]`,
    ]);
  });

  test.for([
    ["maxToolCalls", [spell(1), spell(1), spell(1)], 3],
    ["maxModelCalls", spell(1), 2],
  ] as const)(
    "stops at %s, and runs no tool whose result would go unread",
    async ([limit, reply, ran], { app, chat, mockOf }) => {
      chat.always(reply);
      await expect(ask(app)).rejects.toMatchObject({
        code: "limit",
        message: expect.stringContaining(limit),
      });
      expect(mockOf(SpellTool).run).toHaveBeenCalledTimes(ran);
    },
  );

  test("fails with the model's error as the cause", async ({ app, chat }) => {
    const cause = new Error("overloaded");
    chat.thenReturn(failWith(cause));
    const error = await failureOf(ask(app));
    expect(error).toBeInstanceOf(AgentFailedError);
    expect(error.cause).toBe(cause);
  });
});

describe("spend", () => {
  test("takes the provider's cost, then the price, and counts the rest as unknown", async ({
    app,
    chat,
    mockLlm,
  }) => {
    mockLlm(DeskRouter).thenReturn(routeTo(ChatAgent).withUsage({ inputTokens: 7, outputTokens: 1 }));
    chat.thenReturn(
      spell(1).withUsage({ inputTokens: 1000, cacheReadTokens: 400, outputTokens: 100 }),
      replyWith("Done").withUsage({ inputTokens: 1, outputTokens: 1, costUsd: 0.1 }),
    );
    expect((await ask(app)).spend).toMatchObject({
      totalUsd: 0.1026,
      calls: 3,
      callsWithUnknownCost: 1,
      inputTokens: 1008,
      outputTokens: 102,
      cacheReadTokens: 400,
      byModel: { "chat-model": 0.1026 },
      byCaller: { "chat-agent": 0.1026, "router:desk-router": 0 },
      byCategory: { agents: 0.1026, routing: 0 },
      trace: [{ model: "router-model" }, { costSource: "price-table" }, { costSource: "api" }],
    });
  });

  test("counts a cancelled call as unknown, and aborts it", async ({ app, chat }) => {
    const controller = new AbortController();
    let signal!: AbortSignal;
    chat.thenReturn((_request, call) => (({ signal } = call), controller.abort(), never()));
    const error = await failureOf(ask(app, "Hi", { signal: controller.signal }));
    expect(error.spend).toMatchObject({ calls: 2, callsWithUnknownCost: 1 });
    expect(signal.aborted).toBe(true);
  });
});

test("a thread's latest finished turns come between the instructions and the task", async ({ app, chat }) => {
  chat.thenReturn(replyWith("a1"), replyWith("a2"), failWith(new Error("no"))).always(replyWith("a4"));
  for (const text of ["q1", "q2", "q3", "q4", "q5"])
    await ask(app, text, { thread: "t" }).catch(() => undefined);
  await ask(app, "other");
  const said = chat.requests
    .slice(-2)
    .map(({ messages }) => messages.slice(1).map(({ role, text }) => `${role} ${text}`));
  expect(said).toEqual([["user q2", "assistant a2", "user q4", "assistant a4", "user q5"], ["user other"]]);
});

test("a thread remembers 32,000 characters of an answer", async ({ app, chat }) => {
  chat.always(replyWith("a".repeat(32_001)));
  await ask(app, "Hi", { thread: (await ask(app)).thread });
  expect(chat.requests[1].messages[2].text).toBe(`${"a".repeat(32_000)} [truncated]`);
});

@Agent({
  name: "count-agent",
  model: "m",
  prompt: "Count.",
  input: { given: CountDto },
  output: CountDto,
  tools: [SpellTool],
})
export class CountAgent {}

@Workflow({
  name: "typed-workflow",
  version: "1.0.0",
  flow: [start(CountStart).returns(CountDto).toAgent(CountAgent).returns(CountDto).toFinish(CountFinish)],
})
export class TypedWorkflow {
  settings() {
    return WorkflowSettings.builder()
      .limits({ perRun: { cost: usd(0.3) } })
      .build();
  }
}

const count = (app) => app.execute(CountStart, { count: 1 });

describe("a typed agent", () => {
  const test = testWith(TypedWorkflow);

  test("reads its fields, and is corrected twice", async ({ app, mockLlm }) => {
    const { requests } = mockLlm(CountAgent).thenReturn(
      rawReply({ text: "Two" }),
      replyWith({ count: -2 }),
      replyWith({ count: 2 }),
    );
    expect(await count(app)).toFinishWith(CountFinish, { count: 2 });
    expect(requests[2].messages.slice(1).map(({ text }) => text)).toEqual([
      '### given (from count-workflow-start)\n{"count":1}',
      "Two",
      expect.stringMatching(/^That is not an answer: /),
      "",
      expect.stringMatching(/^Tool error: invalid input: count: /),
    ]);
  });

  test("is not corrected a third time", async ({ app, mockLlm }) => {
    const { requests } = mockLlm(CountAgent).always(replyWith({ count: -2 }));
    await expect(count(app)).rejects.toThrow(/no valid answer in 3 tries.*count: /);
    expect(requests).toHaveLength(3);
  });

  test("cannot answer beside a call whose result it has not read", async ({ app, mockLlm }) => {
    const agent = mockLlm(CountAgent).thenReturn(
      [replyWith({ count: 9 }), spell(1)],
      replyWith({ count: 2 }),
    );
    expect(await count(app)).toFinishWith(CountFinish, { count: 2 });
    expect(toolResults(agent)).toEqual([expect.stringContaining("answer on its own"), '{"text":"é"}']);
    expect(agent).toHaveCalledTools([SpellTool]);
  });

  test("makes no call once the cost limit is reached", async ({ app, mockLlm }) => {
    mockLlm(CountAgent).thenReturn(spell(1).costing(usd(0.1)), spell(1).costing(usd(0.2)));
    const error = await failureOf(count(app));
    expect(error).toBeInstanceOf(BudgetExceededError);
    expect(error.spend).toMatchObject({ totalUsd: 0.3, calls: 2 });
  });

  test("is never counted as free under a cost limit", async ({ app, mockLlm }) => {
    mockLlm(CountAgent).thenReturn(spell(1).withUsage({}));
    await expect(count(app)).rejects.toMatchObject({ code: "model.no-price" });
  });
});

@Agent({
  name: "either-agent",
  model: "m",
  prompt: "Choose.",
  output: oneOf(CountDto, listOf(CountDto), WorkflowFinishTextDto),
})
export class EitherAgent {}

@WorkflowFinish({ name: "list-workflow-finish", output: listOf(CountDto) })
export class ListFinish {}

@Workflow({
  name: "either-workflow",
  version: "1.0.0",
  flow: [
    start(TextStart)
      .returns(WorkflowStartTextDto)
      .toAgent(EitherAgent)
      .returns(oneOf(CountDto, listOf(CountDto), WorkflowFinishTextDto))
      .switch(
        caseOf(CountDto).toFinish(CountFinish),
        caseOf(listOf(CountDto)).toFinish(ListFinish),
        caseOf(WorkflowFinishTextDto).toFinish(TextFinish),
      ),
  ],
})
export class EitherWorkflow {}

testWith(EitherWorkflow)("an agent has one answer tool for each alternative", async ({ app, mockLlm }) => {
  const { requests } = mockLlm(EitherAgent).thenReturn(
    replyWith(CountDto, { count: 1 }),
    replyWith([{ count: 2 }]),
    replyWith(variant(WorkflowFinishTextDto, { text: "three" })),
  );
  expect(await ask(app)).toFinishWith(CountFinish, { count: 1 });
  expect(await ask(app)).toFinishWith(ListFinish, [{ count: 2 }]);
  expect(await ask(app)).toFinishWith(TextFinish, { text: "three" });
  expect(new Set(requests[0].tools.map(({ name }) => name)).size).toBe(3);
});
