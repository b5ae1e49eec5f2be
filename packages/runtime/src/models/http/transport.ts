import Agent from "undici/lib/dispatcher/agent.js";
import type { Usage } from "../chat-model.js";
import { ModelCallError } from "../model-errors.js";
import type { ProviderCall } from "../provider.js";
import { attempt } from "./attempt.js";
import { calleeOf, callError } from "./call-error.js";
import { endpointOf } from "./endpoint.js";
import type { Protocol, ProviderOptions } from "./protocol.js";
import { ReplyReader } from "./reply-reader.js";
import { type Fields, fieldsOf } from "./wire.js";

/** One provider's connections. */
export class Transport {
  // Whoever calls the provider aborts a silent attempt.
  readonly #dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  /** The attempts in flight, with who each one calls. */
  readonly #attempts = new Map<AbortController, string>();
  readonly #reusable = new Set<string>();
  #closed = false;

  /** Makes one attempt. It rejects with a `ModelCallError`, or with the signal's reason. */
  async send<Request extends { readonly model: string }, Reply extends object>(
    protocol: Protocol<Request, Reply>,
    options: ProviderOptions,
    request: Request,
    call: ProviderCall,
  ): Promise<Reply & { readonly usage: Usage }> {
    const { signal, onText } = call;
    signal.throwIfAborted();
    const endpoint = endpointOf(protocol, options, call, request.model);
    const callee = calleeOf(endpoint, request.model);
    if (this.#closed) throw closedError(callee, undefined);
    const { body, assembly } = protocol.prepare(request, endpoint, options);
    const text = JSON.stringify(withFields(body as Fields, options.requestFields));

    const own = new AbortController();
    const abort = (): void => own.abort(signal.reason);
    signal.addEventListener("abort", abort);
    this.#attempts.set(own, callee);
    try {
      const reader = new ReplyReader(assembly);
      const sending = {
        endpoint,
        dispatcher: this.#dispatcher,
        reusable: this.#reusable,
        body: text,
        signal: own.signal,
        onText,
      };
      const result = await attempt(sending, reader);
      if (!("kind" in result)) return { ...result, usage: reader.usage };
      own.signal.throwIfAborted();
      throw callError(endpoint, request.model, result);
    } finally {
      signal.removeEventListener("abort", abort);
      this.#attempts.delete(own);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const [own, callee] of this.#attempts) own.abort(closedError(callee, {}));
    await this.#dispatcher.destroy();
  }
}

/** The body's own fields win. Where both give an object, the two are joined. */
function withFields(body: Fields, added: Fields): Fields {
  const joined = Object.entries(added).map(([name, value]) => {
    const [own, more] = [fieldsOf(body[name]), fieldsOf(value)];
    return [name, own && more ? { ...more, ...own } : (body[name] ?? value)] as const;
  });
  return { ...body, ...Object.fromEntries(joined) };
}

function closedError(callee: string, usage: Usage | undefined): ModelCallError {
  const message = `The call to ${callee} was in flight when the provider closed. Await every run before closing the app.`;
  return new ModelCallError("model.closed", message, { usage });
}
