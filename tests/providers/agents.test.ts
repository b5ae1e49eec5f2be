import {
  Agent,
  Application,
  createApp,
  listOf,
  Channel,
  ChannelOutcome,
  start,
  Tool,
  Workflow,
  WorkflowFinish,
} from "agboss";
import {
  Integer,
  ListOf,
  MoneyDto,
  OneOfDto,
  PlainTextDto,
  RecordOf,
  Text,
  WorkflowStartTextDto,
} from "agboss/dto";
import {
  AnthropicProvider,
  ModelProvider,
  OpenAiProvider,
  OpenRouterProvider,
  RetryPolicy,
} from "agboss/models";
import { provideSqlite } from "agboss/sqlite";
import { milliseconds } from "agboss/units";
import { describe, expect, it, onTestFinished } from "vitest";
import { failureOf, TextStart } from "../runtime/components.js";
import { tempProject } from "../support/project.js";
import { BasketDto } from "./every-field.js";
import { cutAfter, type Script, scriptedServer } from "./scripted-server.js";
import { anthropic, begin, calling, delta, open, openAi } from "./streams.js";

// Whole runs over HTTP. Every model in this file is scripted.

const twice = RetryPolicy.fixed({ maxAttempts: 2, delay: milliseconds(1) });

@ModelProvider({ name: "gpt-model-provider", serves: ["gpt"], baseUrlField: "WIRE_URL", retryPolicy: twice })
export class GptProvider extends OpenAiProvider {}

@ModelProvider({
  name: "routed-model-provider",
  serves: ["routed"],
  baseUrlField: "WIRE_URL",
  retryPolicy: twice,
})
export class RoutedProvider extends OpenRouterProvider {}

@ModelProvider({
  name: "claude-model-provider",
  serves: ["claude"],
  baseUrlField: "WIRE_URL",
  retryPolicy: twice,
})
export class ClaudeProvider extends AnthropicProvider {}

export class PackingDto {
  @Integer({ default: 7 }) boxes!: number;
  @Text({ optional: true }) note?: string;
  @Text({ optional: true, nullable: true }) carrier?: string | null;
  @RecordOf(RecordOf(Integer), { optional: true }) shelves?: Record<string, Record<string, number>>;
  @ListOf(OneOfDto([MoneyDto, BasketDto]), { optional: true }) contents?: (MoneyDto | BasketDto)[];
}

@Channel({ name: "quiet-channel" })
export class QuietChannel {
  send() {
    return ChannelOutcome.awaitReply();
  }
}

const packed: PackingDto[] = [];

@Tool({ name: "pack-tool", description: "Packs", input: PackingDto, output: PlainTextDto })
export class PackTool {
  run(input: PackingDto) {
    packed.push(input);
    return { text: "packed" };
  }
}

@Tool({
  name: "ship-tool",
  description: "Ships",
  input: PackingDto,
  output: PlainTextDto,
  channel: QuietChannel,
})
export class ShipTool {
  run(input: PackingDto) {
    packed.push(input);
    return { text: "shipped" };
  }
}

@Agent({
  name: "packer-agent",
  model: "gpt",
  prompt: "Pack.",
  tools: [PackTool, ShipTool],
  output: listOf(BasketDto),
})
export class PackerAgent {}

@WorkflowFinish({ name: "baskets-workflow-finish", output: listOf(BasketDto) })
export class BasketsFinish {}

@Workflow({
  name: "packing-workflow",
  version: "1",
  flow: [
    start(TextStart)
      .returns(WorkflowStartTextDto)
      .toAgent(PackerAgent)
      .returns(listOf(BasketDto))
      .toFinish(BasketsFinish),
  ],
})
export class PackingWorkflow {}

@Application({
  name: "packing",
  version: "1",
  workflows: [PackingWorkflow],
  providers: [GptProvider, RoutedProvider, ClaudeProvider, QuietChannel],
})
export class PackingApplication {}

async function packing(model: string, ...scripts: (Script | string)[]) {
  packed.length = 0;
  const server = await scriptedServer(...scripts);
  const keys = { OPENAI_API_KEY: "key-1", OPENROUTER_API_KEY: "key-2", ANTHROPIC_API_KEY: "key-3" };
  const startApp = async (...providers) => {
    const processEnv = { ...keys, WIRE_URL: server.url, AGBOSS_MODEL: model };
    const app = await createApp(PackingApplication, { processEnv, providers });
    onTestFinished(() => app.close());
    return app;
  };
  const run = async () => (await startApp()).execute(TextStart, { text: "Pack" }, { thread: "t" });
  return { ...server, startApp, run };
}

const pair = (key: string, value: unknown) => ({ key, value });
const STRICT = JSON.stringify({
  boxes: null,
  note: null,
  carrier: null,
  shelves: [pair("__proto__", [pair("a", 1)]), pair("low", { b: 2 })],
  contents: [{ counts: [pair("figs", 3)], label: null }],
});
const DECODED = JSON.stringify({
  boxes: 7,
  carrier: null,
  shelves: { ["__proto__"]: { a: 1 }, low: { b: 2 } },
  contents: [{ counts: { figs: 3 } }],
});

describe.each([
  ["gpt", openAi],
  ["claude", anthropic],
])("an agent on %s", (model, wire) => {
  const calls = (name: string, written: string) => calling(wire, name, written) + wire.end;
  const answer = calls(
    "answer-list-of-basket-dto",
    JSON.stringify({ items: [{ counts: [pair("figs", 3)], label: null }] }),
  );
  const resultsIn = ({ messages }) =>
    messages.flatMap(({ role, content }) =>
      role === "tool"
        ? [content]
        : [content]
            .flat()
            .filter((block) => block?.type === "tool_result")
            .map((block) => block.content),
    );

  it("gives a tool and the flow the DTO's own form, and the model its own words", async () => {
    const { run, bodies } = await packing(model, calls("pack-tool", STRICT), answer);
    expect((await run()).output).toStrictEqual([{ counts: { figs: 3 } }]);
    expect(JSON.stringify(packed)).toBe(`[${DECODED}]`);
    const { tool_calls: sent, content } = bodies[1].messages.at(-2);
    expect(sent?.[0].function.arguments ?? JSON.stringify(content[0].input)).toBe(STRICT);
    expect(bodies[0].tools.map((tool) => tool.function?.strict)).toEqual(
      Array(3).fill(model === "gpt" || undefined),
    );
  });

  it("shows an approver the DTO's own form", async () => {
    const { pauses } = await (await packing(model, calls("ship-tool", STRICT))).run();
    expect(JSON.stringify(pauses)).toContain(DECODED);
  });

  it("fails each bad call alone, and tells the model why", async () => {
    const written = [
      "{n",
      "",
      JSON.stringify({ shelves: [pair("a", []), pair("a", [])] }),
      '{"shelves":[{"key":"a"}]}',
      '{"contents":[{"counts":null}]}',
    ];
    const pieces = written.map(
      (text, index) => wire.call({ index, id: `c${index}` }, "pack-tool") + wire.fragment(index, text),
    );
    const { run, bodies } = await packing(model, wire.begin + pieces.join("") + wire.end, answer);
    await run();
    expect(packed).toEqual([{ boxes: 7 }]);
    expect(resultsIn(bodies[1])).toEqual([
      "Tool error: invalid input: the arguments are not valid JSON",
      '{"text":"packed"}',
      "Tool error: invalid input: shelves.a: is given twice",
      "Tool error: invalid input: shelves: must be an object, or a list of { key, value } pairs",
      expect.stringContaining("contents[0].counts: must be an object"),
    ]);
    expect(JSON.stringify(bodies[1]).split('"is_error":true').length - 1).toBe(model === "claude" ? 4 : 0);
  });

  const begun = calling(wire, "pack-tool", "{}");

  it.each([cutAfter(begun), `${begun}data: [DONE]\n\n`, begun + wire.error({ type: "overloaded_error" })])(
    "runs no tool of a broken stream, and asks again (%#)",
    async (script) => {
      const { run, bodies } = await packing(model, script, answer);
      expect((await run()).status).toBe("finished");
      expect([packed, bodies[1]]).toEqual([[], bodies[0]]);
    },
  );

  it("runs no tool of a reply that reached the token limit", async () => {
    const { run, bodies } = await packing(model, begun + wire.endAtLimit);
    expect((await failureOf(run())).cause).toMatchObject({ code: "model.truncated" });
    expect([packed, bodies.length]).toEqual([[], 1]);
  });
});

const details = [
  { type: "reasoning.encrypted", data: "é\u0000+/=" },
  { type: "reasoning.text", text: "", signature: "s" },
];
const thoughts = [
  { type: "thinking", thinking: "é\u0000 \n", signature: "s+/=" },
  { type: "redacted_thinking", data: "r" },
];

it.each([
  ["routed", openAi, delta({ reasoning_details: details }), { reasoning_details: details }],
  [
    "claude",
    anthropic,
    begin() + thoughts.map((block, index) => open(index, block)).join(""),
    { content: [...thoughts, { type: "tool_use" }] },
  ],
])(
  "signed reasoning goes back to %s unchanged after a pause and a restart",
  async (model, wire, thinking, sent) => {
    const { startApp, bodies } = await packing(
      model,
      thinking + wire.call({ index: 5, id: "c" }, "ship-tool") + wire.end,
      calling(wire, "answer-list-of-basket-dto", '{"items":[]}') + wire.end,
    );
    const path = tempProject({}).path("runs.db");
    const before = await startApp(provideSqlite({ path }));
    expect((await before.execute(TextStart, { text: "Ship" }, { thread: "t" })).status).toBe("paused");
    await before.close();

    const after = await startApp(provideSqlite({ path }));
    expect((await after.resume("t", { approved: true })).status).toBe("finished");
    expect(bodies[1].messages.at(-2)).toMatchObject(sent);
    // Newer models bind a signature to all that came before it.
    expect({ ...bodies[1], messages: bodies[1].messages.slice(0, -2) }).toStrictEqual(bodies[0]);
  },
);
