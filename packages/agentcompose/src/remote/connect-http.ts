import { type AgentClient, type Channel, clientOver, closedError } from "../client/client.js";
import { asDescriptor, DEFAULT_MAX_REPLY_BYTES, resultIn } from "../client/replies.js";
import { isCredential } from "../http/credentials.js";
import { isLoopback } from "../http/hosts.js";
import { request } from "../rpc/messages.js";
import { isRecord } from "../support/json.js";
import { checkOptions } from "../support/options.js";
import { AgentError, ErrorCodes } from "../wire/errors.js";
import type { AgentDescriptor, TaskEvent } from "../wire/types.js";
import { remoteEvents } from "./event-stream.js";
import { bodyOf, send, Unreachable } from "./exchange.js";
import { DEFAULT_API_KEY_HEADER, DESCRIPTOR_PATH, httpUrl } from "./protocol.js";

export interface ConnectHttpOptions {
  /** Sent as `Authorization: Bearer`, for `bearer` and `oauth2`. */
  readonly token?: string | undefined;
  /** Sent in the header that the descriptor names. */
  readonly apiKey?: string | undefined;
  /** Lets credentials go to another machine without TLS. */
  readonly allowInsecure?: boolean | undefined;
  /** Where calls go. By default it is the descriptor's `endpoint`, which must have the same origin as the URL. */
  readonly endpoint?: string | undefined;
  /** How long a call, or the opening of a stream, may take: 60 seconds by default. */
  readonly timeoutMs?: number | undefined;
  /** How many times in a row a broken event stream is reopened: 10 by default, which takes about half a minute. */
  readonly maxReconnects?: number | undefined;
  /** The most bytes in one reply or event: 64 MiB by default. */
  readonly maxBytes?: number | undefined;
}

const OPTIONS = ["token", "apiKey", "allowInsecure", "endpoint", "timeoutMs", "maxReconnects", "maxBytes"];

/**
 * A client of the agent at a URL: its origin, its endpoint or its descriptor. Nothing is sent before the first call.
 * A broken event stream resumes by itself; a call is never repeated.
 */
export function connectHttp(url: string | URL, options: ConnectHttpOptions = {}): AgentClient {
  checkOptions("connectHttp", options, OPTIONS);
  return clientOver(new HttpChannel(httpUrl("The URL of connectHttp", url), options));
}

interface Target {
  readonly endpoint: URL;
  readonly headers: Readonly<Record<string, string>>;
}

class HttpChannel implements Channel {
  readonly #url: URL;
  readonly #endpoint: URL | undefined;
  readonly #options: ConnectHttpOptions;
  readonly #maxBytes: number;
  readonly #open = new Set<AbortController>();
  #target: Target | undefined;
  #lastId = 0;

  constructor(url: URL, options: ConnectHttpOptions) {
    this.#url = url;
    this.#endpoint = options.endpoint === undefined ? undefined : httpUrl("`endpoint`", options.endpoint);
    this.#options = options;
    this.#maxBytes = options.maxBytes ?? DEFAULT_MAX_REPLY_BYTES;
    checkCredentials(this.#endpoint ?? url, options);
  }

  async call(method: string, params?: object): Promise<unknown> {
    const controller = this.#begin();
    const { signal } = controller;
    try {
      return await this.#inTime(controller, async () => {
        if (method === "agent/describe") return this.#describe(signal);
        return resultIn(await this.#read(await this.#post(method, params, signal), signal));
      });
    } finally {
      this.#end(controller);
    }
  }

  async *events(id: string, given: AbortSignal | undefined): AsyncGenerator<TaskEvent> {
    const reading = this.#begin();
    let attempt: AbortController | undefined;
    const stop = (): void => reading.abort(given?.reason);
    given?.addEventListener("abort", stop);
    reading.signal.addEventListener("abort", () => attempt?.abort(reading.signal.reason));

    // Each attempt has its own controller, so that one that times out does not end the reading.
    const open = (lastEventId: string | undefined): Promise<AsyncIterable<Uint8Array>> => {
      attempt?.abort();
      const { signal } = (attempt = new AbortController());
      return this.#inTime(attempt, () => this.#subscribe(id, lastEventId, signal));
    };
    try {
      const { maxReconnects = 10 } = this.#options;
      yield* remoteEvents({
        url: this.#url,
        maxBytes: this.#maxBytes,
        maxReconnects,
        signal: reading.signal,
        open,
      });
    } finally {
      given?.removeEventListener("abort", stop);
      this.#end(reading);
    }
  }

  close(): Promise<void> {
    for (const controller of this.#open) controller.abort(closedError());
    return Promise.resolve();
  }

  #begin(): AbortController {
    const controller = new AbortController();
    this.#open.add(controller);
    return controller;
  }

  /** Aborting frees the connection of a body that was left unread. */
  #end(controller: AbortController): void {
    this.#open.delete(controller);
    controller.abort();
  }

  async #inTime<Value>(controller: AbortController, action: () => Promise<Value>): Promise<Value> {
    const { timeoutMs = 60_000 } = this.#options;
    const timer = setTimeout(
      () => controller.abort(new Unreachable(this.#url, `no answer in ${timeoutMs} ms`)),
      timeoutMs,
    );
    try {
      return await action();
    } finally {
      clearTimeout(timer);
    }
  }

  #read(response: Response, signal: AbortSignal): Promise<unknown> {
    return bodyOf(new URL(response.url || this.#url), response, this.#maxBytes, signal);
  }

  async #subscribe(
    id: string,
    lastEventId: string | undefined,
    signal: AbortSignal,
  ): Promise<AsyncIterable<Uint8Array>> {
    const headers = {
      accept: "text/event-stream, application/json",
      ...(lastEventId && { "last-event-id": lastEventId }),
    };
    const response = await this.#post("tasks/subscribe", { id }, signal, headers);
    if (response.body && response.headers.get("content-type")?.startsWith("text/event-stream")) {
      return response.body;
    }
    resultIn(await this.#read(response, signal));
    throw new AgentError(
      ErrorCodes.InternalError,
      "The agent answered tasks/subscribe without an event stream.",
    );
  }

  async #post(
    method: string,
    params: object | undefined,
    signal: AbortSignal,
    more?: object,
  ): Promise<Response> {
    const { endpoint, headers } = (this.#target ??= this.#targetOf(await this.#describe(signal)));
    const body = JSON.stringify(request(++this.#lastId, method, params));
    return send(endpoint, { method: "POST", headers: { ...headers, ...more }, body }, signal);
  }

  /** An agent that is mounted under a path may have its descriptor there. Otherwise it is at the origin. */
  async #describe(signal: AbortSignal): Promise<AgentDescriptor> {
    const get = (path: string): Promise<Response> => send(new URL(this.#url.origin + path), {}, signal);
    const given = this.#url.pathname.replace(/\/$/, "");
    const nearest = given.endsWith(DESCRIPTOR_PATH) ? given : given + DESCRIPTOR_PATH;
    let response = await get(nearest);
    if (!response.ok && nearest !== given && nearest !== DESCRIPTOR_PATH) {
      await response.body?.cancel();
      response = await get(DESCRIPTOR_PATH);
    }
    const body = await this.#read(response, signal);
    return asDescriptor(isRecord(body) && "jsonrpc" in body ? resultIn(body) : body);
  }

  #targetOf({ endpoint: declared, auth }: AgentDescriptor): Target {
    const { token, apiKey } = this.#options;
    const headers = {
      "content-type": "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
      ...(apiKey && { [auth?.name ?? DEFAULT_API_KEY_HEADER]: apiKey }),
    };
    if (this.#endpoint) return { endpoint: this.#endpoint, headers };
    // A descriptor must not be able to steer goals and credentials to a place that the user never named.
    if (declared && URL.canParse(declared) && new URL(declared).origin === this.#url.origin) {
      return { endpoint: new URL(declared), headers };
    }
    const message = `The descriptor names no endpoint at ${this.#url.origin}. To call one elsewhere, pass it as \`endpoint\`.`;
    throw new AgentError(ErrorCodes.InternalError, message, { endpoint: declared });
  }
}

function checkCredentials(url: URL, { token, apiKey, allowInsecure }: ConnectHttpOptions): void {
  for (const [name, secret] of Object.entries({ token, apiKey })) {
    if (secret === undefined) continue;
    if (!isCredential(secret)) {
      throw new TypeError(`\`${name}\` must be printable ASCII without spaces, and not empty.`);
    }
    if (url.protocol === "http:" && !isLoopback(url.host) && allowInsecure !== true) {
      throw new TypeError(
        `\`${name}\` would travel to ${url.host} unencrypted. Use https, or set \`allowInsecure\`.`,
      );
    }
  }
}
