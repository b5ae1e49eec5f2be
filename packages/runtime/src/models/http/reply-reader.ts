import { createParser, type EventSourceMessage } from "eventsource-parser";
import type { Usage } from "../chat-model.js";
import { reportedFailure } from "./classify.js";
import { type Failure, invalidResponse } from "./failure.js";
import type { Assembly, Said } from "./protocol.js";
import { parseJson, unwrapped } from "./wire.js";

const CUT: Failure = { kind: "network", what: "the reply was cut short", retryable: true };
const EVENT_STREAM = /^(:|data|event|id|retry)/;

/** Reads a successful response. Its bytes tell SSE from JSON, since servers mislabel both. */
export class ReplyReader<Reply> {
  readonly #reply: Assembly<Reply>;
  readonly #decoder = new TextDecoder();
  readonly #parser = createParser({ onEvent: (event) => this.#read(event) });
  #format: "unknown" | "json" | "events" = "unknown";
  /** The text before the first event: all of it, if this is no event stream. */
  #head = "";
  readonly #unreadText: string[] = [];
  #hasEvent = false;
  #sawDone = false;
  #ended = false;
  #malformed: Failure | undefined;

  constructor(assembly: Assembly<Reply>) {
    this.#reply = assembly;
  }

  get usage(): Usage {
    return this.#reply.usage;
  }

  /** Nothing that follows can change whether there is a reply. */
  get settled(): boolean {
    return (
      this.#sawDone ||
      this.#reply.stopped ||
      this.#malformed !== undefined ||
      this.#reply.failure !== undefined
    );
  }

  /** Enough has arrived that losing the connection loses nothing. */
  get whole(): boolean {
    return this.settled || (this.#reply.finished && this.usage.outputTokens !== undefined);
  }

  feed(bytes: Uint8Array): void {
    const text = this.#decoder.decode(bytes, { stream: true });
    if (!this.#hasEvent) this.#head += text;
    if (this.#format === "unknown" && text.trim() !== "") {
      this.#format = /^\s*[{[]/.test(text) ? "json" : "events";
    }
    if (this.#format !== "json") this.#parser.feed(text);
  }

  /** The visible text that has come since this was last called, a piece for each event. */
  takeText(): string[] {
    return this.#unreadText.splice(0);
  }

  end(): Reply | Failure {
    this.#ended = true;
    if (this.#format === "json") {
      const body = unwrapped(parseJson(this.#head));
      if (body === undefined) return invalidResponse("the reply is not valid JSON", this.#head);
      this.#unreadText.push(this.#reply.add(body));
      return this.#reply.result();
    }
    // The last event may lack its blank line.
    this.#parser.feed("\n\n");
    if (!this.#hasEvent && this.#format === "events" && !EVENT_STREAM.test(this.#head.trimStart())) {
      return invalidResponse("the reply is neither an event stream nor JSON", this.#head);
    }
    if (this.#malformed) return this.#malformed;
    if (this.#reply.finished || this.#reply.stopped) return this.#reply.result();
    if (!this.settled) return CUT;
    // Some servers give no reason for the end, but a proxy also adds `[DONE]` to a stream that broke. No tool runs on that.
    const result = this.#reply.result();
    return (result as Partial<Said>).calls?.length ? CUT : result;
  }

  #read({ event, data }: EventSourceMessage): void {
    this.#hasEvent = true;
    if (this.#sawDone || this.#reply.stopped || this.#malformed || event === "ping" || data.trim() === "") {
      return;
    }
    if (data.trim() === "[DONE]") {
      this.#sawDone = true;
      return;
    }
    const chunk = unwrapped(parseJson(data));
    if (event === "error") this.#reply.failure ??= reportedFailure(chunk?.error ?? chunk ?? data);
    if (chunk) this.#unreadText.push(this.#reply.add(chunk));
    // Half an event at the very end is a cut, not a fault of the protocol.
    else if (!this.#ended && !this.settled) {
      this.#malformed = invalidResponse("an event is not a JSON object", data);
    }
  }
}
