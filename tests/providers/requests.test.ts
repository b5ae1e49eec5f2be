import {
  AnthropicProvider,
  CachedPart,
  CacheRetention,
  type ChatMessage,
  type ChatRequest,
  OpenAiCompatibleProvider,
  OpenAiProvider,
  OpenRouterProvider,
  PromptCaching,
  Reasoning,
} from "agboss/models";
import { describe, expect, it } from "vitest";
import { callErrorOf, scripted } from "./scripted-server.js";
import { anthropic, begin, delta, DONE, more, open, openAi, saying, stop } from "./streams.js";

const PROVIDERS = {
  openrouter: OpenRouterProvider,
  openai: OpenAiProvider,
  compatible: OpenAiCompatibleProvider,
  anthropic: AnthropicProvider,
};
type Name = keyof typeof PROVIDERS;

const serverFor = (name: Name) =>
  scripted(PROVIDERS[name], saying(name === "anthropic" ? anthropic : openAi, "Ok"));

async function bodyFor(name: Name, request: Partial<ChatRequest>) {
  const { chat, bodies } = await serverFor(name);
  await chat(request);
  return bodies[0];
}

const budget = (tokens: number) => ({ reasoning: Reasoning.on({ budget: { tokens } }) });
const effort = (level) => ({ reasoning: Reasoning.on({ effort: level }) });
const [on, off] = [{ reasoning: Reasoning.on() }, { reasoning: Reasoning.off() }];
const caching = (options = {}) => ({ promptCaching: PromptCaching.whereSupported(options) });
const text = (words: string) => ({ type: "text", text: words });
const user = (words: string): ChatMessage => ({ role: "user", text: words });
const asking = (...ids: string[]): ChatMessage => ({
  role: "assistant",
  text: "",
  calls: ids.map((id) => ({ id, name: "f", arguments: "{}" })),
});
const result = (callId: string, words = "ok"): ChatMessage => ({ role: "tool", callId, text: words });
const tool = { name: "f", description: "d", parameters: { type: "object" } };

describe("a setting", () => {
  it.each<[Name, Partial<ChatRequest>, object]>([
    ["openrouter", { reasoning: Reasoning.modelDecides(), temperature: 0 }, { temperature: 0 }],
    ["openrouter", off, { reasoning: { effort: "none" } }],
    ["openrouter", on, { reasoning: { enabled: true } }],
    ["openrouter", effort("low"), { reasoning: { effort: "low" } }],
    ["openrouter", budget(2000), { reasoning: { max_tokens: 2000 } }],
    ["openai", off, { reasoning_effort: "none" }],
    ["openai", on, { reasoning_effort: "medium" }],
    ["openai", caching({ key: "k" }), { prompt_cache_key: "k" }],
    ["openai", caching({ retention: CacheRetention.OneDay }), { prompt_cache_retention: "24h" }],
    ["compatible", effort("high"), { reasoning_effort: "high" }],
    ["compatible", caching({ key: "k" }), {}],
    ["anthropic", { reasoning: Reasoning.modelDecides(), temperature: 0 }, { temperature: 0 }],
    ["anthropic", off, { thinking: { type: "disabled" } }],
    ["anthropic", on, { thinking: { type: "adaptive" } }],
    ["anthropic", effort("xhigh"), { thinking: { type: "adaptive" }, output_config: { effort: "xhigh" } }],
    ["anthropic", budget(1024), { thinking: { type: "enabled", budget_tokens: 1024 } }],
  ])("for %s, %j, goes as %j", async (name, settings, fields) => {
    expect(await bodyFor(name, settings)).toStrictEqual({
      model: "scripted",
      messages: expect.any(Array),
      [name === "openai" ? "max_completion_tokens" : "max_tokens"]: 4000,
      stream: true,
      ...(name !== "anthropic" && { stream_options: { include_usage: true } }),
      ...fields,
    });
  });

  it.each<[Name, Partial<ChatRequest>, RegExp]>([
    ["openai", budget(2000), /no reasoning budget/],
    ["compatible", budget(2000), /no reasoning budget/],
    ["compatible", { temperature: NaN }, /`temperature` is NaN/],
    ["openrouter", { maxTokens: Infinity }, /`maxTokens` is Infinity/],
    ["anthropic", { maxTokens: undefined }, /needs a token limit/],
    ["anthropic", { temperature: 1.5 }, /from 0 to 1/],
    ["anthropic", { ...on, temperature: 0 }, /together with `Reasoning.on`/],
    ["anthropic", budget(1023), /at least 1024/],
    ["anthropic", budget(4000), /less than `maxTokens`, which is 4000/],
    ["anthropic", effort("minimal"), /ReasoningEffort.Low/],
  ])("for %s, %o, is an error and not a request", async (name, settings, words) => {
    const { chat, requests } = await serverFor(name);
    const error = await callErrorOf(chat(settings));
    expect(error).toMatchObject({ code: "model.unsupported-setting", message: expect.stringMatching(words) });
    expect(requests).toEqual([]);
  });

  it("is joined with an object of the same name in `requestFields`", async () => {
    class Quiet extends OpenRouterProvider {
      protected override readonly requestFields = { reasoning: { exclude: true, effort: "high" } };
    }
    const { chat, bodies } = await scripted(Quiet, saying(openAi, "Ok"));
    await chat(effort("low"));
    expect(bodies[0].reasoning).toEqual({ exclude: true, effort: "low" });
  });
});

describe("prompt caching", () => {
  const turns = ["a", "b", "c", "d"].flatMap((id) => [asking(id), result(id)]);
  const request = {
    tools: [tool, tool],
    messages: [{ role: "system", text: "Be" } as const, user("Hi"), ...turns],
  };
  const marksIn = (value, path = ""): string[] =>
    Object.entries(typeof value === "object" && value ? value : {}).flatMap(([key, inner]) =>
      key === "cache_control" ? [`${path} ${value[key].ttl ?? "5m"}`] : marksIn(inner, `${path}/${key}`),
    );

  it.each<[Name, Partial<ChatRequest>, string[]]>([
    ["anthropic", { promptCaching: PromptCaching.off() }, []],
    [
      "anthropic",
      caching(),
      ["/system/0 5m", "/messages/6/content/0 5m", "/messages/8/content/0 5m", "/tools/1 5m"],
    ],
    [
      "anthropic",
      caching({ cachedParts: [CachedPart.Tools], retention: CacheRetention.OneDay }),
      ["/tools/1 1h"],
    ],
    ["openrouter", caching(), ["/messages/0/content/0 5m", "/messages/9/content/0 5m", "/tools/1 5m"]],
    [
      "openrouter",
      caching({ cachedParts: [CachedPart.SystemPrompt], retention: CacheRetention.OneHour }),
      ["/messages/0/content/0 1h"],
    ],
    ["openai", caching(), []],
  ])("for %s, %j, marks %j", async (name, settings, marks) => {
    expect(marksIn(await bodyFor(name, { ...request, ...settings }))).toEqual(marks);
  });
});

it.each<[Name, object]>([
  ["openai", { function: { parameters: { title: "strict" }, strict: true } }],
  ["openrouter", { function: { parameters: { title: "plain" } } }],
  ["compatible", { function: { parameters: { title: "portable" } } }],
  ["anthropic", { input_schema: { title: "portable" } }],
])("%s, at an address of ours, gets its dialect of a tool's schema", async (name, sent) => {
  const dialects = {
    parameters: { title: "plain" },
    strictParameters: { title: "strict" },
    portableParameters: { title: "portable" },
  };
  const { tools } = await bodyFor(name, { tools: [{ ...tool, ...dialects }, tool] });
  expect(tools[0]).toMatchObject(sent);
  expect(JSON.stringify(tools[1])).not.toContain("strict");
});

describe("a conversation for Anthropic", () => {
  it("has a turn's results first in one message, and no empty text", async () => {
    const { system, messages } = await bodyFor("anthropic", {
      messages: [
        { role: "system", text: " " },
        user(""),
        asking("a", "b"),
        result("a", ""),
        user("Go on"),
        { role: "tool", callId: "b", text: "Tool error: no", isError: true },
        { role: "assistant", text: "\n", calls: [] },
        user("Well?"),
      ],
    });
    expect(system).toBeUndefined();
    expect(messages).toStrictEqual([
      { role: "user", content: [text("(empty)")] },
      {
        role: "assistant",
        content: ["a", "b"].map((id) => ({ type: "tool_use", id, name: "f", input: {} })),
      },
      {
        role: "user",
        content: [
          { type: "tool_result", tool_use_id: "a" },
          { type: "tool_result", tool_use_id: "b", content: "Tool error: no", is_error: true },
          text("Go on"),
          text("Well?"),
        ],
      },
    ]);
  });

  it("has ids that fit, differ and stay the same, whoever made them", async () => {
    const turns = ["functions.f:0", "call_0", "call_0", "functions.f:0"].flatMap((id) => [
      asking(id),
      result(id),
    ]);
    const idsIn = async (messages) =>
      (await bodyFor("anthropic", { messages })).messages.map(
        ({ content: [{ id, tool_use_id }] }) => id ?? tool_use_id,
      );
    const ids = await idsIn(turns);
    expect([...new Set(ids)].flatMap((id) => [id, id])).toEqual(ids);
    expect(ids.join("")).toMatch(/^[\w-]+$/);
    expect(await idsIn(turns.slice(0, 6))).toEqual(ids.slice(0, 6));
  });
});

it("OpenAI gets no call id longer than it takes", async () => {
  const { messages } = await bodyFor("openai", {
    messages: [asking("x".repeat(41)), result("x".repeat(41))],
  });
  expect(messages[0].tool_calls[0].id).toBe(messages[1].tool_call_id);
  expect(messages[1].tool_call_id.length).toBeLessThanOrEqual(40);
});

it.each<[Name, object]>([
  ["openai", { tool_calls: [{ function: { arguments: "{n" } }] }],
  ["compatible", { tool_calls: [{ function: { arguments: '{"INVALID_JSON":"{n"}' } }] }],
  ["anthropic", { content: [{ input: { INVALID_JSON: "{n" } }] }],
])("broken arguments go back to %s in a form that it takes", async (name, sent) => {
  const broken: ChatMessage = {
    role: "assistant",
    text: "",
    calls: [{ id: "c", name: "f", arguments: "{n" }],
  };
  expect((await bodyFor(name, { messages: [broken] })).messages[0]).toMatchObject(sent);
});

describe("signed reasoning", () => {
  const details = [{ type: "reasoning.text", text: "é" }, { signature: "SIGNED" }];
  const extra = { google: { thought_signature: "SIGNED" } };
  const completion =
    details.map((one) => delta({ reasoning_details: [one] })).join("") +
    delta({ tool_calls: [{ index: 0, id: "c", function: { name: "f", arguments: "{}" } }] }) +
    delta({ tool_calls: [{ extra_content: extra }] }, "stop") +
    DONE;
  const blocks = [
    { type: "thinking", thinking: "", signature: "SIGNED" },
    text("First"),
    { type: "tool_use", id: "c", name: "f", input: { n: 1 } },
    { type: "redacted_thinking", data: "SIGNED" },
    { type: "thinking", thinking: "é\n", signature: "SIGNED too" },
    { type: "tool_use", id: "d", name: "f", input: {} },
  ];
  const message = [
    begin(),
    ...blocks.slice(0, 4).map((block, index) => open(index, block)),
    open(4, { type: "thinking", thinking: "", signature: "" }),
    more(4, { type: "thinking_delta", thinking: "é\n" }),
    more(4, { type: "signature_delta", signature: "SIGNED too" }),
    open(5, blocks[5]),
    open(6, text("")),
    stop("tool_use"),
  ].join("");
  const signedCall = {
    id: "c",
    type: "function",
    function: { name: "f", arguments: "{}" },
    extra_content: extra,
  };
  const signed = { role: "assistant", content: null, reasoning_details: details, tool_calls: [signedCall] };

  it.each<[Name, string, object]>([
    ["openrouter", completion, signed],
    ["compatible", completion, signed],
    ["anthropic", message, { role: "assistant", content: blocks }],
  ])("from %s goes back to it unchanged, and to no one else", async (from, stream, sent) => {
    const reply = await (await scripted(PROVIDERS[from], stream)).chat();
    const messages = [{ ...JSON.parse(JSON.stringify(reply)), role: "assistant" }];
    expect((await bodyFor(from, { messages })).messages).toStrictEqual([sent]);
    for (const other of (Object.keys(PROVIDERS) as Name[]).filter((name) => name !== from)) {
      expect(JSON.stringify(await bodyFor(other, { messages }))).toMatch(/^(?!.*SIGNED).*"name":"f"/);
    }
  });
});

describe("an attachment", () => {
  const image = { name: "a.png", mediaType: "image/PNG", content: "AAAA" };
  const linked = { name: "b.jpg", mediaType: "image/jpeg", url: "https://files.invalid/b.jpg" };
  const pdf = { name: "c.pdf", mediaType: "application/pdf", content: "BBBB" };
  const linkedPdf = { name: "d.pdf", mediaType: "application/pdf", url: "https://files.invalid/d.pdf" };
  const note = (bytes: Buffer) => ({
    name: "e.csv",
    mediaType: "text/csv",
    content: bytes.toString("base64"),
  });
  const sending = (...attachments) => ({ messages: [{ role: "user", text: "Look", attachments } as const] });
  const heading = ({ name }) => text(`### attachment "${name}"`);

  it("goes to OpenRouter as a part, after its name", async () => {
    expect(
      (await bodyFor("openrouter", sending(image, linked, pdf, linkedPdf))).messages[0].content,
    ).toStrictEqual([
      text("Look"),
      heading(image),
      { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } },
      heading(linked),
      { type: "image_url", image_url: { url: linked.url } },
      heading(pdf),
      { type: "file", file: { filename: "c.pdf", file_data: "data:application/pdf;base64,BBBB" } },
      heading(linkedPdf),
      { type: "file", file: { filename: "d.pdf", file_data: linkedPdf.url } },
    ]);
  });

  it("goes to Anthropic as a block, ahead of the text", async () => {
    expect(
      (await bodyFor("anthropic", sending(image, linked, pdf, linkedPdf))).messages[0].content,
    ).toStrictEqual([
      heading(image),
      { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } },
      heading(linked),
      { type: "image", source: { type: "url", url: linked.url } },
      heading(pdf),
      {
        type: "document",
        title: "c.pdf",
        source: { type: "base64", media_type: "application/pdf", data: "BBBB" },
      },
      heading(linkedPdf),
      { type: "document", title: "d.pdf", source: { type: "url", url: linkedPdf.url } },
      text("Look"),
    ]);
  });

  it.each([Buffer.from("é,1"), Buffer.from("\uFEFFé,1"), Buffer.from("\uFEFFé,1", "utf16le")])(
    "that is text goes as text (%#)",
    async (bytes) => {
      const { messages } = await bodyFor("compatible", sending(note(bytes)));
      expect(messages[0].content).toBe('Look\n\n### attachment "e.csv"\né,1');
    },
  );

  it.each<[Name, object, RegExp]>([
    ["openai", linkedPdf, /"d.pdf" has a `url`.*Give its `content`/],
    ["anthropic", { ...linked, mediaType: "text/plain" }, /agboss fetches nothing/],
    ["anthropic", { ...image, mediaType: "image/tiff" }, /"a.png" is image\/tiff/],
    ["openrouter", { ...image, mediaType: "application/zip" }, /only PNG, JPEG, GIF, WebP, PDF and text/],
    ["compatible", note(Buffer.from("é", "latin1")), /Convert it to UTF-8/],
  ])("for %s, %j, is an error and not a request", async (name, attachment, words) => {
    const { chat, requests } = await serverFor(name);
    const error = await callErrorOf(chat(sending(attachment)));
    expect(error).toMatchObject({
      code: "model.unsupported-attachment",
      message: expect.stringMatching(words),
    });
    expect(requests).toEqual([]);
  });
});
