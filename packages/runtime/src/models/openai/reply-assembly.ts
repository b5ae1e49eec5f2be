import type { Json } from "@agboss/core";
import type { Usage } from "../chat-model.js";
import { reportedFailure } from "../http/classify.js";
import { type Failure, invalidResponse, TRUNCATED } from "../http/failure.js";
import type { Assembly, Said } from "../http/protocol.js";
import type { Dialect } from "./dialect.js";
import { ToolCallAssembly } from "./tool-calls.js";
import { type Fields, fieldsOf, listOf, textOf, usageFrom } from "../http/wire.js";

/** Builds one message from the chunks of a stream, or from a whole completion. */
export class ReplyAssembly implements Assembly<Said> {
  usage: Usage = {};
  /** An error that the server reported. */
  failure: Failure | undefined;
  readonly stopped = false;

  readonly #dialect: Dialect;
  #finishReason = "";
  #hasChoice = false;
  #text = "";
  #refusal = "";
  #extra: Fields | undefined;
  readonly #reasoningDetails: Json[] = [];
  readonly #calls = new ToolCallAssembly();

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  get finished(): boolean {
    return this.#finishReason !== "";
  }

  add(chunk: Fields): string {
    const usage = fieldsOf(chunk.usage);
    // Usage is cumulative where it comes more than once.
    if (usage) this.usage = { ...this.usage, ...usageOf(usage) };

    const choice = fieldsOf(listOf(chunk.choices)[0]);
    const error = chunk.error ?? choice?.error ?? (chunk.object === "error" ? chunk : undefined);
    if (error) this.failure ??= reportedFailure(error);
    if (choice === undefined) return "";

    this.#hasChoice = true;
    this.#finishReason = textOf(choice.finish_reason) || this.#finishReason;
    const delta = fieldsOf(choice.delta);
    const part = delta ?? fieldsOf(choice.message) ?? {};
    const text = contentOf(part.content);
    this.#text += text;
    this.#refusal += textOf(part.refusal);
    for (const detail of listOf(part.reasoning_details)) this.#reasoningDetails.push(detail);
    const extra = fieldsOf(part.extra_content);
    if (extra) this.#extra = { ...this.#extra, ...extra };
    for (const call of listOf(part.tool_calls).map(fieldsOf)) {
      if (call === undefined) continue;
      if (delta) this.#calls.add(call);
      else this.#calls.addWhole(call);
    }
    return text;
  }

  result(): Said | Failure {
    if (this.failure) return this.failure;
    if (!this.#hasChoice) return invalidResponse("the reply holds no message");
    if (this.#refusal !== "") {
      return { kind: "refused", what: "the model refused", quote: this.#refusal, retryable: false };
    }
    const failure = stopFailure(this.#finishReason);
    if (failure) return failure;

    const calls = this.#calls.calls(this.#dialect);
    if (calls.some(({ name }) => name === "")) return invalidResponse("a tool call has no name");
    const kept = {
      ...(this.#reasoningDetails.length > 0 && { reasoning_details: this.#reasoningDetails }),
      ...(this.#extra && { extra_content: this.#extra }),
    };
    return {
      text: this.#text,
      calls,
      ...(Object.keys(kept).length > 0 && { opaque: { [this.#dialect]: kept } }),
    };
  }
}

/** Compatible servers have words of their own for each way of stopping short, and for a good end too. */
function stopFailure(reason: string): Failure | undefined {
  if (/length|max_?(output_)?tokens/i.test(reason)) return TRUNCATED;
  if (/filter|safety|recitation|prohibited|blocklist|sensitive/i.test(reason)) {
    return { kind: "refused", what: "a content filter withheld the reply", retryable: false };
  }
  if (!/error|abort|cancel|insufficient|malformed|time_?out/i.test(reason)) return undefined;
  return { kind: "server-error", what: "the reply ended in an error", quote: reason, retryable: true };
}

function usageOf(reported: Fields): Usage {
  const details = fieldsOf(reported.prompt_tokens_details);
  return usageFrom({
    inputTokens: reported.prompt_tokens,
    outputTokens: reported.completion_tokens,
    cacheReadTokens: details?.cached_tokens,
    cacheWriteTokens: details?.cache_write_tokens,
    costUsd: reported.cost,
  });
}

/** Content is text, or on some servers a list of typed parts. */
function contentOf(content: Json | undefined): string {
  if (typeof content === "string") return content;
  return listOf(content)
    .map(fieldsOf)
    .map((part) => (part?.type === "text" ? textOf(part.text) : ""))
    .join("");
}
