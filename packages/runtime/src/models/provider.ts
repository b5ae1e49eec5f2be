import type { Awaitable } from "../authoring/handlers.js";
import type { Duration } from "../units/units.js";
import type { ChatRequest, ToolCall, Usage, AssistantMessage } from "./chat-model.js";

/** Where a provider's requests go, from its decorator's options and the environment. */
export interface ModelConnection {
  /** The provider's name, for messages. */
  readonly provider: string;
  /** Absent unless the options give one; a base class may have its own. */
  readonly baseUrl: string | undefined;
  readonly apiKey: string | undefined;
  /** What to tell the user to set, when the key or the URL is at fault. */
  readonly settings: { readonly apiKey: string; readonly baseUrl: string };
}

/** One attempt. agboss does the retrying, the limiting and the pricing. */
export interface ProviderCall extends ModelConnection {
  readonly signal: AbortSignal;
  /** The longest that the attempt may be silent. */
  readonly timeout: Duration;
  /** Passes the reply's text on as it comes. It counts as a sign of life, even if empty. */
  readonly onText: (text: string) => void;
}

export interface ProviderReply {
  readonly text?: string;
  readonly calls?: readonly ToolCall[];
  /** It comes back unchanged on this message, in later requests of the conversation. */
  readonly opaque?: AssistantMessage["opaque"];
  readonly usage?: Usage;
}

/** A closed question for a decision model. */
export type DecisionQuestion =
  /** `criteria` describes each option, by its name. */
  | {
      readonly type: "choice";
      readonly instructions: string;
      readonly criteria: Readonly<Record<string, string>>;
    }
  /** `criteria` describes the levels, lowest first. */
  | { readonly type: "score"; readonly instructions: string; readonly criteria: readonly string[] }
  /** Yes or no. */
  | {
      readonly type: "noul";
      readonly instructions: string;
      readonly criteria?: { readonly true: string; readonly false: string };
    };

export type DecisionAnswer =
  | {
      readonly type: "choice";
      readonly choice: string;
      readonly probabilities?: Readonly<Record<string, number>>;
      readonly confidence?: number;
    }
  /** `score` is a level's index, or a place between two. */
  | {
      readonly type: "score";
      readonly score: number;
      readonly probabilities?: Readonly<Record<string, number>>;
      readonly confidence?: number;
    }
  /** `noul` is the probability of yes. */
  | { readonly type: "noul"; readonly noul: number };

export interface DecisionRequest {
  readonly model: string;
  /** What the questions are about. */
  readonly state: string;
  /** From 1 to 200, by id. */
  readonly questions: Readonly<Record<string, DecisionQuestion>>;
}

export interface DecisionReply {
  readonly answers: Readonly<Record<string, DecisionAnswer>>;
  readonly usage?: Usage;
}

/** What a model takes. A part that is left out goes unchecked. */
export interface ModelCapabilities {
  readonly model: string;
  readonly toolCalling?: boolean;
  readonly temperature?: boolean;
  readonly reasoning?: boolean;
  readonly promptCaching?: boolean;
  readonly attachments?: boolean;
}

/** A `@ModelProvider` has `chat`, `routeTo` or both. To have a failure retried, it throws a `ModelCallError` with a `failure`. */
export interface ModelProviderHandler {
  readonly chat?: (request: ChatRequest, call: ProviderCall) => Awaitable<ProviderReply>;
  readonly routeTo?: (request: DecisionRequest, call: ProviderCall) => Awaitable<DecisionReply>;
  /** Asked once for each model, before its first call. `undefined` means that there is no such model. */
  readonly capabilities?: (
    model: string,
    connection: ModelConnection,
  ) => Awaitable<ModelCapabilities | undefined>;
  /** Releases its connections, when the app closes. */
  readonly close?: () => Awaitable<void>;
}
