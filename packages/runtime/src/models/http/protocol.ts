import type { AssistantMessage, Usage } from "../chat-model.js";
import type { Endpoint } from "./endpoint.js";
import type { Failure } from "./failure.js";
import type { Fields } from "./wire.js";

/** What a chat model said. */
export type Said = Omit<AssistantMessage, "role">;

/** Builds one reply from the events of a stream, or from a whole body. */
export interface Assembly<Reply> {
  readonly usage: Usage;
  /** An error that the server reported. */
  failure: Failure | undefined;
  /** The server has said why the model stopped. Figures may still follow. */
  readonly finished: boolean;
  /** The protocol's own last event has come. */
  readonly stopped: boolean;
  /** Returns the visible text that it adds. */
  add(event: Fields): string;
  /** For a reply that arrived in full. */
  result(): Reply | Failure;
}

/** What tells one HTTP API for models from another. */
export interface Protocol<Request, Reply> {
  /** To follow "speaks". */
  readonly name: string;
  /** Where requests go, from the path of the base URL, which has no slash at its end. */
  path(base: string): string;
  headers(key: string | undefined): Readonly<Record<string, string>>;
  /** Throws if the request holds something that cannot be sent. */
  prepare(request: Request, endpoint: Endpoint, options: ProviderOptions): Exchange<Reply>;
}

export interface Exchange<Reply> {
  readonly body: object;
  readonly assembly: Assembly<Reply>;
}

/** What a provider's class adds to its protocol. */
export interface ProviderOptions {
  readonly defaultBaseUrl: string | undefined;
  readonly headers: Readonly<Record<string, string>>;
  readonly requestFields: Fields;
}

export function bearer(key: string | undefined): Readonly<Record<string, string>> {
  return key === undefined ? {} : { authorization: `Bearer ${key}` };
}
