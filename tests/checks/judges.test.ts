import {
  Agent,
  AgentFailedError,
  BudgetExceededError,
  caseOf,
  chain,
  DecidedBy,
  Decision,
  Injectable,
  Judge,
  type JudgeInput,
  JudgeModel,
  JudgeVerdict,
  listOf,
  oneOf,
  QualityGateError,
  start,
  toFinish,
  Tool,
  Workflow,
  WorkflowFinish,
  WorkflowPause,
  WorkflowSettings,
} from "agboss";
import { Integer, PlainTextDto, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { callTool, rawReply, replyWith, testWith } from "agboss/testing";
import { usd } from "agboss/units";
import { describe, expect, vi } from "vitest";
import { Ask, CalmJudge, Done, failure } from "./components.js";

@Injectable({ deps: [JudgeModel] })
export class GraderService {
  constructor(readonly model: JudgeModel) {}
}

@Judge({ name: "true-judge", model: "grader", reply: PlainTextDto, deps: [GraderService] })
export class TrueJudge {
  constructor(private readonly grader: GraderService) {}

  async judge({ reply }: JudgeInput<PlainTextDto>) {
    const { answers } = await this.grader.model.decide({
      state: reply,
      questions: { holds: Decision.noul("Is it so?") },
    });
    const metrics = { holds: answers.holds.noul };
    reply.text = "changed by the judge";
    return metrics.holds > 0.5
      ? JudgeVerdict.passed({ metrics })
      : JudgeVerdict.failed({ reason: "Untrue.", metrics });
  }
}

@Tool({ name: "echo-tool", description: "Echoes", input: PlainTextDto, output: PlainTextDto })
export class Echo {
  run(input: PlainTextDto) {
    return input;
  }
}

@WorkflowPause({ name: "ask-pause", description: "Asks", input: PlainTextDto, output: PlainTextDto })
export class AskUser {}

@Agent({
  name: "writer-agent",
  model: "chat",
  prompt: "Write.",
  tools: [Echo, AskUser],
  judges: [CalmJudge, TrueJudge],
  maxModelCalls: 4,
})
export class Writer {}

@Workflow({ name: "writing", version: "1", flow: [chain(Ask, Writer, Done)], providers: [GraderService] })
export class Writing {
  settings() {
    return WorkflowSettings.builder()
      .limits({ perRun: { cost: usd(1) } })
      .build();
  }
}

@Agent({ name: "writer-agent", model: "chat", prompt: "Write.", tools: [Echo, AskUser], judges: [CalmJudge] })
export class LessJudgedWriter {}

@Workflow({ name: "writing", version: "2", flow: [chain(Ask, LessJudgedWriter, Done)] })
export class LessJudged {}

const task = { text: "Greet." };

describe("a text agent's judges", () => {
  const test = testWith(Writing);

  test("all see each answer, and their reasons go back to the model", async ({ app, mockLlm, mockOf }) => {
    const calm = mockOf(CalmJudge);
    mockLlm(Writer).thenReturn(callTool(Echo, { text: "a" }), replyWith("Hi!"), replyWith("Hello."));
    mockLlm(TrueJudge).thenReturn(replyWith({ holds: 0.2 }).costing(usd(0.01)), replyWith({ holds: true }));

    const result = await app.execute(Ask, task);

    expect(result).toFinishWith(Done, { text: "Hello." });
    expect(mockLlm(Writer).requests[2].messages.slice(-2)).toMatchObject([
      { role: "assistant", text: "Hi!" },
      {
        role: "user",
        text: expect.stringMatching(/\n- \[calm-judge\] Do not shout\.\n- \[true-judge\] Untrue\.$/),
      },
    ]);
    expect((await app.runs.get(result.executionId)).timeline).toContainEqual(
      expect.objectContaining({
        key: "writer-agent@2+judge.true-judge",
        detail: "did not accept the answer (holds 0.2)",
      }),
    );
    expect(calm.judge).toHaveBeenLastCalledWith({
      reply: { text: "Hello." },
      variant: PlainTextDto,
      task: "Greet.",
      attempt: 1,
      toolCalls: [{ tool: "echo-tool", arguments: { text: "a" }, result: '{"text":"a"}' }],
    });
    expect(result.spend).toMatchObject({
      byCaller: { "judge:true-judge": 0.01 },
      byCategory: { review: 0.01 },
    });
  });

  test("fail it after two retries; a retry of the run judges a new answer", async ({
    app,
    mockLlm,
    restart,
  }) => {
    mockLlm(Writer).thenReturn(replyWith("A!"), replyWith("B!"), replyWith("C!"), replyWith("D."));
    mockLlm(TrueJudge).always(replyWith({ holds: true }));

    const error = await failure(app.execute(Ask, task));
    expect(error).toBeInstanceOf(QualityGateError);
    expect(error.rejections).toEqual([{ judge: "calm-judge", reason: "Do not shout." }]);

    await restart();
    expect(await app.retry(error.executionId)).toFinishWith(Done, { text: "D." });
    expect(mockLlm(TrueJudge).requests).toHaveLength(4);
  });

  test("fail it when the last model call's answer is sent back", async ({ app, mockLlm }) => {
    const echo = callTool(Echo, { text: "a" });
    mockLlm(Writer).thenReturn(echo, echo, echo, replyWith("A!"));
    mockLlm(TrueJudge).always(replyWith({ holds: true }));
    expect(await failure(app.execute(Ask, task))).toBeInstanceOf(QualityGateError);
  });

  test("do not judge again after a pause and a restart, and cannot be removed under it", async ({
    app,
    mockLlm,
    restart,
  }) => {
    mockLlm(Writer).thenReturn(replyWith("A!"), callTool(AskUser, { text: "?" }), replyWith("B."));
    mockLlm(TrueJudge).always(replyWith({ holds: true }));
    const { thread, pauses } = await app.execute(Ask, task);
    const answer = { pauseId: pauses[0].pauseId, answer: { text: "x" } };

    await restart(LessJudged);
    await expect(app.resume(thread, answer)).rejects.toMatchObject({ name: "IncompatibleVersionError" });
    await restart(Writing);
    expect(await app.resume(thread, answer)).toFinishWith(Done, { text: "B." });
    expect(mockLlm(TrueJudge).requests).toHaveLength(2);
  });

  test("stop with a cancel", async ({ app, mockLlm }) => {
    const signals: AbortSignal[] = [];
    mockLlm(Writer).thenReturn(replyWith("A."));
    mockLlm(TrueJudge).thenReturn((_request, { signal }) => new Promise(() => signals.push(signal)));
    const ended = failure(app.execute(Ask, task, { thread: "t" }));
    await vi.waitFor(() => expect(signals).toHaveLength(1), { timeout: 60_000 });
    await app.cancel("t");
    expect([(await ended).name, signals[0].aborted]).toEqual(["WorkflowCancelledError", true]);
  });

  test("are held to the cost limit", async ({ app, mockLlm }) => {
    mockLlm(Writer).thenReturn(replyWith("A.").costing(usd(1)));
    expect(await failure(app.execute(Ask, task))).toBeInstanceOf(BudgetExceededError);
  });

  test("fail it when one throws, or gives no proper verdict", async ({ app, mockLlm, mockOf }) => {
    mockLlm(Writer).always(replyWith("A."));
    mockLlm(TrueJudge).always(replyWith({ holds: true }));
    const faults = {
      broken: () => Promise.reject(new Error("broken")),
      "must return JudgeVerdict": () => ({ passed: true }),
      "needs a `reason`": () => JudgeVerdict.failed({ reason: " " }),
      'metric "m"': () => JudgeVerdict.passed({ metrics: { m: NaN } }),
    };
    for (const [message, judge] of Object.entries(faults)) {
      mockOf(CalmJudge).judge.mockImplementation(judge);
      const error = await failure(app.execute(Ask, task));
      expect([error.constructor, error.message]).toEqual([
        AgentFailedError,
        expect.stringContaining(message),
      ]);
    }
  });

  test("fail it when a chat model's answer is prose", async ({ app, mockLlm }) => {
    mockLlm(Writer).thenReturn(replyWith("A."));
    mockLlm(TrueJudge).thenReturn(rawReply({ text: "Probably." }));
    expect((await failure(app.execute(Ask, task))).message).toContain('no valid answer to "holds"');
  });

  test("have the only use of JudgeModel", async ({ mockOf }) => {
    await expect(mockOf(GraderService).model.invoke("Hi")).rejects.toMatchObject({
      code: "judge.model-outside-judge",
    });
  });
});

export class LineDto {
  @Integer() cents!: number;
}

@Judge({ name: "sum-judge", decidedBy: DecidedBy.Code, reply: oneOf(listOf(LineDto), PlainTextDto) })
export class SumJudge {
  judge({ reply, variant }: JudgeInput<LineDto[] | PlainTextDto>) {
    return variant === LineDto && Array.isArray(reply)
      ? JudgeVerdict.passed()
      : JudgeVerdict.failed({ reason: "Give lines." });
  }
}

@Agent({
  name: "quote-agent",
  model: "chat",
  prompt: "Quote.",
  output: oneOf(PlainTextDto, listOf(LineDto)),
  judges: [SumJudge],
  maxRetries: 1,
})
export class Quoter {}

@WorkflowFinish({ name: "sorry-workflow-finish", input: {}, output: WorkflowFinishTextDto })
export class Sorry {
  finish() {
    return { text: "Sorry." };
  }
}

@WorkflowFinish({ name: "lines-workflow-finish", output: listOf(LineDto) })
export class Lines {}

@Workflow({
  name: "quote-workflow",
  version: "1",
  flow: [
    start(Ask)
      .returns(WorkflowStartTextDto)
      .toAgent(Quoter)
      .onError(QualityGateError, toFinish(Sorry))
      .returns(oneOf(listOf(LineDto), PlainTextDto))
      .switch(caseOf(listOf(LineDto)).toFinish(Lines), caseOf(PlainTextDto).toFinish(Sorry)),
  ],
})
export class Quoting {}

describe("a typed agent's judges", () => {
  const test = testWith(Quoting);

  test("answer its answer tool's call", async ({ app, mockLlm }) => {
    mockLlm(Quoter).thenReturn(replyWith({ text: "Cheap" }), replyWith([{ cents: 5 }]));
    expect(await app.execute(Ask, task)).toFinishWith(Lines, [{ cents: 5 }]);
    expect(mockLlm(Quoter).requests[1].messages.at(-1)).toMatchObject({ role: "tool", callId: "call-1-1" });
  });

  test("lead to a side path after `maxRetries`", async ({ app, mockLlm }) => {
    mockLlm(Quoter).always(replyWith({ text: "Cheap" }));
    expect(await app.execute(Ask, task)).toFinishWith(Sorry);
    expect(mockLlm(Quoter).requests).toHaveLength(2);
  });
});
