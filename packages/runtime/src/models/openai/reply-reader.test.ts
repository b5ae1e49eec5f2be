import fc from "fast-check";
import { expect, it } from "vitest";
import { ReplyReader } from "./reply-reader.js";

const delta = (fields: object, finish: string | null = null) => ({
  choices: [{ delta: fields, finish_reason: finish }],
});
const signature = { google: { thought_signature: "sig" } };

function stream(words: string[], newline: string): Buffer {
  const chunks = [
    delta({ reasoning: "hmm", reasoning_details: [{ text: "é" }] }),
    delta({ reasoning_details: [{ signature: "s" }] }),
    ...words.map((content) => delta({ content })),
    delta({ tool_calls: [{ index: 0, id: "c", function: { name: "f", arguments: '{"city":"東' } }] }),
    delta({ tool_calls: [{ index: 0, function: { arguments: '京🌧"}' } }] }),
    delta({ tool_calls: [{ extra_content: signature }] }, "stop"),
    {
      choices: [],
      usage: {
        prompt_tokens: 9,
        completion_tokens: 4,
        prompt_tokens_details: { cached_tokens: 3 },
        cost: 0.5,
      },
    },
  ];
  const lines = [
    "\uFEFF: PROCESSING",
    ...chunks.map((chunk) => `data: ${JSON.stringify(chunk)}`),
    "data: [DONE]",
  ];
  return Buffer.from(lines.join(newline + newline));
}

it("reads the same scripted reply wherever its bytes are split", () => {
  const words = fc.array(fc.string({ unit: "grapheme" }));
  const newline = fc.constantFrom("\n", "\r\n", "\r");
  const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
  const property = fc.property(words, newline, sizes, (words, newline, sizes) => {
    const bytes = stream(words, newline);
    const reader = new ReplyReader();
    for (let at = 0, turn = 0; at < bytes.length; turn++) {
      reader.feed(bytes.subarray(at, (at += sizes[turn % sizes.length] ?? 1)));
    }
    expect(reader.end()).toStrictEqual({
      role: "assistant",
      text: words.join(""),
      calls: [{ id: "c", name: "f", arguments: '{"city":"東京🌧"}', opaque: { extra_content: signature } }],
      opaque: { reasoning_details: [{ text: "é" }, { signature: "s" }] },
    });
    expect(reader.usage).toStrictEqual({ inputTokens: 9, outputTokens: 4, cacheReadTokens: 3, costUsd: 0.5 });
  });
  fc.assert(property, { seed: 20_261, numRuns: 300 });
});

it("takes a stream that ends at any byte before its finish for a cut one", () => {
  const bytes = stream(["hi"], "\n");
  for (let end = 3; end < bytes.indexOf('"stop"'); end++) {
    const reader = new ReplyReader();
    reader.feed(bytes.subarray(0, end));
    expect(reader.end()).toMatchObject({ kind: "network", retryable: true });
  }
});
