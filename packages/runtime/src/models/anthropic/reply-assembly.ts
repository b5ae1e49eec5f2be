import type { Json } from "@agboss/core";
import type { ToolCall, Usage } from "../chat-model.js";
import { reportedFailure } from "../http/classify.js";
import { type Failure, invalidResponse, TRUNCATED } from "../http/failure.js";
import type { Assembly, Said } from "../http/protocol.js";
import { completed } from "../http/tool-calls.js";
import { type Fields, fieldsOf, isFigure, listOf, textOf, usageFrom } from "../http/wire.js";

/** A block of a reply that thought, as `opaque` keeps it. A `tool_use` marks the place of the next call. */
export type KeptBlock =
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "thinking"; readonly thinking: string; readonly signature: string }
  | { readonly type: "redacted_thinking"; readonly data: string }
  | { readonly type: "tool_use" };

interface Block {
  readonly index: Json | undefined;
  readonly start: Fields;
  /** What the deltas have added: text, thinking or a call's arguments. */
  added: string;
  signature: string;
}

/** For each type of delta, the type of block that it continues and the field that holds its piece. */
const DELTAS: ReadonlyMap<string, readonly [block: string, field: string]> = new Map([
  ["text_delta", ["text", "text"]],
  ["thinking_delta", ["thinking", "thinking"]],
  ["signature_delta", ["thinking", "signature"]],
  ["input_json_delta", ["tool_use", "partial_json"]],
]);

/** Builds one message from the events of a stream, or from a whole message. */
export class ReplyAssembly implements Assembly<Said> {
  failure: Failure | undefined;
  stopped = false;

  #hasMessage = false;
  #stopReason = "";
  #explanation = "";
  readonly #figures = new Map<string, number>();
  readonly #blocks: Block[] = [];

  get finished(): boolean {
    return this.#stopReason !== "";
  }

  get usage(): Usage {
    const [fresh, read, written] = [
      "input_tokens",
      "cache_read_input_tokens",
      "cache_creation_input_tokens",
    ].map((name) => this.#figures.get(name));
    return usageFrom({
      inputTokens: fresh === undefined ? undefined : fresh + (read ?? 0) + (written ?? 0),
      // Before the end, it is a token or two, whatever the model goes on to write.
      outputTokens: this.finished || this.stopped ? this.#figures.get("output_tokens") : undefined,
      cacheReadTokens: read,
      cacheWriteTokens: written,
      costUsd: this.#figures.get("cost"),
    });
  }

  add(event: Fields): string {
    if (event.error) this.failure ??= reportedFailure(event.error);
    switch (event.type) {
      case "message":
        return this.#begin(event);
      case "message_start":
        return this.#begin(fieldsOf(event.message) ?? {});
      case "content_block_start":
        return this.#open(event.index, fieldsOf(event.content_block) ?? {});
      case "content_block_delta":
        return this.#continue(event.index, fieldsOf(event.delta) ?? {});
      case "message_delta":
        this.#update({ ...fieldsOf(event.delta), usage: event.usage ?? null });
        return "";
      case "message_stop":
        this.stopped = true;
        return "";
      default:
        return "";
    }
  }

  result(): Said | Failure {
    if (this.failure) return this.failure;
    if (!this.#hasMessage) return invalidResponse("the reply holds no message");
    const failure = stopFailure(this.#stopReason, this.#explanation);
    if (failure) return failure;

    const calls = completed(this.#blocks.filter(({ start }) => start.type === "tool_use").map(callOf));
    if (calls.some(({ name }) => name === "")) return invalidResponse("a tool call has no name");
    const kept = this.#blocks.flatMap(keptOf);
    const text = kept.map((block) => (block.type === "text" ? block.text : "")).join("");
    const hasThought = kept.some(({ type }) => type === "thinking" || type === "redacted_thinking");
    return { text, calls, ...(hasThought && { opaque: { anthropic: kept } }) };
  }

  #begin(message: Fields): string {
    this.#hasMessage = true;
    this.#update(message);
    return listOf(message.content)
      .map((block, index) => this.#open(index, fieldsOf(block) ?? {}))
      .join("");
  }

  /** Figures are cumulative, and one that is null has not changed. */
  #update({ stop_reason: reason, stop_details: details, usage }: Fields): void {
    this.#stopReason = textOf(reason) || this.#stopReason;
    this.#explanation = textOf(fieldsOf(details)?.explanation) || this.#explanation;
    for (const [name, figure] of Object.entries(fieldsOf(usage) ?? {})) {
      if (isFigure(figure)) this.#figures.set(name, figure);
    }
  }

  #open(index: Json | undefined, start: Fields): string {
    this.#hasMessage = true;
    this.#blocks.push({ index, start, added: "", signature: "" });
    return start.type === "text" ? textOf(start.text) : "";
  }

  #continue(index: Json | undefined, delta: Fields): string {
    const [type, field] = DELTAS.get(textOf(delta.type)) ?? [];
    if (type === undefined || field === undefined) return "";
    const isAt = (block: Block): boolean => typeof index !== "number" || block.index === index;
    let block = this.#blocks.findLast((one) => isAt(one) && one.start.type === type);
    if (block === undefined) {
      // The arguments of a tool that the provider runs itself.
      if (type === "tool_use" && this.#blocks.some(isAt)) return "";
      block = { index, start: { type }, added: "", signature: "" };
      this.#blocks.push(block);
    }
    const piece = textOf(delta[field]);
    if (field === "signature") block.signature += piece;
    else block.added += piece;
    return type === "text" ? piece : "";
  }
}

function stopFailure(reason: string, explanation: string): Failure | undefined {
  switch (reason) {
    case "max_tokens":
      return TRUNCATED;
    case "model_context_window_exceeded":
      return {
        ...TRUNCATED,
        what: "the reply filled the model's context",
        advice: "Shorten the prompt, or use a model with a larger context.",
      };
    case "pause_turn":
      return {
        ...TRUNCATED,
        what: "the provider paused its turn, as it does for tools that it runs itself",
        advice: "Remove such tools from `requestFields`: agboss does not continue a paused turn.",
      };
    case "refusal":
      return { kind: "refused", what: "the model refused", quote: explanation, retryable: false };
    case "schema_enforcement_failed":
      return {
        kind: "server-error",
        what: "the provider could not hold the reply to its schema",
        retryable: true,
      };
    default:
      return undefined;
  }
}

function callOf({ start, added }: Block): ToolCall {
  const whole = start.input ?? {};
  return {
    id: textOf(start.id),
    name: textOf(start.name),
    arguments: added.trim() !== "" ? added : typeof whole === "string" ? whole : JSON.stringify(whole),
  };
}

function keptOf({ start, added, signature }: Block): KeptBlock[] {
  switch (start.type) {
    case "text":
      return [{ type: "text", text: textOf(start.text) + added }];
    case "thinking":
      return [
        {
          type: "thinking",
          thinking: textOf(start.thinking) + added,
          signature: signature || textOf(start.signature),
        },
      ];
    case "redacted_thinking":
      return [{ type: "redacted_thinking", data: textOf(start.data) }];
    case "tool_use":
      return [{ type: "tool_use" }];
    default:
      return [];
  }
}
