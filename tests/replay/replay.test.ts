import { pathToFileURL } from "node:url";
import {
  Action,
  type ActionContext,
  Agent,
  chain,
  Clock,
  DecidedBy,
  from,
  Injectable,
  InputGuardrail,
  JudgeVerdict,
  Rag,
  RagMode,
  RetryPolicy,
  Router,
  TerminalUserChannel,
  Tool,
  Workflow,
  WorkflowAction,
  WorkflowStart,
} from "agboss";
import { Integer, Text } from "agboss/dto";
import {
  callTool,
  failWith,
  override,
  rawReply,
  replayFrom,
  replyWith,
  routeTo,
  testWith,
} from "agboss/testing";
import { hours, seconds } from "agboss/units";
import { describe, expect, vi } from "vitest";
import { CalmJudge } from "../checks/components.js";
import { forbidWarnings, Stage } from "../flows/stage.js";
import {
  Book,
  Consent,
  Done,
  Go,
  go,
  Mail,
  Pay,
  play,
  Refund,
  Ship,
  Sorry,
  Ticket,
  Unbook,
  Votes,
  Words,
} from "../sagas/components.js";
import { recorded, saved } from "./files.js";

forbidWarnings();

export class OrderDto {
  @Text() item!: string;
}
export class QuoteDto {
  @Integer() cents!: number;
  @Text() reference!: string;
}
export class SumDto {
  @Integer() cents!: number;
}

@Injectable()
export class Prices {
  of(_item: string) {
    return 500;
  }
}
export class DearPrices {
  of() {
    return 700;
  }
}

@WorkflowStart({ name: "order", input: OrderDto })
export class Order {}

@Action({ name: "quote", input: { order: OrderDto }, output: QuoteDto, deps: [Prices, Clock] })
export class Quote {
  constructor(
    private readonly prices: Prices,
    private readonly clock: Clock,
  ) {}
  execute({ order }, ctx: ActionContext) {
    return {
      cents: this.prices.of(order.value.item),
      reference: `${ctx.idempotencyKey} ${this.clock.now().getTime()}`,
    };
  }
}

@Tool({ name: "credit", description: "Credits", input: SumDto, output: SumDto, channel: TerminalUserChannel })
export class Credit {
  needsApproval({ cents }: SumDto) {
    return cents > 100;
  }
  run(sum: SumDto) {
    return sum;
  }
}

@Rag({ name: "terms-rag", description: "Terms", topK: 1 })
export class Terms {
  retrieve() {
    return { results: [{ text: "Credit is given freely.", source: "terms" }] };
  }
}

@InputGuardrail({
  name: "topic-guardrail",
  prompt: "Off topic?",
  threshold: 0.5,
  refusal: "No.",
  model: "test/chat",
})
export class Topic {}

@Agent({
  name: "clerk",
  model: "test/chat",
  prompt: "Settle it.",
  tools: [Credit],
  output: SumDto,
  rag: [{ use: Terms, mode: RagMode.Context }],
  guardrails: [Topic],
})
export class Clerk {}

@Router({ name: "desk", model: "test/chat", prompt: "Who?", routes: [Clerk, Done] })
export class Desk {}

@Router({ name: "size", decidedBy: DecidedBy.Code, input: { quote: QuoteDto }, routes: [Desk, Done] })
export class Size {
  route({ quote }) {
    return quote.value.cents > 100 ? Desk : Done;
  }
}

@Workflow({
  name: "shop",
  version: "1",
  providers: [Prices],
  flow: [chain(Order, Quote, Size), from(Size).routes(), from(Desk).routes(), from(Clerk).next(Done)],
})
export class Shop {}

async function served(app, mockLlm) {
  mockLlm(Desk).thenReturn(routeTo(Clerk));
  mockLlm(Topic).thenReturn(replyWith(false));
  mockLlm(Clerk).thenReturn(
    rawReply({ text: "Let me see." }),
    [callTool(Credit, { cents: 5 }), callTool(Credit, { cents: 500 })],
    replyWith({ cents: 505 }),
  );
  const paused = await app.execute(Order, { item: "lamp" });
  return app.resume(paused.thread, { approved: true });
}

const stepAt = (recording, key: string) => recording.steps.find((step) => step.key === key);

describe("a recorded conversation", () => {
  const test = testWith(Shop);

  test("replays with no model, tool or retrieval, and with its own ids and time", async ({
    app,
    mockLlm,
    mockOf,
    clock,
    replayFrom,
  }) => {
    const result = await served(app, mockLlm);
    const { file, text } = await recorded(app, result);
    expect((await recorded(app, result)).text).toBe(text);
    await clock.advance(hours(5));
    vi.clearAllMocks();

    expect(await replayFrom(file, { comparePrompts: true })).toEqual({
      status: "finished",
      finish: "done",
      output: result.output,
      path: result.path,
    });
    expect(mockOf(Quote).execute).toHaveBeenCalledOnce();
    expect(mockOf(Credit).run).not.toHaveBeenCalled();
    expect(mockOf(Terms).retrieve).not.toHaveBeenCalled();
    expect(mockLlm(Clerk).requests).toHaveLength(3);
    expect((await app.runs.list()).items).toHaveLength(1);
  });

  test("replays in an app of its own, with overrides, or with an action from the recording", async ({
    app,
    mockLlm,
  }) => {
    const { file } = await recorded(app, await served(app, mockLlm));
    await replayFrom(pathToFileURL(file), Shop);
    const overrides = [override(Prices, DearPrices)];
    await expect(replayFrom(file, Shop, { overrides })).rejects.toMatchObject({
      code: "replay.differs",
      message: expect.stringMatching(
        /at step 1, "quote": it gives another output\.\n {2}output\.cents: recorded 500, today 700\n.*recorded: \[Quote\]/,
      ),
    });
    await replayFrom(file, Shop, { overrides, recorded: [Quote] });
  });

  test("fails where today's code decides otherwise", async ({ app, mockLlm, mockOf, replayFrom }) => {
    const { file } = await recorded(app, await served(app, mockLlm));
    mockOf(Size).route.mockReturnValueOnce(Done);
    await expect(replayFrom(file)).rejects.toThrow(
      'step 2, "size": it takes another route.\n  recorded: desk\n  today:    done',
    );
    mockOf(Credit).needsApproval.mockReturnValueOnce(true);
    await expect(replayFrom(file)).rejects.toThrow(
      /"clerk@2.0!ask".*\n.*needs no approval\n.*pauses for an approval/,
    );
    const cause = new Error("no such item");
    mockOf(Prices).of.mockImplementationOnce(() => {
      throw cause;
    });
    await expect(replayFrom(file)).rejects.toMatchObject({
      message: expect.stringMatching(/"quote": it fails today[^]*no such item/),
      cause: { cause },
    });
  });

  test.for([
    [
      "clerk@3",
      (step) => (step.value = { cents: "five" }),
      /"clerk@3": the recorded answer no longer fits.\n.*cents/,
    ],
    [
      "clerk@2.0",
      (step) => (step.called.input.cents = 6),
      /other arguments.\n {2}arguments.cents: recorded 6, today 5/,
    ],
    ["clerk@2.0", (step) => (step.result = {}), /"clerk@2.0": the recorded result no longer fits SumDto/],
    ["clerk@2.0", (step) => delete step.called, /credit is called today, and was not/],
    ["clerk@2", (step) => (step.reply.calls[0].name = "debit"), /"clerk@2.0!ask": it is missing/],
    ["desk", (step) => (step.routes = ["porter"]), /"desk" no longer has the route/],
    ["clerk+input-guardrail.topic-guardrail", (step) => (step.value.probability = 0.6), /blocks today/],
  ] as const)(
    "fails where %s was recorded under other code (%#)",
    async ([key, edit, message], { app, mockLlm, replayFrom }) => {
      const { file } = await recorded(app, await served(app, mockLlm), (recording) =>
        edit(stepAt(recording, key)),
      );
      await expect(replayFrom(file)).rejects.toThrow(message);
    },
  );

  test("minds another prompt only if it is asked to", async ({ app, mockLlm, replayFrom }) => {
    const { file } = await recorded(app, await served(app, mockLlm), ({ prompts }) => (prompts.clerk = "0"));
    await replayFrom(file);
    await expect(replayFrom(file, { comparePrompts: true })).rejects.toThrow(
      '"clerk@1": the prompt of "clerk" has changed',
    );
  });

  test("replays a model's failure", async ({ app, mockLlm, replayFrom }) => {
    mockLlm(Desk).thenReturn(failWith(new Error("overloaded")));
    const { file } = await recorded(app, await app.execute(Order, { item: "lamp" }).catch((error) => error));
    expect(await replayFrom(file)).toMatchObject({
      status: "failed",
      path: ["order", "quote", "size", "desk"],
    });
  });

  test("is read in any common encoding, and a bad file says what is wrong", async ({
    app,
    mockLlm,
    replayFrom,
  }) => {
    const { text, recording, file } = await recorded(app, await served(app, mockLlm));
    await replayFrom(saved(`\uFEFF${text.replaceAll("\n", "\r\n")}`));
    await replayFrom(saved(Buffer.from(`\uFEFF${text}`, "utf16le")));
    const faults = {
      "does not exist": `${file}.gone`,
      "is not JSON": saved(text.slice(0, 200)),
      "is not a recording": saved("[]"),
      "has format 2, and this agboss reads format 1. Upgrade": saved(
        JSON.stringify({ ...recording, format: 2 }),
      ),
      "is damaged: `steps[0].at`": saved(
        JSON.stringify({ ...recording, steps: [{ key: "a", type: "succeeded" }] }),
      ),
    };
    for (const [message, bad] of Object.entries(faults)) {
      await expect(replayFrom(bad)).rejects.toMatchObject({
        code: "replay.bad-recording",
        message: expect.stringContaining(message),
      });
    }
    await expect(replayFrom(file, { recorded: [Prices] })).rejects.toThrow("Prices is none of those");
    await expect(replayFrom(file, { recordd: [] })).rejects.toMatchObject({ code: "option.unknown" });
  });
});

/** Answers each staged step at once, as the recorded run's were answered. */
function answering(...failing: string[]) {
  const started: string[] = [];
  const wait = async (_input, { idempotencyKey }) => {
    const name = idempotencyKey.slice(idempotencyKey.indexOf(":") + 1);
    started.push(name);
    if (failing.includes(name)) throw new Error(`${name} broke`);
    return name;
  };
  return { started, wait };
}

@Workflow({
  name: "trip",
  version: "1",
  flow: [from(Go).nextParallel(Pay, Book, Mail), from(Pay, Book, Mail).join(Ship), from(Ship).next(Done)],
})
export class Trip {}
@Workflow({
  name: "trip",
  version: "2",
  flow: [from(Go).nextParallel(Pay, Book, Mail), from(Pay, Book, Mail).join(Sorry), chain(Sorry, Ship, Done)],
})
export class LongerTrip {}
@Workflow({
  name: "trip",
  version: "3",
  flow: [from(Go).nextParallel(Pay, Book, Mail), from(Pay, Book, Mail).join(Done)],
})
export class ShorterTrip {}

describe("parallel branches", () => {
  const test = testWith(Trip);

  test("replay in the recorded order, and a step that is new or missing is named", async ({ app }) => {
    const run = await go(app);
    await play(run.stage, "mail", "book", "pay", "ship");
    const { file } = await recorded(app, await run.ended);
    const executionContext = answering();
    await replayFrom(file, Trip, { executionContext });
    expect(executionContext.started).toEqual(["mail", "book", "pay", "ship"]);
    await expect(replayFrom(file, LongerTrip, { executionContext })).rejects.toThrow(
      /step 4, "sorry": it is new.*\n {2}recorded: goes on with "ship"/,
    );
    await expect(replayFrom(file, ShorterTrip, { executionContext })).rejects.toThrow(
      /step 4, "ship": it is missing[^]*today: +finishes at "done"/,
    );
    await expect(replayFrom(file, Shop)).rejects.toThrow('no workflow "trip"');
  });

  test("replay a failure and its undos, and so does a fork", async ({ app, replayFrom }) => {
    const run = await go(app);
    await play(run.stage, "pay", "book", "mail");
    await run.stage.fail("ship");
    await play(run.stage, "book:compensation", "pay:compensation");
    const failure = await run.ended;
    const { file } = await recorded(app, failure);
    const executionContext = answering("ship");
    expect(await replayFrom(file, { executionContext })).toMatchObject({ status: "failed" });
    expect(executionContext.started.slice(-2)).toEqual(["book:compensation", "pay:compensation"]);
    await expect(replayFrom(file, { executionContext: answering() })).rejects.toThrow(
      '"ship": it no longer fails',
    );

    const fork = await app.runs
      .fork(failure.executionId, "ship", { executionContext })
      .catch((error) => error);
    expect(await replayFrom((await recorded(app, fork)).file, { executionContext })).toMatchObject({
      status: "failed",
    });
  });

  test("replay a cancel, without running what it aborted", async ({ app, replayFrom }) => {
    const run = await go(app);
    await play(run.stage, "pay");
    await app.cancel("t");
    await run.stage.fail("book");
    await play(run.stage, "pay:compensation");
    const { file } = await recorded(app, await run.ended);
    const executionContext = answering();
    expect(await replayFrom(file, { executionContext, recorded: [Refund, Unbook] })).toMatchObject({
      status: "cancelled",
    });
    expect(executionContext.started).toEqual(["pay"]);
  });
});

@WorkflowAction({
  name: "flaky",
  timeout: seconds(1),
  retry: RetryPolicy.fixed({ maxAttempts: 2, delay: hours(1) }),
})
export class Flaky {
  async execute() {
    return "label";
  }
}
@Workflow({ name: "post", version: "1", flow: [chain(Go, Flaky, Ticket, Consent, Done)] })
export class Post {}

testWith(Post)(
  "a retried run, a paused one and its answer replay, and no delay is waited for",
  async ({ app, mockOf, replayFrom }) => {
    const first = await go(app);
    await first.stage.fail("ticket");
    const stage = new Stage();
    const retried = app.retry((await first.ended).executionId, { executionContext: stage });
    await play(stage, "ticket");
    const paused = await retried;
    const waiting = await recorded(app, paused);
    expect(waiting.text).not.toContain(paused.pauses[0].pauseId);
    expect(await replayFrom(waiting.file, { recorded: [Ticket] })).toMatchObject({ status: "unfinished" });

    const { file } = await recorded(app, await app.resume("t", { answer: { by: "Dana" } }));
    mockOf(Flaky).execute.mockRejectedValueOnce(new Error("busy"));
    mockOf(Flaky).execute.mockImplementationOnce(
      () => new Promise((resolve) => setTimeout(resolve, 5, "label")),
    );
    expect(await replayFrom(file, { executionContext: answering() })).toMatchObject({ status: "finished" });
  },
);

@WorkflowAction({ name: "echo" })
export class Echo {
  execute(_state: unknown, { item }: ActionContext) {
    return item;
  }
}
@Workflow({
  name: "echoes",
  version: "1",
  flow: [from(Go).batchParallel(Echo, Words), from(Echo).next(Done)],
})
export class Echoes {}
@Agent({ name: "crier", model: "test/chat", prompt: "Announce.", judges: [CalmJudge] })
export class Crier {}
@Workflow({
  name: "vote",
  version: "1",
  flow: [
    from(Go).nextParallel(Ship, Mail, Echoes),
    from(Ship, Mail, Echoes).joinQuorum(Votes, { min: 1, max: 3, timeoutSeconds: 5 }).routes(Crier),
    from(Crier).next(Done),
  ],
})
export class Vote {}

testWith(Vote)(
  "a quorum's deadline, a wide batch and a judge replay, and fork from every step",
  async ({ app, clock, mockLlm, mockOf, replayFrom }) => {
    mockOf(Votes).route.mockReturnValue(Crier);
    mockLlm(Crier).thenReturn(replyWith("Hear!")).always(replyWith("Hear."));
    const run = await go(app, {}, Array.from({ length: 200 }, (_none, index) => index).join(" "));
    await play(run.stage, "mail");
    await expect.poll(() => mockOf(Votes).filterVote.mock.calls.length).toBe(2);
    await clock.advance(seconds(5));
    const result = await run.ended;
    const { file, recording } = await recorded(app, result);
    expect(recording.unanswered).toContain("ship");
    const executionContext = answering();
    expect(await replayFrom(file, { executionContext })).toMatchObject({ output: { text: "Hear." } });
    expect(executionContext.started).toEqual(["mail"]);
    mockOf(CalmJudge).judge.mockReturnValueOnce(JudgeVerdict.passed());
    await expect(replayFrom(file, { executionContext })).rejects.toThrow("it gives another verdict");

    const { timeline } = await app.runs.get(result.executionId);
    for (const { key } of timeline.filter(({ key }) => !/:\d\d/.test(key))) {
      expect(await app.runs.fork(result.executionId, key, { executionContext }), key).toFinishWith(Done);
    }
  },
);
