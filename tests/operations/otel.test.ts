import { context, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-base";
import { Application, createApp } from "agboss";
import { provideOpenTelemetry } from "agboss/otel";
import { callTool, replyWith, testWith } from "agboss/testing";
import { usd } from "agboss/units";
import { beforeEach, expect } from "vitest";
import { CountStart, settled, TextStart } from "../runtime/components.js";
import { ClerkAgent, Counting, ManyStart, RefundTool, WORKFLOWS } from "./desk.js";

const exporter = new InMemorySpanExporter();
trace.setGlobalTracerProvider(
  new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }),
);
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
const tracer = trace.getTracer("test");
beforeEach(() => exporter.reset());

const spans = () => exporter.getFinishedSpans();
const named = (name: string) => spans().filter((span) => span.name === name);
const recorded = () =>
  JSON.stringify(spans().map(({ attributes, status, events }) => [attributes, status, events]));
const tree = (parent?: string, indent = ""): string[] =>
  spans()
    .filter((span) => span.parentSpanContext?.spanId === parent)
    .flatMap((span) => [indent + span.name, ...tree(span.spanContext().spanId, `${indent}  `)]);
const inSpan = <Result>(name: string, code: () => Promise<Result>) =>
  tracer.startActiveSpan(name, (span) => code().finally(() => span.end()));

@Application({ name: "quiet", version: "1", workflows: WORKFLOWS, providers: [provideOpenTelemetry()] })
export class QuietApp {}

@Application({
  name: "open",
  version: "1",
  workflows: WORKFLOWS,
  providers: [provideOpenTelemetry({ captureContent: true })],
})
export class OpenApp {}

const test = testWith(QuietApp);
const ask = { text: "Refund ada@example.com" };

test("a run and its resume are spans by the GenAI conventions, without content", async ({ app, mockLlm }) => {
  mockLlm(ClerkAgent).thenReturn(
    callTool(RefundTool, { cents: 500, iban: "x" })
      .withUsage({ inputTokens: 7, outputTokens: 3 })
      .costing(usd(0.25)),
    replyWith("Done."),
  );
  const { thread, pause, executionId } = await inSpan("request", () => app.execute(TextStart, ask));
  await inSpan("approval", () => app.resume(thread, { pauseId: pause.pauseId, approved: true }));
  await app.close();

  expect(tree()).toEqual([
    "request",
    "  invoke_workflow desk-workflow",
    "    invoke_agent clerk-agent",
    "      chat m",
    expect.stringMatching(/^ {6}channel /),
    "approval",
    "  invoke_workflow desk-workflow",
    "    invoke_agent clerk-agent",
    "      execute_tool refund-tool",
    "      chat m",
    "      pii answer",
  ]);
  expect(named("chat m")[0]).toMatchObject({
    kind: SpanKind.CLIENT,
    attributes: {
      "gen_ai.operation.name": "chat",
      "gen_ai.request.model": "m",
      "gen_ai.conversation.id": thread,
      "gen_ai.usage.input_tokens": 7,
      "gen_ai.usage.output_tokens": 3,
      "agboss.cost_usd": 0.25,
    },
  });
  expect(named("invoke_workflow desk-workflow").map(({ attributes }) => attributes)).toMatchObject([
    { "agboss.execution.id": executionId, "agboss.status": "paused", "agboss.resumed": false },
    {
      "agboss.execution.id": executionId,
      "agboss.status": "finished",
      "agboss.resumed": true,
      "agboss.run.cost_usd": 0.25,
    },
  ]);
  expect(recorded()).not.toMatch(/Refund|Done|cents/);
});

test("branches nest apart, and a step's own spans are inside its span", async ({ app }) => {
  const executionContext = async ({ given: { value } }) => {
    await settled();
    tracer.startSpan(`query ${value.count}`).end();
    if (value.count === 1) throw new Error("a private message");
    return value;
  };
  await app.execute(ManyStart, [{ count: 1 }, { count: 2 }], { executionContext });
  await app.close();
  const branch = (count: number) => [
    "  invoke_workflow count-workflow",
    "    action work-action",
    `      query ${count}`,
  ];
  expect(tree()).toEqual(["invoke_workflow many-workflow", ...branch(1), ...branch(2)]);
  const failed = { status: { code: SpanStatusCode.ERROR }, attributes: { "error.type": "step.action" } };
  expect(named("action work-action")).toMatchObject([failed, { status: { code: SpanStatusCode.UNSET } }]);
  expect(named("invoke_workflow count-workflow")[0]).toMatchObject(failed);
  expect(recorded()).not.toContain("private");
});

testWith(OpenApp)("content is masked when it is on", async ({ app, mockLlm }) => {
  mockLlm(ClerkAgent).thenReturn(
    callTool(RefundTool, { cents: 5, iban: "secret-iban" }),
    callTool(RefundTool, { cents: -1, iban: "secret-iban" }),
    replyWith("Done."),
  );
  await app.execute(TextStart, ask);
  await app.close();
  expect(named("execute_tool refund-tool")).toMatchObject([
    { attributes: { "gen_ai.tool.call.arguments": '{"cents":5,"iban":"***"}' } },
    { status: { message: expect.stringContaining("is owed nothing") } },
  ]);
  expect(named("invoke_workflow desk-workflow")[0].attributes).toMatchObject({
    "gen_ai.input.messages": expect.stringContaining("Refund"),
    "gen_ai.output.messages": expect.stringContaining("Done."),
  });
  expect(recorded()).not.toMatch(/secret-|ada@/);
});

test("createApp takes it too, and its options are checked", async () => {
  const app = await createApp(Counting, { providers: [provideOpenTelemetry()] });
  await app.execute(CountStart, { count: 1 });
  await app.close();
  expect(tree()).toEqual(["invoke_workflow count-workflow", "  action work-action"]);
  expect(() => provideOpenTelemetry({ captureContent: "false" as never })).toThrow("true or false");
});
