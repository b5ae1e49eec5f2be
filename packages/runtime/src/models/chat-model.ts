import type { Json, ToolSchemas } from "@agboss/core";
import type { ModelPrice } from "../authoring/model-options.js";
import type { Abortable } from "../engine/abortable.js";
import type { PromptCaching } from "./prompt-caching.js";
import type { DecisionReply, DecisionRequest } from "./provider.js";
import type { Reasoning } from "./reasoning.js";

export interface ToolCall {
  /** The provider's id, or one made up where it sent none. It means something only inside one conversation. */
  readonly id: string;
  readonly name: string;
  /** As the model wrote them, which may not be JSON. */
  readonly arguments: string;
  /** Fields that the provider wants back unchanged with this call. */
  readonly opaque?: Readonly<Record<string, Json>>;
}

export interface AssistantMessage {
  readonly role: "assistant";
  readonly text: string;
  readonly calls: readonly ToolCall[];
  /** Fields that the provider wants back unchanged with this message, such as signed reasoning. */
  readonly opaque?: Readonly<Record<string, Json>>;
}

/** A file that goes with a message. It has a `url` or, in base64, a `content`. */
export interface Attachment {
  readonly name: string;
  readonly mediaType: string;
  readonly url?: string;
  readonly content?: string;
}

export type ChatMessage =
  | { readonly role: "system"; readonly text: string }
  | { readonly role: "user"; readonly text: string; readonly attachments?: readonly Attachment[] }
  | AssistantMessage
  | { readonly role: "tool"; readonly callId: string; readonly text: string; readonly isError?: boolean };

export interface ToolDefinition extends ToolSchemas {
  readonly name: string;
  readonly description: string;
}

export interface ChatRequest {
  readonly model: string;
  readonly messages: readonly ChatMessage[];
  readonly tools: readonly ToolDefinition[];
  readonly temperature?: number | undefined;
  readonly maxTokens?: number | undefined;
  readonly reasoning?: Reasoning | undefined;
  readonly promptCaching?: PromptCaching | undefined;
}

/** A figure is absent when the provider did not report it. */
export interface Usage {
  /** Those read from the cache, and those written to it, included. */
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly cacheReadTokens?: number;
  readonly cacheWriteTokens?: number;
  readonly costUsd?: number;
}

export interface ChatReply {
  readonly message: AssistantMessage;
  /** Set if a decision model answered, and then the message is empty. */
  readonly answers?: DecisionReply["answers"] | undefined;
  /** The id that was asked for, after any replacement or fallback. */
  readonly model: string;
  readonly usage: Usage;
}

/** Who is sent an attempt. */
export interface Recipient {
  readonly provider: string;
  readonly model: string;
  /** From the provider's table. */
  readonly price: ModelPrice | undefined;
  /** It is a fallback's model, which the component's `price` is not for. */
  readonly isOtherModel: boolean;
}

/** Hears of each attempt, since each may be billed. */
export interface Meter {
  /**
   * Comes before each attempt. Under a limit on money it gives a promise, which waits until the attempt can be paid
   * for, or rejects. A model that has no `recipient` to name calls no `begin`.
   */
  admit(abortable: Abortable, recipient?: Recipient): Promise<void> | undefined;
  begin(recipient: Recipient): void;
  /** The attempt failed. It was billed unless it has no usage. If it `wasCut`, its tokens are only those so far. */
  lose(usage: Usage | undefined, wasCut: boolean): void;
}

/** Who asks, and until when. */
export interface ChatCall {
  /** The class of the agent, router or arbiter, or `ROUTER_FACTORY`. */
  readonly caller: object;
  /** The same request as closed questions, if a decision model may answer it. */
  readonly decision?: (() => Omit<DecisionRequest, "model">) | undefined;
  readonly meter?: Meter | undefined;
  readonly abortable: Abortable;
  /** Takes the reply's text as it comes. */
  readonly onText?: ((text: string) => void) | undefined;
  /** The text so far is void: another attempt begins. */
  readonly onRetry?: (() => void) | undefined;
}

/** The port through which the runtime reaches a language model. */
export abstract class ChatModel {
  /** Resolves to a whole reply, or rejects with a `ModelCallError`, or with the reason of an abort. */
  abstract chat(request: ChatRequest, call: ChatCall): Promise<ChatReply>;

  /** Releases its connections. */
  abstract close(): Promise<void>;
}
