import { AnthropicProvider, OpenAiCompatibleProvider } from "agboss/models";
import { describe, expect, it } from "vitest";
import { answer, callErrorOf, cutAfter, type Script, scripted } from "./scripted-server.js";
import { begin, calling, data, delta, DONE, event, more, open, PROTOCOLS, saying, stop } from "./streams.js";

describe.each(PROTOCOLS)("a scripted reply over $name", (wire) => {
  const { call, fragment } = wire;

  it.each<[string, string[], string[]]>([
    [
      "interleave",
      [
        call({ index: 0, id: "x" }, "a"),
        call({ index: 1, id: "y" }, "b"),
        fragment(1, '{"b"'),
        fragment(0, '{"a"'),
        fragment(1, ":2}"),
        fragment(0, ":1}"),
      ],
      ['a{"a":1}', 'b{"b":2}'],
    ],
    [
      "lack an index",
      [
        call({ id: "x" }, "a"),
        fragment(undefined, '{"a"'),
        fragment(undefined, ":1}"),
        call({ id: "y" }, "a"),
        fragment(undefined, "{}"),
      ],
      ['a{"a":1}', "a{}"],
    ],
    [
      "lack an id",
      [call({ index: 0 }, "a"), call({ index: 1, id: "" }, "a"), fragment(0, "[]")],
      ["a[]", "a{}"],
    ],
    [
      "lack both",
      [call({}, "a"), fragment(undefined, "[]"), call({}, "a"), fragment(undefined, "{}")],
      ["a[]", "a{}"],
    ],
    ["share an id", [call({ index: 0, id: "x" }, "a"), call({ index: 1, id: "x" }, "b")], ["a{}", "b{}"]],
    [
      "have empty arguments",
      [call({ index: 0 }, "a"), fragment(0, ""), call({ index: 1 }, "b"), fragment(1, " \n")],
      ["a{}", "b{}"],
    ],
    [
      "hold broken JSON",
      [call({ index: 0 }, "a"), fragment(0, "{n"), call({ index: 1 }, "b"), fragment(1, "{}")],
      ["a{n", "b{}"],
    ],
  ])("has each call once when fragments %s", async (_, pieces, expected) => {
    const { calls } = await (await scripted(wire.Provider, wire.begin + pieces.join("") + wire.end)).chat();
    expect(calls.map((one) => one.name + one.arguments)).toEqual(expected);
    expect(new Set(calls.map(({ id }) => id).filter(Boolean)).size).toBe(expected.length);
  });

  const begun = calling(wire, "f", "{}");
  const erring = (error: object) => answer(200, begun + wire.error(error) + wire.end);
  it.each<[string, Script, string, string | undefined]>([
    ["its connection is cut", cutAfter(begun), "network", "networkError"],
    ["it ends early", answer(200, begun), "network", "networkError"],
    ["it ends inside an event", answer(200, begun + wire.end.slice(0, 30)), "network", "networkError"],
    ["it is empty", answer(200, ""), "network", "networkError"],
    ["it is refused", answer(200, begun + wire.endRefused), "refused", undefined],
    ["a call has no name", answer(200, calling(wire, "", "{}") + wire.end), "invalid-response", undefined],
    ["it reports an overload", erring({ type: "overloaded_error" }), "server-error", "serverError"],
    ["it reports a rate limit", erring({ type: "rate_limit_error" }), "rate-limited", "rateLimited"],
    ["it reports a status", erring({ code: 402 }), "no-credit", undefined],
    ["it reports a bad request", erring({ type: "invalid_request_error" }), "bad-request", undefined],
    [
      "it reports an error in words",
      answer(200, `${begun}event: error\ndata: overloaded\n\n`),
      "server-error",
      "serverError",
    ],
    ["it is an error as JSON", answer(200, { error: { code: "429" } }), "rate-limited", "rateLimited"],
  ])("gives no call when %s", async (_, script, kind, failure) => {
    const error = await callErrorOf((await scripted(wire.Provider, script)).chat());
    expect([error.code, error.failure, error.usage]).toEqual([`model.${kind}`, failure, {}]);
  });

  it("gives no call at the token limit, but its usage", async () => {
    const error = await callErrorOf((await scripted(wire.Provider, begun + wire.endAtLimit)).chat());
    expect(error).toMatchObject({ code: "model.truncated", failure: undefined, usage: { outputTokens: 7 } });
  });

  it("has a character whole that arrives in two chunks", async () => {
    const bytes = Buffer.from(saying(wire, "東京🌧"));
    const at = bytes.indexOf("🌧") + 2;
    let sendRest: () => void;
    const { chat, texts } = await scripted(wire.Provider, (response) => {
      response.write(bytes.subarray(0, at));
      sendRest = () => response.end(bytes.subarray(at));
    });
    const reply = chat();
    await expect.poll(() => texts.length, { timeout: 60_000 }).toBeGreaterThan(0);
    sendRest();
    expect([(await reply).text, texts.join("")]).toEqual(["東京🌧", "東京🌧"]);
  });
});

describe("a scripted chat completion", () => {
  const replying = (script: Script | string) => scripted(OpenAiCompatibleProvider, script);

  it("streams its visible text only, and reports the cache", async () => {
    const usage = {
      prompt_tokens: 9,
      completion_tokens: 4,
      prompt_tokens_details: { cached_tokens: 3, cache_write_tokens: 5 },
      cost: 0.5,
    };
    const { chat, texts } = await replying(
      delta({ reasoning: "Hm", reasoning_content: "Hm" }) +
        delta({ content: "Yes" }, "stop") +
        data({ choices: [], usage }) +
        DONE,
    );
    expect((await chat()).usage).toEqual({
      inputTokens: 9,
      outputTokens: 4,
      cacheReadTokens: 3,
      cacheWriteTokens: 5,
      costUsd: 0.5,
    });
    expect(texts.join("")).toBe("Yes");
  });

  it("may be plain JSON", async () => {
    const call = { function: { name: "f", arguments: "" } };
    const body = {
      choices: [{ message: { content: "Yes", tool_calls: [call, call] } }],
      usage: { prompt_tokens: 2, cost: null },
    };
    const { chat, texts } = await replying(`\n ${JSON.stringify(body)}`);
    const { calls, usage } = await chat();
    expect(calls).toMatchObject([{ name: "f", arguments: "{}" }, { name: "f" }]);
    expect([usage, texts.join("")]).toStrictEqual([{ inputTokens: 2 }, "Yes"]);
  });

  it.each([
    [delta({ refusal: "No" }, "stop") + DONE, "model.refused"],
    [delta({}, "error") + DONE, "model.server-error"],
    [delta({}, "abort") + DONE, "model.server-error"],
    [delta({}, "insufficient_system_resource") + DONE, "model.server-error"],
    [delta({}, "MAX_TOKENS") + DONE, "model.truncated"],
    [delta({}, "model_length") + DONE, "model.truncated"],
    [delta({}, "SAFETY") + DONE, "model.refused"],
    [JSON.stringify({ choices: [{ error: { code: "429" } }] }), "model.rate-limited"],
    [DONE, "model.invalid-response"],
  ])("fails as %j", async (stream, code) => {
    expect((await callErrorOf((await replying(stream)).chat())).code).toBe(code);
  });
});

describe("a scripted Anthropic message", () => {
  const replying = (script: Script | string) => scripted(AnthropicProvider, script);
  const opened = begin({
    input_tokens: 2,
    cache_read_input_tokens: 30,
    cache_creation_input_tokens: 400,
    output_tokens: 1,
  });
  const input = { inputTokens: 432, cacheReadTokens: 30, cacheWriteTokens: 400 };

  it("streams its visible text only, skips what it does not know, and has cumulative usage", async () => {
    const { chat, texts } = await replying(
      [
        opened,
        event("ping"),
        open(0, { type: "thinking", thinking: "" }),
        more(0, { type: "thinking_delta", thinking: "Hm" }),
        open(1, { type: "server_tool_use", name: "web_search" }),
        more(1, { type: "input_json_delta", partial_json: "{}" }),
        event("something_new"),
        open(2, { type: "text", text: "Y" }),
        more(2, { type: "text_delta", text: "es" }),
        event("message_delta", { delta: {}, usage: { output_tokens: 5 } }),
        stop("end_turn", { output_tokens: 8, input_tokens: null }),
      ].join(""),
    );
    expect(await chat()).toMatchObject({ text: "Yes", calls: [], usage: { ...input, outputTokens: 8 } });
    expect(texts.join("")).toBe("Yes");
  });

  it("that is cut has an unknown output, not the token that it began with", async () => {
    expect((await callErrorOf((await replying(opened)).chat())).usage).toStrictEqual(input);
  });

  it("may be plain JSON", async () => {
    const content = [
      { type: "text", text: "Yes" },
      { type: "tool_use", id: "c", name: "f", input: { n: 1 } },
    ];
    const { chat } = await replying(
      answer(200, { type: "message", content, stop_reason: "tool_use", usage: { output_tokens: 3 } }),
    );
    expect(await chat()).toStrictEqual({
      text: "Yes",
      calls: [{ id: "c", name: "f", arguments: '{"n":1}' }],
      usage: { outputTokens: 3 },
    });
  });

  it.each([
    ["model_context_window_exceeded", "model.truncated", /larger context/],
    ["pause_turn", "model.truncated", /paused turn/],
    ["schema_enforcement_failed", "model.server-error", /schema/],
  ])("fails when it stops for %s", async (reason, code, words) => {
    const error = await callErrorOf((await replying(opened + stop(reason))).chat());
    expect(error).toMatchObject({ code, message: expect.stringMatching(words) });
  });
});
