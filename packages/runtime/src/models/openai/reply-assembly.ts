import type { Json } from "@agboss/core";
import type { AssistantMessage, Usage } from "../chat-model.js";
import { reportedFailure } from "./classify.js";
import type { Failure } from "./failure.js";
import { ToolCallAssembly } from "./tool-calls.js";
import { usageOf } from "./usage.js";
import { type Fields, fieldsOf, listOf, textOf } from "./wire.js";

/** Builds one message from the chunks of a stream, or from a whole completion. */
export class ReplyAssembly {
  usage: Usage = {};
  /** An error that the server reported. */
  failure: Failure | undefined;
  finishReason = "";

  #hasChoice = false;
  #text = "";
  #refusal = "";
  #extra: Fields | undefined;
  readonly #reasoningDetails: Json[] = [];
  readonly #calls = new ToolCallAssembly();

  add(chunk: Fields): void {
    const usage = fieldsOf(chunk.usage);
    // Usage is cumulative where it comes more than once.
    if (usage) this.usage = { ...this.usage, ...usageOf(usage) };

    const choice = fieldsOf(listOf(chunk.choices)[0]);
    const error = chunk.error ?? choice?.error ?? (chunk.object === "error" ? chunk : undefined);
    if (error) this.failure ??= reportedFailure(error);
    if (choice === undefined) return;

    this.#hasChoice = true;
    this.finishReason = textOf(choice.finish_reason) || this.finishReason;
    const delta = fieldsOf(choice.delta);
    const part = delta ?? fieldsOf(choice.message) ?? {};
    this.#text += contentOf(part.content);
    this.#refusal += textOf(part.refusal);
    for (const detail of listOf(part.reasoning_details)) this.#reasoningDetails.push(detail);
    const extra = fieldsOf(part.extra_content);
    if (extra) this.#extra = { ...this.#extra, ...extra };
    for (const call of listOf(part.tool_calls).map(fieldsOf)) {
      if (call === undefined) continue;
      if (delta) this.#calls.add(call);
      else this.#calls.addWhole(call);
    }
  }

  /** For a reply that arrived in full. */
  result(): AssistantMessage | Failure {
    if (this.failure) return this.failure;
    if (!this.#hasChoice) {
      return { kind: "invalid-response", what: "the reply holds no message", retryable: false };
    }
    if (this.#refusal !== "") {
      return { kind: "refused", what: "the model refused", quote: this.#refusal, retryable: false };
    }
    switch (this.finishReason) {
      case "content_filter":
        return { kind: "refused", what: "a content filter withheld the reply", retryable: false };
      case "length":
        return { kind: "truncated", what: "the reply reached the token limit", retryable: false };
      case "error":
        return { kind: "server-error", what: "the reply ended in an error", retryable: true };
    }

    const calls = this.#calls.calls();
    if (calls.some(({ name }) => name === "")) {
      return { kind: "invalid-response", what: "a tool call has no name", retryable: false };
    }
    const opaque = {
      ...(this.#reasoningDetails.length > 0 && { reasoning_details: this.#reasoningDetails }),
      ...(this.#extra && { extra_content: this.#extra }),
    };
    return { role: "assistant", text: this.#text, calls, ...(Object.keys(opaque).length > 0 && { opaque }) };
  }
}

/** Content is text, or on some servers a list of typed parts. */
function contentOf(content: Json | undefined): string {
  if (typeof content === "string") return content;
  return listOf(content)
    .map(fieldsOf)
    .map((part) => (part?.type === "text" ? textOf(part.text) : ""))
    .join("");
}
