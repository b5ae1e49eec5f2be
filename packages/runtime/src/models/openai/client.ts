import { setTimeout as sleep } from "node:timers/promises";
import { Agent } from "undici";
import type { ChatReply, ChatRequest, Usage } from "../chat-model.js";
import type { Endpoint } from "../endpoint.js";
import { ModelCallError } from "../model-errors.js";
import { attempt, type Transport } from "./attempt.js";
import { callError } from "./call-error.js";
import { requestBody } from "./request-body.js";
import { DEFAULT_TIMING, retryDelayMs, type Timing } from "./retries.js";
import { addUsage } from "./usage.js";

/** A stream spends some 300 bytes on each token, so this is room for about 200,000. */
const MAX_RESPONSE_BYTES = 64 * 1024 * 1024;

export interface ClientOptions {
  readonly timing?: Partial<Timing>;
  readonly maxResponseBytes?: number;
}

/** Calls one Chat Completions endpoint, with retries. */
export class OpenAiClient {
  readonly #timing: Timing;
  readonly #transport: Transport;
  /** The calls in flight, with the model of each. */
  readonly #calls = new Map<AbortController, string>();

  constructor(endpoint: Endpoint, options: ClientOptions = {}) {
    this.#timing = { ...DEFAULT_TIMING, ...options.timing };
    this.#transport = {
      endpoint,
      // Each attempt has its own watchdog.
      dispatcher: new Agent({ headersTimeout: 0, bodyTimeout: 0 }),
      timeoutMs: this.#timing.timeoutMs,
      maxResponseBytes: options.maxResponseBytes ?? MAX_RESPONSE_BYTES,
    };
  }

  async chat(request: ChatRequest, signal: AbortSignal): Promise<ChatReply> {
    signal.throwIfAborted();
    const body = JSON.stringify(requestBody(request, { ...this.#transport.endpoint, provider: "default" }));
    const call = new AbortController();
    const abort = (): void => call.abort(signal.reason);
    signal.addEventListener("abort", abort);
    this.#calls.set(call, request.model);
    try {
      return await this.#retrying(request.model, body, call.signal);
    } finally {
      signal.removeEventListener("abort", abort);
      this.#calls.delete(call);
    }
  }

  async close(): Promise<void> {
    const { endpoint, dispatcher } = this.#transport;
    for (const [call, model] of this.#calls) {
      const message = `The call to "${model}" at ${endpoint.host} was in flight when the client closed. Await every run before closing the app.`;
      call.abort(new ModelCallError("model.closed", message, { usage: {} }));
    }
    await dispatcher.destroy();
  }

  async #retrying(model: string, body: string, signal: AbortSignal): Promise<ChatReply> {
    let usage: Usage | undefined;
    let contacted = false;
    for (let attempts = 1; ; attempts++) {
      signal.throwIfAborted();
      const outcome = await attempt(this.#transport, body, signal);
      if ("message" in outcome) {
        return { message: outcome.message, model, usage: addUsage(usage, outcome.usage) };
      }
      signal.throwIfAborted();

      if (outcome.usage) usage = addUsage(usage, outcome.usage);
      contacted ||= outcome.unsent !== true;
      const delay = retryDelayMs(outcome, attempts, this.#timing, Math.random());
      if (delay === undefined) {
        throw callError(this.#transport.endpoint, model, outcome, { attempts, usage, contacted });
      }
      // Sleep wraps an abort's reason in an error of its own.
      await sleep(delay, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }
}
