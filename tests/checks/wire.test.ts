import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  Agent,
  Application,
  chain,
  createApp,
  Decision,
  GuardFailedError,
  GuardrailBlockedError,
  Judge,
  type JudgeInput,
  JudgeModel,
  JudgeVerdict,
  ModelKindError,
  QualityGateError,
  type RunEvent,
  Workflow,
  WorkflowAction,
  WorkflowPause,
} from "agboss";
import { PlainTextDto, WorkflowStartTextDto } from "agboss/dto";
import { DecisionsProvider, ModelProvider, OpenAiCompatibleProvider } from "agboss/models";
import { provideSqlite } from "agboss/sqlite";
import { milliseconds } from "agboss/units";
import { expect, onTestFinished, test, vi } from "vitest";
import { read } from "../events/desk.js";
import { Ask, CalmJudge, Done, failure, LeakGuardrail } from "./components.js";

/** Apps on one SQLite file, and a scripted model server whose replies the test writes piece by piece. */
async function setUp(root) {
  const open: { body; response: ServerResponse }[] = [];
  const server = createServer(async (request, response) => {
    open.push({ body: JSON.parse(Buffer.concat(await request.toArray()).toString()), response });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const folder = mkdtempSync(join(tmpdir(), "agboss-"));
  onTestFinished(() => {
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  });

  const newApp = async () => {
    const app = await createApp(root, {
      providers: [provideSqlite({ path: join(folder, "runs.db"), synchronous: "normal" })],
      processEnv: {
        AGBOSS_MODEL_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
        MODELS: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
      },
    });
    onTestFinished(() => app.close({ timeout: milliseconds(0) }));
    return app;
  };
  const next = async (model: string) => {
    await vi.waitFor(() => expect(open.map(({ body }) => body.model)).toEqual([model]), { timeout: 30_000 });
    const [{ body, response }] = open.splice(0);
    const stream = (deltas: object[], reason: string) => {
      response.writeHead(200, { "content-type": "text/event-stream" });
      for (const choice of [...deltas.map((delta) => ({ delta })), { delta: {}, finish_reason: reason }]) {
        response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
      }
      response.end("data: [DONE]\n\n");
    };
    return {
      body,
      say: (...pieces: string[]) =>
        stream(
          pieces.map((content) => ({ content })),
          "stop",
        ),
      call: (name: string, args: object) =>
        stream(
          [{ tool_calls: [{ index: 0, id: "c", function: { name, arguments: JSON.stringify(args) } }] }],
          "tool_calls",
        ),
      decide: (answers: object) =>
        response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ answers })),
    };
  };
  return { app: await newApp(), newApp, next };
}

@Agent({
  name: "clerk-agent",
  model: "chat",
  prompt: "Help.",
  judges: [CalmJudge],
  maxRetries: 1,
  guardrails: [LeakGuardrail],
})
export class Clerk {}

@Workflow({ name: "desk", version: "1", flow: [chain(Ask, Clerk, Done)] })
export class Desk {}

const hello = { text: "Hello" };
const texts = (events: RunEvent[]) => events.flatMap((event) => (event.type === "token" ? event.text : []));

test.for([
  { answer: "no", shown: ["Second draft."], end: "step-finished" },
  { answer: "yes", shown: [], end: "step-failed" },
])(
  "readers get only text that has passed, when the guardrail says $answer",
  async ({ answer, shown, end }) => {
    const { app, newApp, next } = await setUp(Desk);
    const stream = app.stream(Ask, hello, { thread: "t" });
    const before = await read(stream, ({ type }) => type === "step-started");
    const events: RunEvent[] = [];
    const ended = (async () => {
      for await (const event of stream) events.push(event);
    })().catch((error) => error.code);
    (await next("chat")).say("First ", "draft!");
    (await next("chat")).say("Second ", "draft.");
    const guard = await next("leak");
    const after = before.at(-1)?.cursor;
    const joined = [app, await newApp()].map((one) => read(one.watch("t", { after })));
    guard.call("give-answer", { answer });

    expect(await ended).toBe(answer === "yes" ? "guardrail.blocked" : undefined);
    for (const seen of [events, ...(await Promise.all(joined))]) {
      expect(texts(seen)).toEqual(shown);
      expect(seen.map(({ type }) => type).filter((type) => type.startsWith("step-"))).toEqual([end]);
      expect(JSON.stringify(seen)).not.toMatch(answer === "yes" ? /draft/ : /First/);
    }
    for (const [index, { cursor }] of events.entries()) {
      expect(texts(await read(app.watch("t", { after: cursor })))).toEqual(texts(events.slice(index + 1)));
    }
  },
);

test("a check that a crash cut off is made after the recovery, on the same answer", async () => {
  const { app, newApp, next } = await setUp(Desk);
  const stream = app.stream(Ask, hello, { thread: "t" });
  const after = (await read(stream, ({ type }) => type === "step-started")).at(-1)?.cursor;
  (await next("chat")).say("Draft.");
  await next("leak");
  await app.close({ timeout: milliseconds(0) });

  const other = await newApp();
  const recovered = other.recover();
  (await next("leak")).say("no");
  await recovered;
  expect(texts(await read(other.watch("t", { after })))).toEqual(["Draft."]);
});

@WorkflowPause({ name: "confirm", input: WorkflowStartTextDto, output: PlainTextDto })
export class Confirm {}

@Workflow({ name: "unbooking", version: "1", flow: [chain(Ask, Confirm, Done)] })
export class Unbooking {}

@WorkflowAction({ name: "book", compensate: Unbooking })
export class Book {
  execute() {
    return {};
  }
}

/** Its undo pauses, so a failure outlives the process that it arose in. */
@Workflow({ name: "booking", version: "1", flow: [chain(Ask, Book, Clerk, Done)] })
export class Booking {}

test.for([
  {
    type: QualityGateError,
    script: [
      ["chat", "A!"],
      ["chat", "B!"],
    ],
    fields: { rejections: [{ judge: "calm-judge", reason: "Do not shout." }] },
  },
  {
    type: GuardrailBlockedError,
    script: [
      ["chat", "A."],
      ["leak", "yes"],
    ],
    fields: {
      guard: "leak-guardrail",
      refusal: "I cannot say.",
      key: "clerk-agent",
      probability: 1,
      threshold: 0.5,
    },
  },
  {
    type: GuardFailedError,
    script: [
      ["chat", "A."],
      ["leak", "Hm"],
    ],
    fields: {},
  },
])("another process revives $type.name", async ({ type, script, fields }) => {
  const { app, newApp, next } = await setUp(Booking);
  const paused = app.execute(Ask, hello, { thread: "t" });
  for (const [model, text] of script) (await next(model)).say(text);
  const answer = { pauseId: (await paused).pauses[0].pauseId, answer: hello };

  const revived = await failure((await newApp()).resume("t", answer));
  expect(revived).toBeInstanceOf(type);
  expect(revived).toMatchObject({ ...fields, node: "clerk-agent" });
});

abstract class Grading {
  constructor(private readonly model: JudgeModel) {}

  async judge({ reply }: JudgeInput<PlainTextDto>) {
    if (reply.text === "invoke") return JudgeVerdict.failed({ reason: await this.model.invoke("Why?") });
    const { answers } = await this.model.decide({
      state: reply.text,
      questions: {
        kind: Decision.noul("Is it kind?"),
        tone: Decision.choice("Which tone?", { dry: "Dry", warm: "Warm" }),
        depth: Decision.score("How deep?", ["Shallow", "Deep"]),
      },
    });
    return JudgeVerdict.failed({ reason: JSON.stringify(answers) });
  }
}

@Judge({ name: "chat-judge", model: "grader", reply: PlainTextDto, deps: [JudgeModel] })
export class ChatJudge extends Grading {}

@Judge({ name: "deciding-judge", model: "decider", reply: PlainTextDto, deps: [JudgeModel] })
export class DecidingJudge extends Grading {}

@Agent({ name: "chat-agent", model: "chat", prompt: "Help.", judges: [ChatJudge], maxRetries: 0 })
export class ChatJudged {}

@Agent({ name: "decided-agent", model: "chat", prompt: "Help.", judges: [DecidingJudge], maxRetries: 0 })
export class DecisionJudged {}

@Workflow({ name: "by-chat", version: "1", flow: [chain(Ask, ChatJudged, Done)] })
export class ByChat {}

@Workflow({ name: "by-decision", version: "1", flow: [chain(Ask, DecisionJudged, Done)] })
export class ByDecision {}

@ModelProvider({ name: "chat-model-provider", description: "Chat", serves: ["chat"], baseUrlField: "MODELS" })
export class ChatProvider extends OpenAiCompatibleProvider {}

@ModelProvider({
  name: "decider-model-provider",
  description: "Decisions",
  serves: ["decider"],
  baseUrlField: "MODELS",
})
export class DeciderProvider extends DecisionsProvider {}

@Application({
  name: "deciding",
  version: "1",
  workflows: [ByDecision],
  providers: [ChatProvider, DeciderProvider],
})
export class Deciding {}

test("a chat model writes for a judge, and decides with probabilities of 0 or 1", async () => {
  const { app, next } = await setUp(ByChat);
  const reasonAfter = async (text: string, reply) => {
    const ended = failure(app.execute(Ask, hello));
    (await next("chat")).say(text);
    reply(await next("grader"));
    const { rejections, message } = await ended;
    return rejections?.[0].reason ?? message;
  };
  const answering = (answers: object) => (grader) => grader.call("give-answers", { answers });

  expect(await reasonAfter("invoke", (grader) => grader.say("Be", "cause."))).toBe("Because.");
  expect(JSON.parse(await reasonAfter("A.", answering({ kind: false, tone: "warm", depth: 1 })))).toEqual({
    kind: { type: "noul", noul: 0 },
    tone: { type: "choice", choice: "warm", probabilities: { dry: 0, warm: 1 }, confidence: 1 },
    depth: { type: "score", score: 1, probabilities: { 0: 0, 1: 1 }, confidence: 1 },
  });
  expect(await reasonAfter("A.", answering({ kind: true, tone: "warm", depth: 2 }))).toContain(
    'no valid answer to "depth"',
  );
});

test("a decision model decides for a judge, and writes nothing", async () => {
  const { app, next } = await setUp(Deciding);
  const answers = {
    kind: { type: "noul", noul: 0.8 },
    tone: { type: "choice", choice: "dry", probabilities: { dry: 0.6, warm: 0.4 } },
    depth: { type: "score", score: 0.4, confidence: 0.7 },
  };
  const decided = failure(app.execute(Ask, hello));
  (await next("chat")).say("A.");
  const { body, decide } = await next("decider");
  decide(answers);
  expect(body).toMatchObject({
    state: "A.",
    questions: { depth: { type: "score", criteria: ["Shallow", "Deep"] } },
  });
  expect(JSON.parse((await decided).rejections[0].reason)).toEqual(answers);

  const invoked = failure(app.execute(Ask, hello));
  (await next("chat")).say("invoke");
  const { cause, spend } = await invoked;
  expect([cause.constructor, spend.calls]).toEqual([ModelKindError, 1]);
});
