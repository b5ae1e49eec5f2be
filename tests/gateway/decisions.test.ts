import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import {
  Agent,
  Arbiter,
  Channel,
  ChannelOf,
  ChannelOutcome,
  ChannelRole,
  from,
  PauseAnswerer,
  ReplyInterpreter,
  Router,
  ROUTER_FACTORY,
  RouterDecisionError,
  type RouterFactory,
  RouterFailedError,
  SpawnPolicy,
  Tool,
  Workflow,
  WorkflowAction,
  start,
} from "agboss";
import { Text } from "agboss/dto";
import { ModelProvider, RetryPolicy } from "agboss/models";
import { callTool, failWith, replyWith, routeTo, testTool, testWith } from "agboss/testing";
import { seconds, usd } from "agboss/units";
import { beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { PriceDto, Report, scopeOf, TaskDto, TaskStart } from "../flows/components.js";
import {
  Ask,
  Done,
  failing,
  ledger,
  limits,
  main,
  MainProvider,
  never,
  open,
  setting,
  time,
  Writer,
} from "./stage.js";

// Every model here is scripted.

const decide = vi.fn();
const outcomes = [];
const choosing = (choice, more = {}) => ({
  answers: { route: { type: "choice", choice, ...more } },
  usage: { costUsd: 1 },
});
const saying = (chances) => ({
  answers: Object.fromEntries(Object.entries(chances).map(([id, noul]) => [id, { type: "noul", noul }])),
});
const calling = (name, args) => ({
  calls: [{ id: "1", name, arguments: JSON.stringify(args) }],
  usage: { costUsd: 0 },
});

beforeEach(() => {
  decide.mockReset();
  outcomes.length = 0;
});

@ModelProvider({
  name: "deciding-model-provider",
  serves: ["typesafe/*", "main/both"],
  retryPolicy: RetryPolicy.none(),
  circuitBreakerPolicy: setting("decidingBreaker"),
})
export class DecidingProvider {
  routeTo = decide;
}

const providers = [MainProvider, DecidingProvider];
const routerDefaults = () => ({ router: { model: setting("routerModel", "typesafe/jev") } });

@Router({ name: "gate", prompt: "Sort the mail.", routes: [Writer, { target: Done, prompt: "It is spam." }] })
export class Gate {}

@Workflow({
  name: "routing",
  version: "1",
  defaults: routerDefaults(),
  flow: [from(Ask).next(Gate), from(Gate).routes(), from(Writer).next(Done)],
})
export class Routing {}

describe("a router", () => {
  it.each(["typesafe/jev", "main/both"])(
    "asks %s one choice, with the thread's earlier turns",
    async (routerModel) => {
      decide.mockReturnValue(choosing("writer"));
      const { ask } = await open({ root: Routing, providers, routerModel });
      const { path, spend, thread } = await ask("Dear you");
      await ask("Again", { thread });

      expect(path).toEqual(["ask", "gate", "writer", "done"]);
      expect(spend.trace[0]).toMatchObject({
        caller: "router:gate",
        provider: "deciding-model-provider",
        costUsd: 1,
      });
      expect(decide.mock.calls[0][0]).toEqual({
        model: routerModel,
        state: "Dear you",
        questions: {
          route: {
            type: "choice",
            instructions: "Sort the mail.",
            criteria: { done: "It is spam.", writer: "Writes" },
          },
        },
      });
      expect(decide.mock.lastCall[0].state).toBe(
        "### earlier input\nDear you\n\n### earlier output\nMain.\n\n### input\nAgain",
      );
      expect(decide.mock.lastCall[1].timeout).toEqual(seconds(30));
    },
  );

  it("fails on an answer outside its routes, or on none", async () => {
    decide.mockReturnValueOnce(choosing("toString")).mockReturnValueOnce(saying({ route: 1 }));
    const { ask } = await open({ root: Routing, providers });
    const error = await ask();
    expect(error).toBeInstanceOf(RouterDecisionError);
    expect(error).toBeInstanceOf(RouterFailedError);
    expect(error).toMatchObject({ code: "step.router.invalid-decision", spend: { totalUsd: 1 } });
    expect(await ask()).toMatchObject({ code: "step.router", cause: { code: "model.invalid-response" } });
  });

  it("falls back from a decision model on a chat model", async () => {
    decide.mockImplementation(failing());
    main.chat.mockReturnValueOnce(calling("choose-route", { route: "writer" }));
    const decidingBreaker = {
      failureThreshold: 1,
      window: seconds(9),
      openFor: seconds(9),
      fallback: "main/small",
    };
    const { spend } = await (await open({ root: Routing, providers, decidingBreaker })).ask();
    expect(spend.trace).toMatchObject([{ caller: "router:gate", model: "main/small" }, { caller: "writer" }]);
  });

  it("needs a chat model that calls tools", async () => {
    main.capabilities.mockReturnValue({ toolCalling: false });
    const { ask } = await open({ root: Routing, providers, routerModel: "main/one" });
    expect((await ask()).cause.code).toBe("model.no-tool-calling");
  });
});

describe("over HTTP", () => {
  /** A model server that answers the decision API with this status. */
  async function serve(status: number, choice = "writer") {
    const seen = [];
    const server = createServer(async (request, response) => {
      const { model, tools } = JSON.parse(Buffer.concat(await request.toArray()).toString());
      seen.push(`${request.url} ${model} ${request.headers.authorization}`);
      const choices = [{ message: { content: tools ? "writer" : "Written." }, finish_reason: "stop" }];
      if (request.url.endsWith("decisions"))
        response.writeHead(status).end(JSON.stringify({ answers: choosing(choice).answers }));
      else response.end(JSON.stringify({ choices }));
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => server.close().closeAllConnections());
    return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, seen };
  }
  const DECIDED = "/alpha/decisions typesafe/jev";
  const CHATTED = "/v1/chat/completions typesafe/jev";
  const WRITTEN = "/v1/chat/completions main/one";

  it.each([
    [200, [DECIDED, WRITTEN, DECIDED, WRITTEN]],
    [404, [DECIDED, CHATTED, WRITTEN, CHATTED, WRITTEN]],
    [405, [DECIDED, CHATTED, WRITTEN, CHATTED, WRITTEN]],
    [401, [DECIDED, DECIDED]],
  ])("AGBOSS_MODEL_URL is tried for decisions, and answers %i", async (status, requests) => {
    const { url, seen } = await serve(status);
    const processEnv = { AGBOSS_MODEL_URL: url, OPENROUTER_API_KEY: "never-sent" };
    const { ask } = await open({ root: Routing, providers: [], processEnv });
    await ask();
    await ask();
    expect(seen).toEqual(requests.map((request) => `${request} undefined`));
  });

  it("with AGBOSS_MODEL, it is only asked to chat", async () => {
    const { url, seen } = await serve(200);
    const processEnv = { AGBOSS_MODEL_URL: url, AGBOSS_MODEL: "typesafe/jev", AGBOSS_MODEL_KEY: "own" };
    await (await open({ root: Routing, providers, processEnv })).ask();
    expect(seen).toEqual([`${CHATTED} Bearer own`, `${CHATTED} Bearer own`]);
  });

  it("the default providers take a decision to its API, and refuse a stray choice", async () => {
    const { url, seen } = await serve(200, "elsewhere");
    const processEnv = { OPENROUTER_BASE_URL: url, OPENROUTER_API_KEY: "or-key" };
    expect(await (await open({ root: Routing, providers: [], processEnv })).ask()).toBeInstanceOf(
      RouterDecisionError,
    );
    expect(seen).toEqual([`${DECIDED} Bearer or-key`]);
  });
});

const pricing = { model: "main/one", input: { task: TaskDto }, output: PriceDto };

@Agent({ name: "quick-agent", prompt: "1", ...pricing })
export class Quick {}

@Agent({ name: "careful-agent", description: "Takes its time", prompt: "2", ...pricing })
export class Careful {}

@Agent({ name: "slow-agent", prompt: "3", ...pricing })
export class Slow {}

@Router({
  name: "panel-router",
  input: { task: TaskDto },
  routes: [{ target: Quick, spawn: SpawnPolicy.Always }, Careful, Slow],
})
export class Panel {}

@Arbiter({
  name: "fair-arbiter",
  prompt: "You check prices.",
  criteria: [
    { agent: Quick, prompt: "It is no guess." },
    { agent: Careful, prompt: "It is reasoned." },
    { agent: Slow, prompt: "It is on time." },
  ],
})
export class Fair {}

@Workflow({
  name: "panel-workflow",
  version: "1",
  defaults: routerDefaults(),
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toRouter(Panel)
      .toParallelAgents(Quick, Careful, Slow)
      .acceptedBy(Fair)
      .joinQuorum({ min: 1 })
      .returns(PriceDto)
      .toFinish(Report),
  ],
})
export class Paneling {}

it("a launch's open routes and an arbiter's verdicts are each a yes above one half", async () => {
  main.chat.mockImplementation(({ messages }) =>
    calling("answer-price-dto", { cents: Number(messages[0].text[0]) }),
  );
  decide.mockImplementation(({ questions: { accepted } }) =>
    saying(
      accepted
        ? { accepted: accepted.instructions.includes("reasoned") ? 0.51 : 0.5 }
        : { "careful-agent": 0.51, "slow-agent": 0.5 },
    ),
  );
  const { app } = await open({ root: Paneling, providers });

  expect(scopeOf(await app.execute(TaskStart, { task: "mug" })).price).toEqual({ cents: 2 });
  expect(main.chat).toHaveBeenCalledTimes(2);
  expect(decide.mock.calls[0][0].questions).toEqual({
    "careful-agent": { type: "noul", instructions: expect.stringContaining("Takes its time") },
    "slow-agent": { type: "noul", instructions: expect.stringContaining("slow-agent") },
  });
  expect(decide.mock.lastCall[0].state).toMatch(/mug.*"cents":2/s);
});

export class NoteDto {
  @Text() note!: string;
}

@ReplyInterpreter({ name: "owner-reply-interpreter", model: "typesafe/jev" })
export class OwnerInterpreter {}

@ChannelRole({
  name: "owner",
  approves: NoteDto,
  answeredBy: PauseAnswerer.ThreadOwner,
  replyInterpreter: OwnerInterpreter,
})
export abstract class Owner extends ChannelOf<Owner> {}

@Channel({ name: "owner-channel" })
export class OwnerChannel extends Owner {
  async send() {
    return ChannelOutcome.awaitReply();
  }
}

@Tool({ name: "post", description: "Posts", input: NoteDto, output: NoteDto, channel: Owner })
export class PostTool {
  run(input: NoteDto) {
    return input;
  }
}

@Agent({ name: "poster", prompt: "Post.", model: "main/one", tools: [PostTool] })
export class Poster {}

@Workflow({ name: "posting", version: "1", flow: [from(Ask).next(Poster), from(Poster).next(Done)] })
export class Posting {}

it.each([
  [0.51, /^\{"note":"Hi"\}/],
  [0.5, /rejected/],
])("a reply with P(yes) of %d is read as such", async (approved, result) => {
  main.chat.mockReturnValueOnce(calling("post", { note: "Hi" }));
  decide.mockReturnValue(saying({ approved }));
  const { app, ask } = await open({ root: Posting, providers: [...providers, OwnerChannel] });
  await app.resume((await ask()).thread, { reply: "Go on then" });

  expect(decide.mock.lastCall[0].state).toContain("Go on then");
  expect(main.chat.mock.lastCall[0].messages.at(-1).text).toMatch(result);
});

const TONES = [
  { name: "calm", description: "Polite" },
  { name: "angry", description: "Rude" },
];

@Tool({
  name: "tone",
  description: "Tells each word's tone",
  input: NoteDto,
  output: NoteDto,
  deps: [ROUTER_FACTORY],
})
export class ToneTool {
  private readonly engine;

  constructor(routers: RouterFactory) {
    this.engine = routers("tone-engine");
  }

  async run({ note }: NoteDto) {
    for (const input of note.split(" ")) {
      outcomes.push(
        await this.engine.route({ input, options: setting("options", TONES), instructions: "Listen." }),
      );
    }
    return { note: outcomes.map(({ decision, kind }) => decision?.next ?? kind).join(" ") };
  }
}

@Agent({ name: "listener", prompt: "Listen.", model: "main/one", tools: [ToneTool] })
export class Listener {}

@Workflow({
  name: "listening",
  version: "1",
  defaults: routerDefaults(),
  flow: [from(Ask).next(Listener), from(Listener).next(Done)],
})
export class Listening {
  settings() {
    return limits();
  }
}

@WorkflowAction({
  name: "sort",
  deps: [ROUTER_FACTORY],
  retry: RetryPolicy.fixed({ maxAttempts: 2, delay: seconds(0) }),
})
export class SortAction {
  constructor(private readonly routers: RouterFactory) {}

  async execute() {
    const ask = () => this.routers("sorter").route({ input: "Hm", options: TONES });
    const outcome = await Promise.race(Array.from({ length: setting("races", 1) }, ask));
    if (outcome.kind === "failed") throw new Error(outcome.reason);
    return { text: outcome.decision.next };
  }
}

@Workflow({
  name: "sorting",
  version: "1",
  defaults: routerDefaults(),
  flow: [from(Ask).next(SortAction), from(SortAction).next(Done)],
})
export class Sorting {}

describe("a router engine", () => {
  const listen = (note: string, settings = {}) => {
    main.chat
      .mockReturnValue({ text: "Heard.", usage: { costUsd: 0 } })
      .mockReturnValueOnce(calling("tone", { note }));
    return open({ root: Listening, providers, ...settings });
  };

  it("never throws, and its calls are the tool's", async () => {
    decide
      .mockReturnValueOnce(choosing("angry", { confidence: 0.9 }))
      .mockReturnValueOnce(choosing("glad"))
      .mockImplementationOnce(failing());
    const { spend } = await (await listen("a b c")).ask();

    expect(outcomes).toMatchObject([
      { kind: "decided", decision: { next: "angry", confidence: 0.9 }, usage: { costUsd: 1 } },
      { kind: "failed", unknownOption: "glad", reason: expect.stringContaining("tone-engine") },
      { kind: "failed", cause: { code: "model.server-error" } },
    ]);
    expect(spend.byCaller).toEqual({ listener: 0, "tool:tone": 2 });
    expect(await ledger.findSpent({})).toMatchObject({ nanoUsd: 2e9, calls: 4 });
  });

  it.each([
    [TONES.slice(1), { kind: "decided", decision: { next: "angry" } }],
    [[], { kind: "failed", cause: { code: "option.invalid" } }],
    [[TONES[0], TONES[0]], { kind: "failed", cause: { code: "option.invalid" } }],
  ])("makes no call without a choice: case %#", async (options, outcome) => {
    await (await listen("a", { options })).ask();
    expect(outcomes).toMatchObject([outcome]);
    expect(decide).not.toHaveBeenCalled();
  });

  it("is held to the run's cost limit", async () => {
    decide.mockReturnValue(choosing("calm"));
    expect((await (await listen("a b c", { limit: usd(2) })).ask()).code).toBe("limit.budget");
    expect(outcomes[2]).toMatchObject({ kind: "failed", cause: { code: "limit.budget" } });
    expect(decide).toHaveBeenCalledTimes(2);
  });

  it("is aborted with its step, which keeps what it had spent", async () => {
    decide.mockReturnValueOnce(choosing("calm")).mockImplementation(never);
    const caller = new AbortController();
    const asking = (await listen("a b c")).ask("Hello", { signal: caller.signal });
    await time.advance();
    caller.abort();

    expect((await asking).spend).toMatchObject({ totalUsd: 1, calls: 3, callsWithUnknownCost: 1 });
    await time.advance();
    expect(decide.mock.calls.map(([, { signal }]) => signal.aborted)).toEqual([false, true]);
  });

  it("bills an action for every try", async () => {
    decide.mockReturnValueOnce(choosing("glad")).mockReturnValue(choosing("calm"));
    const asking = (await open({ root: Sorting, providers })).ask();
    await time.advance();
    expect(await asking).toMatchObject({
      output: { text: "calm" },
      spend: { byCaller: { "action:sort": 2 } },
    });
  });

  it("ends the calls that its step did not wait for", async () => {
    decide.mockReturnValueOnce(choosing("calm")).mockImplementation(never);
    const { spend } = await (await open({ root: Sorting, providers, races: 20 })).ask();
    expect(spend).toMatchObject({ totalUsd: 1, calls: 20, callsWithUnknownCost: 19 });
    expect(time.timers.size).toBe(0);
  });

  it("needs a provider at startup", async () => {
    await expect(open({ root: Sorting, providers: [MainProvider] })).rejects.toMatchObject({
      code: "model.unserved",
    });
  });

  testWith(Listening)("is scripted in testWith", async ({ app, mockLlm }) => {
    mockLlm(Listener).thenReturn(callTool(ToneTool, { note: "a b" }), replyWith("Heard."));
    mockLlm(ROUTER_FACTORY).thenReturn(routeTo("angry").costing(usd(0.5)), failWith(new Error("down")));
    const { spend } = await app.execute(Ask, { text: "Hello" });

    expect(mockLlm(Listener).requests[1].messages.at(-1).text).toBe('{"note":"angry failed"}');
    expect(spend.byCaller["tool:tone"]).toBe(0.5);
  });

  it("is scripted in testTool, which reports a script that has run out", async () => {
    const { run, mockLlm } = await testTool(ToneTool);
    mockLlm(ROUTER_FACTORY).thenReturn(routeTo("calm"));
    expect(await run({ note: "a" })).toEqual({ note: "calm" });
    await expect(run({ note: "b" })).rejects.toMatchObject({ code: "test.unscripted" });
  });
});
