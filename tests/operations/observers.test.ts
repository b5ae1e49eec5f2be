import { Application, createApp, DecidedBy, from, Injectable, Router, Workflow, WorkflowStart } from "agboss";
import { callTool, failWith, rawReply, replyWith, testWith } from "agboss/testing";
import { milliseconds, usd } from "agboss/units";
import { afterEach, beforeEach, expect, onTestFinished, vi } from "vitest";
import {
  CountDto,
  CountFinish,
  CountStart,
  deferred,
  failureOf,
  never,
  settled,
  TextStart,
} from "../runtime/components.js";
import {
  CheckedAgent,
  CheckedStart,
  ClerkAgent,
  Counting,
  ManyStart,
  RefundTool,
  RudeGuardrail,
  WORKFLOWS,
} from "./desk.js";

const heard: [string, Record<string, unknown>][] = [];
const hear = (name: string) => (event: object) => void heard.push([name, event]);
const story = () => heard.map(([name, { status }]) => (status ? `${name} ${status}` : name));
const all = (hook: string) => heard.flatMap(([name, event]) => (name === hook ? [event] : []));

@Injectable()
export class Recorder {
  onExecutionStart = hear("ExecutionStart");
  onExecutionEnd = hear("ExecutionEnd");
  onAgentStart = hear("AgentStart");
  onAgentEnd = hear("AgentEnd");
  onRouterStart = hear("RouterStart");
  onRouterEnd = hear("RouterEnd");
  onToolStart = hear("ToolStart");
  onToolEnd = hear("ToolEnd");
  onModelStart = hear("ModelStart");
  onModelEnd = hear("ModelEnd");
  onRagStart = hear("RagStart");
  onRagEnd = hear("RagEnd");
  onActionStart = hear("ActionStart");
  onActionEnd = hear("ActionEnd");
  onGuardrailStart = hear("GuardrailStart");
  onGuardrailEnd = hear("GuardrailEnd");
  onChannelStart = hear("ChannelStart");
  onChannelEnd = hear("ChannelEnd");
  onJudgeStart = hear("JudgeStart");
  onJudgeEnd = hear("JudgeEnd");
  onExecutionPause = hear("ExecutionPause");
  onExecutionResume = hear("ExecutionResume");
  onExecutionError = hear("ExecutionError");
  onExecutionRejected = hear("ExecutionRejected");
  onLaunchItemsTruncated = hear("LaunchItemsTruncated");
  onQuorumDecided = hear("QuorumDecided");
}

@WorkflowStart({ name: "gate-start", input: CountDto })
export class GateStart {}

@Router({ name: "gate", decidedBy: DecidedBy.Code, routes: [CountFinish] })
export class Gate {
  route() {
    return CountFinish;
  }
}

@Workflow({ name: "gated", version: "1", flow: [from(GateStart).next(Gate), from(Gate).routes()] })
export class Gated {}

@Application({ name: "desk", version: "1", workflows: [...WORKFLOWS, Gated], observers: [Recorder] })
export class DeskApp {}

const test = testWith(DeskApp);
const ask = { text: "Refund ada@example.com" };
const yesOrNo = (answer: string) =>
  rawReply({ calls: [{ name: "give-answer", arguments: JSON.stringify({ answer }) }] });

beforeEach(() => void (heard.length = 0));
afterEach(async () => {
  await settled();
  const named = (suffix: string) =>
    heard
      .flatMap(([name, { executionId, step }]) =>
        name.endsWith(suffix) ? [`${name.slice(0, -suffix.length)} ${executionId} ${step}`] : [],
      )
      .sort();
  expect(named("End"), "every Start has one End").toEqual(named("Start"));
});

test("an agent's work is told in order, with masked copies and its cost", async ({ app, mockLlm }) => {
  mockLlm(ClerkAgent).thenReturn(
    callTool(RefundTool, { cents: 5, iban: "secret-iban" }).costing(usd(0.25)),
    callTool(RefundTool, { cents: -1, iban: "secret-iban" }),
    replyWith("Done."),
  );
  const { executionId } = await app.execute(TextStart, ask, {
    thread: "t",
    tenant: "acme",
    executionContext: { key: "secret-key" },
  });
  await app.close();

  const turn = ["ModelStart", "ModelEnd finished"];
  expect(story()).toEqual([
    ...[
      "ExecutionStart",
      "AgentStart",
      ...turn,
      "ToolStart",
      "ToolEnd finished",
      ...turn,
      "ToolStart",
      "ToolEnd failed",
    ],
    ...[...turn, "AgentEnd finished", "ExecutionEnd finished"],
  ]);
  const refund = { cents: 5, iban: "***" };
  expect(all("ToolEnd")).toMatchObject([
    {
      executionId,
      rootExecutionId: executionId,
      threadId: "t",
      tenantId: "acme",
      workflow: "desk-workflow",
      step: "clerk-agent",
      args: refund,
      result: refund,
    },
    { tool: "refund-tool", error: { message: expect.stringContaining("is owed nothing") } },
  ]);
  expect(all("ModelEnd")[0]).toMatchObject({ caller: "clerk-agent", model: "m", costUsd: 0.25 });
  expect(all("ExecutionEnd")).toMatchObject([
    {
      input: { text: expect.stringContaining("Refund") },
      output: { text: "Done." },
      spend: { totalUsd: 0.25 },
    },
  ]);
  expect(JSON.stringify(heard)).not.toMatch(/secret-|ada@/);
});

test("a pause ends what is open, and a resume replays nothing", async ({ app, mockLlm, restart }) => {
  mockLlm(ClerkAgent).thenReturn(callTool(RefundTool, { cents: 500, iban: "x" }), replyWith("Done."));
  const { thread, pause } = await app.execute(TextStart, ask);
  await restart();
  expect(story().slice(4)).toEqual([
    "ChannelStart",
    "ChannelEnd finished",
    "AgentEnd paused",
    "ExecutionPause",
    "ExecutionEnd paused",
  ]);
  expect(all("ExecutionPause")[0].pauses).toMatchObject([{ kind: "approval", tool: "refund-tool" }]);

  heard.length = 0;
  await app.resume(thread, { pauseId: pause.pauseId, approved: true });
  await app.close();
  expect(story()).toEqual([
    ...["ExecutionStart", "ExecutionResume", "AgentStart", "ToolStart", "ToolEnd finished"],
    ...["ModelStart", "ModelEnd finished", "AgentEnd finished", "ExecutionEnd finished"],
  ]);
});

test("a model's failure ends the call, the agent and the run", async ({ app, mockLlm }) => {
  mockLlm(ClerkAgent).thenReturn(failWith(new Error("down")));
  const { code } = await failureOf(app.execute(TextStart, ask));
  await app.close();
  expect(story().slice(3)).toEqual([
    "ModelEnd failed",
    "AgentEnd failed",
    "ExecutionError",
    "ExecutionEnd failed",
  ]);
  expect(all("ExecutionError")[0].error).toEqual({ code, message: expect.stringContaining("down") });
});

test("guardrails, searches and judges are inside their agent", async ({ app, mockLlm }) => {
  mockLlm(RudeGuardrail).thenReturn(yesOrNo("no"));
  mockLlm(CheckedAgent).thenReturn(replyWith("Go away."), replyWith("At nine."));
  await app.execute(CheckedStart, ask);
  await app.close();
  expect(story().filter((line) => !line.startsWith("Model"))).toEqual([
    ...[
      "ExecutionStart",
      "AgentStart",
      "GuardrailStart",
      "GuardrailEnd finished",
      "RagStart",
      "RagEnd finished",
    ],
    ...[
      "JudgeStart",
      "JudgeEnd finished",
      "JudgeStart",
      "JudgeEnd finished",
      "AgentEnd finished",
      "ExecutionEnd finished",
    ],
  ]);
  expect(all("RagEnd")).toMatchObject([{ rag: "faq-rag", sources: ["hours.md"] }]);
  expect(all("JudgeEnd")).toMatchObject([
    { attempt: 0, passed: false, reason: "Be kind." },
    { attempt: 1, passed: true },
  ]);
  expect(all("AgentEnd")).toMatchObject([{ output: { text: "At nine." } }]);
});

test("an agent that a guardrail blocks, or that its judges turn down, has failed", async ({
  app,
  mockLlm,
}) => {
  mockLlm(RudeGuardrail).thenReturn(yesOrNo("yes"), yesOrNo("no"));
  mockLlm(CheckedAgent).always(replyWith("Go away."));
  const errors = [
    await failureOf(app.execute(CheckedStart, ask)),
    await failureOf(app.execute(CheckedStart, ask)),
  ];
  await app.close();
  expect(all("GuardrailEnd")).toMatchObject([
    { status: "failed", probability: 1 },
    { status: "finished", probability: 0 },
  ]);
  expect(all("AgentEnd")).toMatchObject(errors.map(({ code }) => ({ status: "failed", error: { code } })));
});

test("a router tells its route", async ({ app }) => {
  await app.execute(GateStart, { count: 1 });
  await app.close();
  expect(all("RouterEnd")).toMatchObject([{ node: "gate", routes: ["count-workflow-finish"] }]);
});

test("nested workflows are executions, and a quorum aborts the slow one", async ({ app }) => {
  const executionContext = ({ given }) => (given.value.count === 1 ? never() : Promise.resolve({ count: 9 }));
  const { executionId } = await app.execute(ManyStart, [{ count: 1 }, { count: 2 }, { count: 3 }], {
    executionContext,
  });
  await app.close();
  expect(all("LaunchItemsTruncated")).toMatchObject([{ count: 3, maxItems: 2 }]);
  expect(all("QuorumDecided")).toMatchObject([
    { isReached: true, accepted: 1, needed: 1, isTimedOut: false },
  ]);
  expect(all("ActionEnd")).toMatchObject([
    { status: "finished", input: { given: { count: 2 } }, output: { count: 9 } },
    { status: "aborted", input: { given: { count: 1 } } },
  ]);
  expect(all("ExecutionEnd")).toMatchObject([
    {
      workflow: "count-workflow",
      parentExecutionId: executionId,
      status: "finished",
      output: { count: 9 },
      isResumed: false,
    },
    { workflow: "count-workflow", parentExecutionId: executionId, status: "aborted" },
    { executionId, parentExecutionId: undefined, status: "finished", output: [{ count: 9 }] },
  ]);
});

test("a cancel and a halt abort the step", async ({ app }) => {
  const cancelled = failureOf(
    app.execute(CountStart, { count: 1 }, { thread: "t", executionContext: never }),
  );
  await settled();
  await app.cancel("t");
  await cancelled;
  await settled();
  expect(story().slice(2)).toEqual(["ActionEnd aborted", "ExecutionError", "ExecutionEnd failed"]);

  heard.length = 0;
  const halted = failureOf(app.execute(CountStart, { count: 1 }, { executionContext: never }));
  await settled();
  await app.close({ timeout: milliseconds(0) });
  await halted;
  expect(story().slice(2)).toEqual(["ActionEnd aborted", "ExecutionEnd aborted"]);
});

test("a refused call is told, and starts nothing", async ({ app }) => {
  const { code, message } = await failureOf(
    app.execute(CountStart, { count: -1 }, { thread: "t", tenant: "acme" }),
  );
  await settled();
  expect(heard).toEqual([
    ["ExecutionRejected", { operation: "execute", threadId: "t", tenantId: "acme", code, message }],
  ]);
});

const slow = { done: deferred(), isOver: false };

@Injectable()
export class Clumsy {
  onActionStart(event) {
    event.input.given.count = 100;
    throw new Error("thrown");
  }

  onActionEnd() {
    return Promise.reject(new Error("rejected"));
  }

  async onExecutionEnd() {
    await slow.done.promise;
    slow.isOver = true;
  }
}

@Application({ name: "clumsy", version: "1", workflows: [Counting], observers: [Clumsy, Recorder] })
export class ClumsyApp {}

test("hooks that fail or dawdle change nothing, and close waits for them within its time", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => undefined);
  onTestFinished(() => warn.mockRestore());
  const [hurried, patient] = [await createApp(ClumsyApp), await createApp(ClumsyApp)];
  expect((await hurried.execute(CountStart, { count: 1 })).output).toEqual({ count: 2 });
  await hurried.close({ timeout: milliseconds(1) });
  expect(all("ActionStart")[0].input).toEqual({ given: { count: 1 } });
  expect(warn.mock.calls).toMatchObject([
    ["Clumsy.onActionStart failed: thrown", { code: "observer.failed" }],
    ["Clumsy.onActionEnd failed: rejected", { code: "observer.failed" }],
  ]);

  await patient.execute(CountStart, { count: 1 });
  const closing = patient.close().then(() => slow.isOver);
  await settled();
  slow.done.resolve();
  expect(await closing).toBe(true);
});
