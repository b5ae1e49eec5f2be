import { Agent, CompactionError, start, Workflow, WorkflowSettings } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { ModelCallError } from "agboss/models";
import { callTool, failWith, replyWith, routeTo, testWith } from "agboss/testing";
import { usd } from "agboss/units";
import fc from "fast-check";
import { describe, expect, vi } from "vitest";
import { onBothStores } from "../approvals/support.js";
import { failureOf, TextFinish } from "../runtime/components.js";
import {
  AskPause,
  ChatAgent,
  ChatStart,
  Desk,
  DeskRouter,
  FindTool,
  Notes,
  NotingAgent,
  NotingStart,
  NotingStrategy,
  OuterStart,
  QueueCompaction,
  RollingAgent,
  RollingCompaction,
  ShopAgent,
  ShopStart,
  SlidingAgent,
  SlidingStart,
  TypedAgent,
} from "./desk.js";

/** The shop after a deploy that removed a tool. */
@Agent({ name: "shop-agent", model: "m", prompt: "Sell.", tools: [AskPause], rememberToolCalls: true })
export class LeanAgent {}

@Workflow({
  name: "lean-workflow",
  version: "1",
  compaction: QueueCompaction,
  uncompactedTurns: 1,
  flow: [start(ShopStart).returns(WorkflowStartTextDto).toAgent(LeanAgent).toFinish(TextFinish)],
})
export class LeanWorkflow {
  settings() {
    return WorkflowSettings.builder()
      .limits({ perRun: { cost: usd(0.5) } })
      .build();
  }
}

const OK = replyWith("ok");
const ASK = callTool(AskPause, { text: "Sure?" });
const YES = { answer: { text: "Yes" } };
const CUT = failWith(new ModelCallError("model.truncated", "Cut short"));
const SUMMARY = "### summary of the conversation so far\n";

const say = (app, from, text, thread = "t") => app.execute(from, { text: String(text) }, { thread });

async function talk(app, from, first, last, padding = "") {
  let result;
  for (let turn = first; turn <= last; turn++) result = await say(app, from, `${turn}${padding}`);
  return result;
}

/** A scripted summary: what it was given to build on, and the inputs of the turns. */
function digest({ messages }) {
  const { text } = messages.at(-1);
  const [, base] = /^### summary so far\n(.*)/.exec(text) ?? [];
  const turns = [...text.matchAll(/^start \S+: (\d+)/gm)].map(([, number]) => number);
  return replyWith(`${base ?? ""}(${turns[0]}-${turns.at(-1)})`);
}

/** The user's side of the latest request. */
const heard = (script) =>
  script.requests
    .at(-1)
    .messages.filter(({ role }) => role === "user")
    .map(({ text }) => text.replace(SUMMARY, "").replaceAll("\n\n", " "));

describe.each(onBothStores(Desk))("%s", (_store, test) => {
  test("a queue summarises what leaves the window, and shows what it has not", async ({
    app,
    mockLlm,
    restart,
  }) => {
    const chat = mockLlm(ChatAgent).always(OK);
    const summariser = mockLlm(QueueCompaction).always(digest);
    expect(await talk(app, ChatStart, 1, 3)).not.toHaveProperty("compacted");
    expect(heard(chat)).toEqual(["1", "2", "3"]);

    const fourth = await say(app, ChatStart, 4);
    expect(fourth.compacted).toEqual([{ compaction: "queue-compaction", fromTurn: 1, toTurn: 2 }]);
    expect(fourth.spend.trace[0]).toMatchObject({
      caller: "compaction:queue-compaction",
      category: "compaction",
    });
    expect(heard(chat)).toEqual(["(1-2)", "3", "4"]);
    expect(summariser.requests[0]).toMatchObject({ model: "small", maxTokens: 77, tools: [] });
    expect(summariser.requests[0].messages[0].text).toBe("Sum up in Dutch.");
    expect(summariser.requests[0].messages[1].text).toContain(
      "start chat-workflow-start: 1\nfinish text-workflow-finish: ok",
    );

    await restart();
    await talk(app, ChatStart, 5, 9);
    expect(heard(chat)).toEqual(["(3-4) (5-6)", "7", "8", "9"]);
    expect(summariser.requests).toHaveLength(3);
    const { turns } = await app.threads.get("t");
    expect(turns).toHaveLength(9);
    expect(JSON.stringify(turns)).not.toContain("(1-2)");
  });

  test("a summary is journaled, so a resume neither writes it again nor changes the conversation", async ({
    app,
    mockLlm,
    restart,
  }) => {
    const chat = mockLlm(ChatAgent).thenReturn(OK, OK, OK, ASK, OK);
    mockLlm(QueueCompaction).thenReturn(digest);
    const paused = await talk(app, ChatStart, 1, 4);
    await restart();
    const finished = await app.resume("t", YES);
    const [before, after] = chat.requests.slice(-2).map(({ messages }) => messages);
    expect(after.slice(0, before.length)).toEqual(before);
    expect([paused.compacted.length, finished.compacted.length]).toEqual([1, 1]);
  });

  test("a failed summary loses no turn, and a cut or empty one is asked for once more", async ({
    app,
    mockLlm,
  }) => {
    const chat = mockLlm(ChatAgent).always(OK);
    const summariser = mockLlm(QueueCompaction).thenReturn(failWith(new Error("Down")), CUT, CUT);
    summariser.thenReturn(replyWith(" "), replyWith(""), CUT, digest);
    await talk(app, ChatStart, 1, 3);
    for (const [calls, reason] of [
      [1, "Down"],
      [3, "summaryMaxTokens"],
      [5, "no summary"],
    ]) {
      const error = await failureOf(say(app, ChatStart, 4));
      expect(error).toBeInstanceOf(CompactionError);
      expect(error).toMatchObject({ code: "compaction", message: expect.stringContaining(reason) });
      expect(summariser.requests).toHaveLength(calls);
    }
    await say(app, ChatStart, 4);
    expect(heard(chat)).toEqual(["(1-2)", "3", "4"]);
  });

  test("a run that is retried after later ones sees its own past, and sets no summary back", async ({
    app,
    mockLlm,
  }) => {
    const chat = mockLlm(ChatAgent).thenReturn(OK, OK, OK, failWith(new Error("Down")));
    chat.always(OK);
    const summariser = mockLlm(QueueCompaction).always(digest);
    const { executionId } = await failureOf(talk(app, ChatStart, 1, 4));
    await talk(app, ChatStart, 4, 8);
    await app.retry(executionId);
    expect(heard(chat)).toEqual(["(1-2)", "3", "4"]);
    expect(summariser.requests).toHaveLength(4);
    await say(app, ChatStart, 10);
    expect(heard(chat)).toEqual(["(5-6) (7-8)", "4", "10"]);
  });

  test("the innermost option wins, in a nested workflow too", async ({ app, mockLlm }) => {
    const router = mockLlm(DeskRouter).always(routeTo(RollingAgent));
    const rolling = mockLlm(RollingAgent).always(OK);
    mockLlm(RollingCompaction).always(digest);
    const { compacted } = await talk(app, OuterStart, 1, 8);
    expect(compacted).toEqual([{ compaction: "rolling-compaction", fromTurn: 1, toTurn: 6 }]);
    expect(heard(rolling).slice(0, -1)).toEqual(["(1-2)(3-4)(5-6)", "7"]);
    expect(heard(router)).toEqual(["1", "2", "3", "4", "5", "6", "7", "8"]);

    router.thenReturn(routeTo(TypedAgent));
    const typed = mockLlm(TypedAgent).thenReturn(OK);
    await say(app, OuterStart, 9);
    expect(heard(typed)).toHaveLength(1);
  });

  test("a thread that is far behind is summarised in pieces", async ({ app, mockLlm }) => {
    mockLlm(ShopAgent).always(OK);
    mockLlm(DeskRouter).always(routeTo(RollingAgent));
    mockLlm(RollingAgent).always(OK);
    const chat = mockLlm(ChatAgent).always(OK);
    const [queue, rolling] = [QueueCompaction, RollingCompaction].map((one) => mockLlm(one).always(digest));
    await talk(app, ShopStart, 1, 31, ".".repeat(30_000));

    await say(app, ChatStart, 32);
    expect(heard(chat)[0]).toBe("(25-27) (28-30)");
    expect(queue.requests).toHaveLength(2);
    expect((await say(app, OuterStart, 33)).compacted).toMatchObject([{ fromTurn: 1, toTurn: 24 }]);
    expect((await say(app, OuterStart, 34)).compacted).toMatchObject([{ fromTurn: 1, toTurn: 32 }]);
    expect(rolling.requests).toHaveLength(11);
  });

  test("an agent's calls come back a turn later, to it alone, while it has the tool", async ({
    app,
    mockLlm,
    restart,
  }) => {
    const calls = [callTool(FindTool, { text: "a" }), callTool(FindTool, { text: 7 })];
    const shop = mockLlm(ShopAgent).thenReturn(calls, ASK).always(OK);
    await say(app, ShopStart, "my orders");
    await app.resume("t", YES);
    await restart();
    await say(app, ShopStart, "refund the second one");
    const id = expect.stringMatching(/^[a-z0-9]{9}$/);
    const asked = [
      { role: "assistant", text: "", calls: [{ id, name: "ask-pause", arguments: '{"text":"Sure?"}' }] },
      { role: "tool", callId: id, text: '{"text":"Yes"}' },
    ];
    expect(shop.requests.at(-1).messages.slice(1)).toMatchObject([
      { role: "user", text: "my orders" },
      { role: "assistant", calls: [{ id, name: "find-tool", arguments: '{"text":"a"}' }, { id }] },
      { role: "tool", text: '{"text":"found a"}' },
      { role: "tool", isError: true },
      ...asked,
      { role: "assistant", text: "ok" },
      { role: "user", text: "refund the second one" },
    ]);
    expect(JSON.stringify(await app.threads.get("t"))).not.toContain("found a");

    const chat = mockLlm(ChatAgent).thenReturn(OK);
    await say(app, ChatStart, "and you?");
    expect(chat.requests[0].messages.filter(({ role }) => role === "tool")).toEqual([]);

    shop.thenReturn(calls, ASK);
    await say(app, ShopStart, "my orders", "u");
    await app.resume("u", YES);
    await restart(LeanWorkflow);
    const lean = mockLlm(LeanAgent).thenReturn(OK);
    await say(app, ShopStart, "again", "u");
    expect(lean.requests[0].messages.slice(2, -2)).toEqual(asked);
  });

  test("a strategy's view holds across a pause", async ({ app, mockLlm, restart }) => {
    const noting = mockLlm(NotingAgent).thenReturn(OK, OK, ASK, OK);
    await talk(app, NotingStart, 1, 3);
    expect(heard(noting)).toEqual(["a note", "about 3", "2", "3"]);
    await restart();
    await app.resume("t", YES);
    const [before, after] = noting.requests.slice(-2).map(({ messages }) => messages);
    expect(after.slice(0, before.length)).toEqual(before);
  });

  test("updateMemory gets every turn in order, and again only after a failure", async ({
    app,
    mockLlm,
    mockOf,
    restart,
  }) => {
    mockLlm(ShopAgent).always(OK);
    mockLlm(NotingAgent).always(OK);
    await talk(app, NotingStart, 1, 3);
    expect(mockOf(Notes).turns).toEqual(["t 1 1", "t 2 2"]);
    await talk(app, ShopStart, 4, 14);
    await restart();

    mockOf(NotingStrategy).updateMemory.mockRejectedValueOnce(new Error("Full"));
    expect(await failureOf(say(app, NotingStart, 15))).toMatchObject({
      code: "step.agent",
      message: 'The agent "noting-agent" failed in NotingStrategy.updateMemory: Full',
    });
    await say(app, NotingStart, 15);
    expect(mockOf(Notes).turns).toEqual(Array.from({ length: 12 }, (_, at) => `t ${at + 3} ${at + 3}`));

    mockOf(NotingStrategy).buildContext.mockReturnValueOnce({ history: ["a"] });
    expect((await failureOf(say(app, NotingStart, 16))).message).toContain(
      "must return { history, summaries }",
    );
  });

  test("a sliding window sets its agent's window, and narrows the summaries", async ({ app, mockLlm }) => {
    const sliding = mockLlm(SlidingAgent).always(OK);
    mockLlm(QueueCompaction).always(digest);
    await talk(app, SlidingStart, 1, 9);
    expect(heard(sliding)).toEqual(["(3-4)", "6", "7", "8", "9"]);
  });
});

testWith(LeanWorkflow)("a summary counts towards the run's cost limit", async ({ app, mockLlm }) => {
  mockLlm(LeanAgent).always(OK);
  mockLlm(QueueCompaction).thenReturn(replyWith("dear").withUsage({ costUsd: 0.5 }));
  const error = await failureOf(talk(app, ShopStart, 1, 4));
  expect(error).toMatchObject({ code: "limit.budget", spend: { byCategory: { compaction: 0.5 } } });
});

const test = testWith(Desk);

test("a long thread costs a run no more reading than a short one, and holds each summary once", async ({
  app,
  mockLlm,
  mockOf,
}) => {
  mockLlm(ChatAgent).always(OK);
  mockLlm(QueueCompaction).always(digest);
  await talk(app, ChatStart, 1, 100);
  const { executions } = mockOf(Notes);
  const listTurns = vi.spyOn(executions, "listTurns");
  await talk(app, ChatStart, 101, 102);
  expect(listTurns.mock.results.map(({ value }) => value.length)).toEqual([5, 5]);
  const turns = executions.listTurns({ tenantId: "default", threadId: "t" }, { upTo: 102, limit: 102 });
  expect(JSON.stringify(turns).split("(1-2)")).toHaveLength(2);
});

test("turns that the memory store has forgotten are passed over", async ({ app, mockLlm }) => {
  mockLlm(ShopAgent).always(OK);
  const chat = mockLlm(ChatAgent).always(OK);
  mockLlm(QueueCompaction).always(digest);
  await talk(app, ChatStart, 1, 4);
  await talk(app, ShopStart, 5, 44, ".".repeat(900_000));
  expect((await app.threads.get("t")).turns.length).toBeLessThan(40);
  await talk(app, ChatStart, 45, 47);
  expect(heard(chat)).toEqual([expect.stringMatching(/-43\) \(44-45\)$/), "46", "47"]);
});

test("trimming never parts a call from its result, and never evicts the current turn", async ({
  app,
  mockLlm,
}) => {
  const shop = mockLlm(ShopAgent);
  const size = fc.constantFrom(0, 50, 15_000, 40_000);
  const rounds = fc.array(fc.array(size, { minLength: 1, maxLength: 4 }), { maxLength: 3 });
  const turns = fc.array(fc.record({ input: size, output: size, rounds }), { minLength: 6, maxLength: 9 });
  let [threads, trimmed] = [0, 0];

  const holds = async (thread) => {
    threads++;
    for (const [number, { input, output, rounds }] of thread.entries()) {
      const text = `${number}${".".repeat(input)}`;
      const first = shop.requests.length;
      shop.thenReturn(
        ...rounds.map((sizes, round) =>
          sizes.map((one, index) => callTool(FindTool, { text: `${number}/${round}/${index}; ${one}` })),
        ),
        replyWith(`ok${".".repeat(output)}`),
      );
      await say(app, ShopStart, text, `t${threads}`);

      shop.requests.slice(first).forEach(({ messages }, round) => {
        const ids = messages.flatMap(({ calls = [] }) => calls.map(({ id }) => id));
        expect(new Set(ids).size).toBe(ids.length);
        expect(messages.flatMap(({ callId }) => callId ?? [])).toEqual(ids);
        for (const [at, { calls = [] }] of messages.entries()) {
          for (const [index, call] of calls.entries()) {
            const [label] = JSON.parse(call.arguments).text.split(" ");
            expect(messages[at + 1 + index].callId).toBe(call.id);
            expect(messages[at + 1 + index].text.slice(0, 40)).toContain(label);
          }
        }
        const current = messages.findLastIndex(({ role }) => role === "user");
        expect(messages[current].text).toBe(text);
        const results = messages.slice(current).filter(({ role }) => role === "tool");
        expect(
          results.map((one) => /x*(?="}$)/.exec(one.text.slice(one.text.indexOf(";") + 1))[0].length),
        ).toEqual(rounds.slice(0, round).flat());

        const past = messages.slice(1, current);
        const seen = past.filter(({ role }) => role === "user").map((one) => parseInt(one.text));
        expect(seen).toEqual(seen.map((_, at) => number - seen.length + at));
        expect(seen.length).toBeGreaterThanOrEqual(Math.min(number, 3));
        expect(past.reduce((sum, one) => sum + one.text.length, 0)).toBeLessThanOrEqual(400_000);
        if (seen.length < Math.min(number, 6)) trimmed++;
      });
    }
  };
  await fc.assert(fc.asyncProperty(turns, holds), { seed: 7, numRuns: 20 });
  expect(trimmed).toBeGreaterThan(0);
});
