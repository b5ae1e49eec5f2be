import { Agent, createApp, start, Workflow, WorkflowFinish } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { AnthropicProvider, OpenAiCompatibleProvider } from "agboss/models";
import { failWith, testWith } from "agboss/testing";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { EveryFieldDto } from "../providers/every-field.js";
import { callErrorOf, connect } from "../providers/scripted-server.js";
import { failureOf, TextFinish, TextStart } from "../runtime/components.js";
import { MODEL_FOLDER, startLlama } from "./llama-server.js";

// The server is real. Its model is untrained, and ends its reply at once unless a grammar holds it to a call.

@Agent({ name: "form-agent", model: "toy", prompt: "Fill it in.", output: EveryFieldDto })
export class FormAgent {}

@WorkflowFinish({ name: "form-workflow-finish", output: EveryFieldDto })
export class FormFinish {}

@Workflow({
  name: "form-workflow",
  version: "1",
  flow: [
    start(TextStart)
      .returns(WorkflowStartTextDto)
      .toAgent(FormAgent)
      .returns(EveryFieldDto)
      .toFinish(FormFinish),
  ],
})
export class FormWorkflow {}

@Agent({ name: "toy-agent", model: "toy", prompt: "Say something." })
export class ToyAgent {}

@Workflow({
  name: "toy-workflow",
  version: "1",
  flow: [start(TextStart).returns(WorkflowStartTextDto).toAgent(ToyAgent).toFinish(TextFinish)],
})
export class ToyWorkflow {}

// This model calls a tool only when it has to.
class Completions extends OpenAiCompatibleProvider {
  protected override readonly requestFields = { tool_choice: "required", parallel_tool_calls: false };
}
class Messages extends AnthropicProvider {
  protected override readonly requestFields = { tool_choice: { type: "any" } };
}

describe.skipIf(!MODEL_FOLDER)("llama-server", () => {
  let llama: Awaited<ReturnType<typeof startLlama>>;
  beforeAll(async () => {
    llama = await startLlama();
  });
  afterAll(() => llama?.stop());

  it("serves a run, with its usage", async () => {
    const app = await createApp(ToyWorkflow, { processEnv: { AGBOSS_MODEL_URL: llama.url } });
    onTestFinished(() => app.close());
    const { status, spend } = await app.execute(TextStart, { text: "東京🌧" });
    expect([status, spend.calls]).toEqual(["finished", 1]);
    expect(spend.inputTokens).toBeGreaterThan(20);
  });

  describe.each([
    ["Chat Completions", Completions, OpenAiCompatibleProvider],
    ["Messages", Messages, AnthropicProvider],
  ])("over %s", (_, Forced, Plain) => {
    const parameters = {
      type: "object",
      properties: { city: { enum: ["東京🌧"] } },
      required: ["city"],
      additionalProperties: false,
    };
    const tools = [{ name: "weather", description: "Tells the weather", parameters }];

    it("streams a call byte by byte, and takes it back with its result, and a broken one too", async () => {
      const first = await connect(Forced, llama.url).chat({ tools });
      const made = first.calls.map((call) => call.name + JSON.stringify(JSON.parse(call.arguments)));
      expect([...new Set(made)]).toEqual(['weather{"city":"東京🌧"}']);
      const calls = [...first.calls, { id: "broken", name: "weather", arguments: "{n" }];
      const second = await connect(Plain, llama.url).chat({
        messages: [
          { role: "user", text: "Hi" },
          { role: "assistant", ...first, calls },
          ...calls.map(({ id }) => ({ role: "tool", callId: id, text: "Rain" }) as const),
        ],
      });
      const bare = await connect(Plain, llama.url).chat();
      // A token is a byte.
      expect(second.usage.inputTokens - bare.usage.inputTokens).toBeGreaterThan(made[0].length);
    });

    testWith(FormWorkflow)(
      "builds a grammar from the schema of every field decorator",
      async ({ app, mockLlm }) => {
        // The scripted model only catches the request that the compiled agent makes.
        mockLlm(FormAgent).thenReturn(failWith(new Error("Caught")));
        await failureOf(app.execute(TextStart, { text: "Go" }));
        const [{ messages, tools: compiled }] = mockLlm(FormAgent).requests;
        const { chat } = connect(Forced, llama.url);

        // A server that cannot parse its grammar goes on without one, and then this model says nothing.
        const ask = (offered) => chat({ messages, tools: offered, temperature: 0, maxTokens: 20 });
        expect(await callErrorOf(ask(compiled))).toMatchObject({ code: "model.truncated" });
        const beyond = { ...parameters, properties: { city: { type: "string", pattern: "^\\d+$" } } };
        const unheld = await ask([{ ...tools[0], parameters: beyond }]);
        expect(unheld).toMatchObject({ text: "", calls: [] });
        const plain = compiled.map((tool) => ({ ...tool, portableParameters: undefined }));
        expect(await callErrorOf(ask(plain))).toMatchObject({ status: 400 });
      },
    );

    it("reports the token limit, and a prompt that is too long", async () => {
      const truncated = await callErrorOf(connect(Forced, llama.url).chat({ tools, maxTokens: 5 }));
      expect(truncated).toMatchObject({ code: "model.truncated", usage: { outputTokens: 5 } });
      const long = connect(Plain, llama.url).chat({ messages: [{ role: "user", text: "x".repeat(20_000) }] });
      expect(await callErrorOf(long)).toMatchObject({ code: "model.bad-request", failure: undefined });
    });

    it("answers many calls in a row", async () => {
      const { chat } = connect(Plain, llama.url);
      for (let count = 0; count < 30; count++) expect((await chat()).calls).toEqual([]);
    });
  });
});
