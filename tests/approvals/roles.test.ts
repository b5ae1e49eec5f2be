import { Application, start, Workflow, WorkflowSettings } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { provideSqlite } from "agboss/sqlite";
import { callTool, failWith, rawReply, replyWith } from "agboss/testing";
import { usd } from "agboss/units";
import { describe, expect } from "vitest";
import { testWith } from "../engines/engine.js";
import { failureOf, never, TextFinish, TextStart } from "../runtime/components.js";
import { opened } from "../stores/support.js";
import {
  asks,
  calling,
  Customer,
  CustomerChannel,
  CustomerInterpreter,
  desk,
  DeskAgent,
  DeskApplication,
  Manager,
  ManagerChannel,
  ManagerInterpreter,
  PayTool,
  ran,
  RefundTool,
  WaiveTool,
} from "./desk.js";
import { codeOf, eventually, onBothStores, testOnSqlite, toolResults } from "./support.js";

const waive = callTool(WaiveTool, { count: 8 });
const pay = callTool(PayTool, { cents: 5, pin: 4711 });
const YES = { approved: true };
const ANN = { owner: "ann" };
const MAX = { answeredBy: "max" };

describe.each(onBothStores(DeskApplication))("%s", (_store, test) => {
  test("a manager approves, and the customer cannot", async ({ app, mockLlm }) => {
    const { pause, executionId } = await calling({ app, mockLlm }, waive, ANN);
    const [{ pauseId }] = asks();
    expect(pause).toMatchObject({ role: "manager", pauseId: undefined });
    const views = [app.threads.get("t", ANN), app.pauses.list(ANN), app.runs.get(executionId, ANN)];
    expect(JSON.stringify(await Promise.all(views))).not.toContain(pauseId);
    expect((await app.pauses.list({ role: Manager })).items).toMatchObject([
      { pauseId, thread: "t", owner: "ann" },
    ]);

    for (const caller of [
      ANN,
      { answeredBy: "ann" },
      { ...MAX, role: Customer },
      { ...ANN, role: Manager },
    ]) {
      expect(await codeOf(app.resume("t", { pauseId, ...YES }, caller))).toBe("pause.wrong-answerer");
    }
    expect(await codeOf(app.resume("t", YES, { ...ANN, ...MAX }))).toBe("option.invalid");
    expect(await app.resume("t", { pauseId, ...YES }, { ...MAX, role: "manager" })).toFinishWith(TextFinish);
    expect((await app.runs.get(executionId)).timeline.filter(({ by }) => by)).toMatchObject([
      { by: "max", detail: "approved" },
    ]);
  });

  test("each answers only their own, and needs no id for it", async ({ app, mockLlm }) => {
    const { pauses } = await calling({ app, mockLlm }, [callTool(RefundTool, { count: 1 }), waive], ANN);
    expect(await codeOf(app.resume("t", { pauseId: pauses[0].pauseId, ...YES }, MAX))).toBe(
      "run.thread-owner",
    );
    expect(await app.resume("t", { approved: false }, MAX)).toHavePausedAt(RefundTool);
    await app.resume("t", YES, ANN);
    expect(ran()).toEqual([{ count: 1 }]);
    expect(toolResults(mockLlm(DeskAgent))[1]).toBe("Tool error: the call was rejected by max");
  });

  test("a role's pause on a thread without an owner still needs `answeredBy`", async ({ app, mockLlm }) => {
    await calling({ app, mockLlm }, waive);
    expect(await codeOf(app.resume("t", YES))).toBe("pause.wrong-answerer");
    expect((await app.pauses.list()).items).toEqual([]);
  });

  test("code interprets a reply, and what it cannot leaves the pause open", async ({
    app,
    mockLlm,
    mockOf,
  }) => {
    await calling({ app, mockLlm }, waive);
    const reply = (text) => app.resume("t", { reply: text }, MAX);
    expect(await failureOf(reply("eh"))).toMatchObject({
      code: "pause.uninterpretable-reply",
      reason: "Say half.",
    });
    mockOf(ManagerInterpreter).interpret.mockRejectedValueOnce(new Error("Broke")).mockReturnValueOnce(YES);
    expect((await failureOf(reply("half"))).message).toContain("Broke");
    expect((await failureOf(reply("half"))).message).toContain("must return ReplyInterpretation");
    await reply("half");
    expect(ran()).toEqual([{ count: 4 }]);
  });

  test("a model interprets a reply, and is not called for a stranger", async ({ app, mockLlm }) => {
    await calling({ app, mockLlm }, pay, ANN);
    const model = mockLlm(CustomerInterpreter);
    model.thenReturn(failWith(new Error("Down")), rawReply({ text: "I think approved" }), replyWith(false));
    expect(await codeOf(app.resume("t", { reply: "Yes" }, { owner: "bob" }))).toBe("run.thread-owner");
    expect(model.requests).toEqual([]);
    for (const code of ["pause.uninterpretable-reply", "pause.uninterpretable-reply", "finished"]) {
      expect(await codeOf(app.resume("t", { reply: "Not today" }, ANN))).toBe(code);
    }
    expect(model.requests[0].messages).toMatchObject([
      { text: expect.stringContaining("Be strict.") },
      { text: '### call\npay-tool {"cents":5,"pin":"***"}\n\n### reply\n"Not today"' },
    ]);
    expect(toolResults(mockLlm(DeskAgent))).toEqual(["Tool error: the call was rejected by ann: Not today"]);
  });
});

testOnSqlite(DeskApplication)(
  "the ledger has each reading of a reply once",
  async ({ app, mockLlm, path }) => {
    await calling({ app, mockLlm }, pay);
    mockLlm(CustomerInterpreter)
      .thenReturn(replyWith("unclear").costing(usd(1)))
      .always(replyWith(true).costing(usd(2)));
    await failureOf(app.resume("t", { reply: "Hm" }));
    const result = await Promise.any([1, 2].map(() => app.resume("t", { reply: "Yes" })));
    expect(result.spend).toMatchObject({
      totalUsd: 2,
      byCaller: { "reply-interpreter:customer-reply-interpreter": 2 },
    });
    await app.close();
    const { ledger } = await opened(provideSqlite({ path }));
    expect(await ledger.findSpent({})).toMatchObject({ nanoUsd: 5e9, calls: 5 });
  },
);

@Workflow({
  name: "thrifty-workflow",
  version: "1",
  flow: [start(TextStart).returns(WorkflowStartTextDto).toAgent(DeskAgent).toFinish(TextFinish)],
})
export class ThriftyWorkflow {
  settings() {
    return WorkflowSettings.builder()
      .limits({ perRun: { cost: usd(1) } })
      .build();
  }
}

@Application({
  name: "thrifty",
  version: "1",
  workflows: [ThriftyWorkflow],
  providers: [ManagerChannel, CustomerChannel],
})
export class Thrifty {}

for (const state of ["paused", "live"]) {
  for (const [cost, ending] of [
    [0.6, "finished"],
    [1, expect.stringContaining("budget")],
  ] as const) {
    testWith(Thrifty)(
      `a reading at $${cost} counts once towards a ${state} run's limit`,
      async ({ app, mockLlm }) => {
        if (state === "live") desk.send.mockImplementation(never);
        const run = calling({ app, mockLlm }, pay);
        await (state === "live" ? eventually(asks).toHaveLength(1) : run);
        mockLlm(CustomerInterpreter).thenReturn(replyWith(true).costing(usd(cost)));
        const [code] = await Promise.all([app.resume("t", { reply: "Yes" }), run].map(codeOf));
        expect(code).toEqual(ending);
      },
    );
  }
}
