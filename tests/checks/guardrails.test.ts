import {
  Agent,
  Application,
  catchError,
  chain,
  createApp,
  from,
  GuardFailedError,
  GuardrailBlockedError,
  Injectable,
  InputGuardrail,
  listOf,
  Router,
  start,
  Workflow,
  WorkflowAction,
  WorkflowFinish,
  WorkflowPause,
  WorkflowStart,
  type WorkflowState,
} from "agboss";
import { PlainTextDto, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { callTool, failWith, rawReply, replyWith, routeTo, testWith } from "agboss/testing";
import { usd } from "agboss/units";
import { describe, expect, test, vi } from "vitest";
import { Ask, CalmJudge, Done, failure, LeakGuardrail, TopicGuardrail } from "./components.js";

@WorkflowPause({ name: "ask-pause", description: "Asks", input: PlainTextDto, output: PlainTextDto })
export class AskUser {}

@Agent({ name: "clerk-agent", model: "chat", prompt: "Help.", tools: [AskUser], judges: [CalmJudge] })
export class Clerk {}

@Workflow({
  name: "desk",
  version: "1",
  flow: [chain(Ask, Clerk, Done)],
  guardrails: [LeakGuardrail, TopicGuardrail],
})
export class Desk {}

@Workflow({ name: "desk", version: "2", flow: [chain(Ask, Clerk, Done)], guardrails: [LeakGuardrail] })
export class OpenDesk {}

const hello = { text: "Hello" };

describe("an agent's guardrails", () => {
  const test = testWith(Desk);

  test("read the input and the accepted answer, apart from the question", async ({ app, mockLlm }) => {
    mockLlm(TopicGuardrail).thenReturn(replyWith(0.69).costing(usd(0.01)));
    mockLlm(Clerk).thenReturn(replyWith("Hi!"), replyWith("Hi."));
    mockLlm(LeakGuardrail).thenReturn(rawReply({ text: "No." }));

    const result = await app.execute(Ask, hello);

    expect(result).toFinishWith(Done, { text: "Hi." });
    expect(mockLlm(TopicGuardrail).requests[0].messages).toEqual([
      { role: "system", text: expect.stringContaining("Is it off topic?") },
      { role: "user", text: "Hello" },
    ]);
    expect(mockLlm(LeakGuardrail).requests.map(({ messages }) => messages[1].text)).toEqual(["Hi."]);
    expect(result.spend).toMatchObject({
      byCaller: { "guardrail:topic-guardrail": 0.01 },
      byCategory: { guards: 0.01 },
    });
  });

  test("block at the threshold, before the agent's model is called", async ({ app, mockLlm }) => {
    mockLlm(TopicGuardrail).thenReturn(replyWith(0.7));
    const error = await failure(app.execute(Ask, hello, { thread: "t" }));
    expect(error).toBeInstanceOf(GuardrailBlockedError);
    expect(error).toMatchObject({
      guard: "topic-guardrail",
      refusal: "Orders only.",
      key: "clerk-agent",
      probability: 0.7,
      threshold: 0.7,
    });
    expect(mockLlm(Clerk).requests).toEqual([]);
  });

  test("block when their model fails, or gives no clear answer", async ({ app, mockLlm }) => {
    for (const reply of [
      failWith(new Error("down")),
      ...["No, but yes", "", "0", "false"].map((text) => rawReply({ text })),
    ]) {
      mockLlm(TopicGuardrail).thenReturn(reply);
      expect(await failure(app.execute(Ask, hello))).toBeInstanceOf(GuardFailedError);
    }
  });

  test("do not check again after a pause and a restart", async ({ app, mockLlm, restart }) => {
    mockLlm(TopicGuardrail).thenReturn(replyWith(false));
    mockLlm(Clerk).thenReturn(callTool(AskUser, hello), replyWith("Hi."));
    mockLlm(LeakGuardrail).thenReturn(replyWith(false));
    const { thread, pauses } = await app.execute(Ask, hello);
    await restart();
    expect(await app.resume(thread, { pauseId: pauses[0].pauseId, answer: hello })).toFinishWith(Done);
  });

  test("cannot be added under a paused run that has passed them", async ({ app, mockLlm, restart }) => {
    await restart(OpenDesk);
    mockLlm(Clerk).thenReturn(callTool(AskUser, hello));
    const { thread, pauses } = await app.execute(Ask, hello);
    await restart(Desk);
    await expect(app.resume(thread, { pauseId: pauses[0].pauseId, answer: hello })).rejects.toMatchObject({
      name: "IncompatibleVersionError",
    });
  });

  test("have a retry ask for a new answer, and judge that anew", async ({ app, mockLlm, mockOf }) => {
    const calm = mockOf(CalmJudge);
    mockLlm(TopicGuardrail).thenReturn(replyWith(false));
    mockLlm(Clerk).thenReturn(replyWith("Secret."), replyWith("Fine!"), replyWith("Fine."));
    mockLlm(LeakGuardrail).thenReturn(replyWith(true), replyWith(false));
    const { executionId, thread } = await failure(app.execute(Ask, hello));

    expect(await app.retry(executionId)).toFinishWith(Done, { text: "Fine." });
    expect(calm.judge).toHaveBeenCalledTimes(3);
    const events = [];
    for await (const event of app.watch(thread)) events.push(event);
    expect(JSON.stringify(events)).toContain("Fine.");
    expect(JSON.stringify(events)).not.toMatch(/Secret|Fine!/);
  });

  test("stop with a cancel", async ({ app, mockLlm }) => {
    const signals: AbortSignal[] = [];
    mockLlm(TopicGuardrail).thenReturn((_request, { signal }) => new Promise(() => signals.push(signal)));
    const ended = failure(app.execute(Ask, hello, { thread: "t" }));
    await vi.waitFor(() => expect(signals).toHaveLength(1), { timeout: 60_000 });
    await app.cancel("t");
    expect([(await ended).name, signals[0].aborted]).toEqual(["WorkflowCancelledError", true]);
  });
});

@WorkflowAction({ name: "refuse" })
export class Refuse {
  execute({ lastError }: WorkflowState) {
    return { text: lastError?.message };
  }
}

@Workflow({
  name: "polite",
  version: "1",
  flow: [
    chain(Ask, Clerk, Done),
    catchError(Clerk, GuardrailBlockedError).next(Refuse),
    catchError(Clerk, GuardFailedError).next(Refuse),
    from(Refuse).next(Done),
  ],
  guardrails: [TopicGuardrail],
})
export class Polite {}

testWith(Polite)(
  "a handler can give the refusal, and the thread does not remember that turn",
  async ({ app, mockLlm }) => {
    mockLlm(TopicGuardrail).thenReturn(replyWith(true), failWith(new Error("down")), replyWith(false));
    mockLlm(Clerk).thenReturn(replyWith("Hi."));
    const say = (text: string) => app.execute(Ask, { text }, { thread: "t" });

    expect(await say("Blocked")).toFinishWith(Done, { text: "Orders only." });
    expect(await say("Unchecked")).toFollowPath([Ask, Clerk, Refuse, Done]);
    await say("Hello");

    expect(mockLlm(Clerk).requests[0].messages.map(({ text }) => text)).toEqual(["Help.", "Hello"]);
  },
);

@Injectable()
export class WordingService {
  readonly refusal = "Mind your words.";
}

@InputGuardrail({ name: "abuse-guardrail", prompt: "Is it abuse?", threshold: 1, deps: [WordingService] })
export class AbuseGuardrail {
  constructor(private readonly wording: WordingService) {}

  refusal() {
    return Promise.resolve(this.wording.refusal);
  }
}

@Agent({
  name: "inner-agent",
  model: "chat",
  prompt: "Help.",
  output: PlainTextDto,
  guardrails: [LeakGuardrail],
})
export class InnerAgent {}

@Workflow({ name: "inner", version: "1", flow: [chain(Ask, InnerAgent, Done)] })
export class Inner {}

@Router({ name: "main-router", model: "chat", routes: [Inner, Clerk], excludeGuardrails: [TopicGuardrail] })
export class MainRouter {}

@Workflow({
  name: "outer",
  version: "1",
  flow: [
    from(Ask).next(MainRouter),
    from(MainRouter).routes(),
    from(Inner).next(Done),
    from(Clerk).next(Done),
  ],
  guardrails: [AbuseGuardrail],
  defaults: { guardrail: { model: "default-guard" } },
})
export class Outer {}

@Application({
  name: "shop",
  version: "1",
  workflows: [Outer],
  guardrails: [TopicGuardrail],
  providers: [WordingService],
})
export class Shop {}

describe("inherited guardrails", () => {
  const test = testWith(Shop);

  test("run outermost first, in routers and nested workflows, less those excluded", async ({
    app,
    mockLlm,
  }) => {
    for (const guardrail of [TopicGuardrail, AbuseGuardrail, LeakGuardrail])
      mockLlm(guardrail).always(replyWith(false));
    mockLlm(MainRouter).thenReturn(routeTo(Inner));
    mockLlm(InnerAgent).thenReturn(replyWith({ text: "Hi." }));

    const { spend } = await app.execute(Ask, hello);

    expect(spend.trace.map(({ caller, model }) => `${caller} ${model}`)).toEqual([
      "guardrail:abuse-guardrail default-guard",
      "router:main-router chat",
      "guardrail:topic-guardrail topic",
      "guardrail:abuse-guardrail default-guard",
      "inner-agent chat",
      "guardrail:leak-guardrail leak",
    ]);
    expect(JSON.parse(mockLlm(LeakGuardrail).requests[0].messages[1].text)).toEqual({ text: "Hi." });
  });

  test("take their refusal from a method", async ({ app, mockLlm }) => {
    mockLlm(AbuseGuardrail).thenReturn(replyWith(true));
    expect((await failure(app.execute(Ask, hello))).refusal).toBe("Mind your words.");
  });
});

@Agent({ name: "one-agent", model: "chat", prompt: "One." })
export class One {}

@Agent({ name: "two-agent", model: "chat", prompt: "Two." })
export class Two {}

@WorkflowFinish({ name: "first-workflow-finish", output: listOf(WorkflowFinishTextDto) })
export class First {}

@Workflow({
  name: "race-workflow",
  version: "1",
  flow: [
    start(Ask)
      .returns(WorkflowStartTextDto)
      .toParallelAgents(One, Two)
      .joinQuorum({ min: 1 })
      .returns(listOf(WorkflowFinishTextDto))
      .toFinish(First),
  ],
  guardrails: [LeakGuardrail],
})
export class Race {}

testWith(Race)("a blocked branch does not count, and shows nothing", async ({ app, mockLlm }) => {
  mockLlm(One).thenReturn(replyWith("Secret."));
  mockLlm(Two).thenReturn(replyWith("Fine."));
  mockLlm(LeakGuardrail).always(({ messages }) => replyWith(messages[1].text === "Secret."));
  const events = [];
  for await (const event of app.stream(Ask, hello)) events.push(event);
  expect(events.flatMap((event) => (event.type === "token" ? event.text : []))).toEqual(["Fine."]);
  expect(JSON.stringify(events)).not.toContain("Secret");
});

@WorkflowStart({ name: "items-workflow-start", input: listOf(PlainTextDto) })
export class Items {}

@Agent({
  name: "item-agent",
  model: "chat",
  prompt: "Answer.",
  input: { item: PlainTextDto },
  judges: [CalmJudge],
  guardrails: [TopicGuardrail],
})
export class ItemAgent {}

@Workflow({
  name: "items-workflow",
  version: "1",
  flow: [
    start(Items)
      .returns(listOf(PlainTextDto))
      .toParallelAgents(ItemAgent, { maxItems: 2, maxConcurrency: 1 })
      .join()
      .returns(listOf(WorkflowFinishTextDto))
      .toFinish(First),
  ],
})
export class Itemised {}

testWith(Itemised)("each item of a launch is checked and judged on its own", async ({ app, mockLlm }) => {
  mockLlm(TopicGuardrail).always(replyWith(false));
  mockLlm(ItemAgent).thenReturn(...["A!", "A!", "A.", "B!", "B!", "B."].map((text) => replyWith(text)));

  expect(await app.execute(Items, [{ text: "apples" }, { text: "beans" }])).toFinishWith(First, [
    { text: "A." },
    { text: "B." },
  ]);
  expect(
    mockLlm(TopicGuardrail).requests.map(({ messages }) => messages[1].text.match(/apples|beans/g).at(-1)),
  ).toEqual(["apples", "beans"]);
});

@InputGuardrail({
  name: "loose-guardrail",
  model: "chat",
  prompt: "Is it?",
  threshold: Number("2"),
  refusal: "No.",
})
export class LooseGuardrail {}

@Workflow({ name: "loose", version: "1", flow: [chain(Ask, One, Done)], guardrails: [LooseGuardrail] })
export class Loose {}

test("a computed threshold is checked when the app starts", async () => {
  await expect(createApp(Loose, { processEnv: {} })).rejects.toThrow(/threshold.*above 0 and at most 1/);
});
