import type { Json } from "@agboss/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ReplyAssembly as MessageAssembly } from "../anthropic/reply-assembly.js";
import { ReplyAssembly as CompletionAssembly } from "../openai/reply-assembly.js";
import type { Assembly, Said } from "./protocol.js";
import { ReplyReader } from "./reply-reader.js";

/** A piece of the text, or of the arguments of one of three calls. */
type Piece = readonly [call: number | null, text: string];

interface Wire {
  readonly name: string;
  readonly assembly: () => Assembly<Said>;
  /** The last two are the one that finishes the reply, and the protocol's end. */
  readonly events: (pieces: readonly Piece[]) => Json[];
}

const CALLS = [0, 1, 2];
const delta = (fields: Json): Json => ({ choices: [{ delta: fields, finish_reason: null }] });

const WIRES: readonly Wire[] = [
  {
    name: "Chat Completions",
    assembly: () => new CompletionAssembly("compatible"),
    events: (pieces) => [
      delta({ reasoning: "hm", reasoning_details: [{ text: "é" }] }),
      ...CALLS.map((index) => delta({ tool_calls: [{ index, id: `c${index}`, function: { name: "f" } }] })),
      ...pieces.map(([index, text]) =>
        delta(
          index === null ? { content: text } : { tool_calls: [{ index, function: { arguments: text } }] },
        ),
      ),
      { choices: [{ delta: {}, finish_reason: "stop" }], usage: { prompt_tokens: 9, completion_tokens: 4 } },
      "[DONE]",
    ],
  },
  {
    name: "Messages",
    assembly: () => new MessageAssembly(),
    events: (pieces): Json[] => [
      { type: "message_start", message: { usage: { input_tokens: 9, output_tokens: 1 } } },
      { type: "content_block_start", index: 4, content_block: { type: "thinking", thinking: "é" } },
      { type: "content_block_start", index: 3, content_block: { type: "text", text: "" } },
      ...CALLS.map((index) => ({
        type: "content_block_start",
        index,
        content_block: { type: "tool_use", id: `c${index}`, name: "f", input: {} },
      })),
      ...pieces.map(([index, text]): Json => ({
        type: "content_block_delta",
        index: index ?? 3,
        delta:
          index === null ? { type: "text_delta", text } : { type: "input_json_delta", partial_json: text },
      })),
      { type: "message_delta", delta: { stop_reason: "tool_use" }, usage: { output_tokens: 4 } },
      { type: "message_stop" },
    ],
  },
];

function bytesOf(events: readonly Json[], newline = "\n"): Buffer {
  const lines = events.map((one) => `data: ${one === "[DONE]" ? one : JSON.stringify(one)}`);
  return Buffer.from(["\uFEFF: PROCESSING", ...lines].join(newline + newline));
}

function read(wire: Wire, bytes: Uint8Array, sizes: readonly number[] = [bytes.length]) {
  const reader = new ReplyReader(wire.assembly());
  let streamed = "";
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    reader.feed(bytes.subarray(at, (at += sizes[turn % sizes.length] ?? 1)));
    streamed += reader.takeText().join("");
  }
  return { result: reader.end(), streamed: streamed + reader.takeText().join(""), usage: reader.usage };
}

/** The value, with its `at`th node replaced. */
function damaged(value: Json, at: number, replacement: Json): Json {
  let count = 0;
  JSON.stringify(value, (_key, one: Json) => (count++, one));
  let left = at % count;
  return JSON.parse(JSON.stringify(value, (_key, one: Json) => (left-- === 0 ? replacement : one))) as Json;
}

const pieces = fc.array(fc.tuple(fc.constantFrom(null, ...CALLS), fc.string({ unit: "grapheme" })));
const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
const SEEDED = { seed: 20_261, numRuns: 300 };
const SAMPLE: readonly Piece[] = [
  [null, "東京🌧"],
  [1, "{}"],
];

describe.each(WIRES)("a scripted stream of $name", (wire) => {
  it("reads the same however its pieces interleave and its bytes are split", () => {
    const property = fc.property(
      pieces,
      fc.constantFrom("\n", "\r\n", "\r"),
      sizes,
      (given, newline, split) => {
        const joined = (call: number | null) =>
          given.flatMap(([of, text]) => (of === call ? [text] : [])).join("");
        const calls = CALLS.map((call) => ({
          id: `c${call}`,
          name: "f",
          arguments: joined(call).trim() === "" ? "{}" : joined(call),
        }));
        expect(read(wire, bytesOf(wire.events(given), newline), split)).toStrictEqual({
          result: { text: joined(null), calls, opaque: expect.any(Object) },
          streamed: joined(null),
          usage: { inputTokens: 9, outputTokens: 4 },
        });
      },
    );
    fc.assert(property, SEEDED);
  });

  it("is a cut one if it ends at any byte before its finish", () => {
    const bytes = bytesOf(wire.events(SAMPLE).slice(0, -1));
    for (let end = 3; end < bytes.length; end++) {
      expect(read(wire, bytes.subarray(0, end)).result).toMatchObject({ kind: "network", retryable: true });
    }
  });

  const expectSound = ({ result, streamed, usage }: ReturnType<typeof read>): void => {
    expect(Object.values(usage).filter((figure) => !(Number.isFinite(figure) && figure >= 0))).toEqual([]);
    if ("kind" in result) return;
    expect(streamed).toBe(result.text);
    expect(new Set(result.calls.map(({ id }) => id)).size).toBe(result.calls.length);
    expect(result.calls.filter((call) => !call.id || !call.name || !call.arguments)).toEqual([]);
  };

  it("gives a sound reply or a failure, whatever its fields hold", () => {
    const property = fc.property(
      fc.nat(),
      fc.nat(),
      fc.jsonValue({ maxDepth: 2 }),
      (which, at, replacement) => {
        const events = wire.events(SAMPLE);
        const hit = which % events.length;
        const changed = events.map((one, index) =>
          index === hit ? damaged(one, at, replacement as Json) : one,
        );
        expectSound(read(wire, bytesOf(changed)));
      },
    );
    fc.assert(property, { ...SEEDED, numRuns: 2000 });
  });

  it("gives a sound reply or a failure, whatever happens to its bytes", () => {
    const whole = bytesOf(wire.events(SAMPLE));
    const property = fc.property(
      fc.nat(whole.length),
      fc.nat(200),
      fc.uint8Array(),
      sizes,
      (at, lost, noise, split) => {
        expectSound(
          read(wire, Buffer.concat([whole.subarray(0, at), noise, whole.subarray(at + lost)]), split),
        );
      },
    );
    fc.assert(property, { ...SEEDED, numRuns: 1000 });
  });
});
