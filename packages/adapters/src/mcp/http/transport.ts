import { messageOf } from "@agboss/runtime";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { JSONRPCMessage, RequestId } from "@modelcontextprotocol/sdk/types.js";
import { Agent, fetch } from "undici";
import { settlesWithin } from "../../signals.js";
import { DeliveryError, type ServerTransport } from "../delivery.js";
import type { HttpAddress } from "../settings.js";
import { networkFault, statusFault } from "./faults.js";

const GOODBYE_MS = 1000;
const RESUME_AT_ONCE = {
  initialReconnectionDelay: 50,
  maxReconnectionDelay: 50,
  reconnectionDelayGrowFactor: 1,
  maxRetries: 1,
};

/** A request that waits for its answer. */
interface Exchange {
  readonly settle: (fault?: DeliveryError) => void;
  readonly controller: AbortController;
  /** The id of its latest event, from which the SDK resumes a stream that is cut. */
  lastEvent?: string;
}

/**
 * Streamable HTTP. The SDK's transport leaves a request waiting for ever if its stream is cut and cannot be resumed.
 * Here `send` settles only with the answer, and rejects with what became of the request.
 */
export class HttpTransport implements ServerTransport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  private readonly inner: StreamableHTTPClientTransport;
  // The step decides how long a call may take.
  private readonly agent = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  private readonly exchanges = new Map<RequestId, Exchange>();
  private readonly notifying = new Set<Promise<void>>();
  private closing: Promise<void> | undefined;

  constructor({ url, headers }: HttpAddress) {
    this.inner = new StreamableHTTPClientTransport(url, {
      requestInit: { headers },
      fetch: (target, init = {}) => this.fetch(target, init),
      reconnectionOptions: RESUME_AT_ONCE,
    });
    this.inner.onmessage = (message) => {
      this.onmessage?.(message);
      if (!("method" in message) && message.id !== undefined) this.exchanges.get(message.id)?.settle();
    };
  }

  start(): Promise<void> {
    return this.inner.start();
  }

  setProtocolVersion(version: string): void {
    this.inner.setProtocolVersion(version);
  }

  send(message: JSONRPCMessage): Promise<void> {
    if (!("method" in message && "id" in message)) return this.notify(message);
    const { id } = message;
    return new Promise((resolve, reject) => {
      const exchange: Exchange = {
        controller: new AbortController(),
        settle: (fault) => {
          this.exchanges.delete(id);
          if (fault) reject(fault);
          else resolve();
        },
      };
      this.exchanges.set(id, exchange);
      this.inner
        .send(message, { onresumptiontoken: (event) => (exchange.lastEvent = event) })
        .catch((error: unknown) => exchange.settle(asFault(error)));
    });
  }

  close(): Promise<void> {
    return (this.closing ??= this.stop());
  }

  private async notify(message: JSONRPCMessage): Promise<void> {
    const sent = this.inner.send(message);
    this.notifying.add(sent);
    const isCancel = "method" in message && message.method === "notifications/cancelled";
    const cancelled = isCancel ? this.exchanges.get(message.params?.requestId as RequestId) : undefined;
    cancelled?.settle();
    try {
      await sent;
    } finally {
      this.notifying.delete(sent);
      // A server does not answer a cancelled request, and may keep its stream open.
      cancelled?.controller.abort();
    }
  }

  private async stop(): Promise<void> {
    const goodbye = Promise.allSettled(this.notifying).then(() => this.inner.terminateSession());
    await settlesWithin(goodbye, GOODBYE_MS);
    this.onclose?.();
    await this.inner.close();
    await this.agent.destroy();
  }

  private async fetch(url: string | URL, init: RequestInit): Promise<Response> {
    const exchange = this.exchangeOf(init);
    const isResuming = init.method === "GET";
    // Nothing reads what a server says unasked, and the stream for that would keep the process alive.
    if (isResuming && !exchange) return new Response(null, { status: 405 });
    try {
      const options = { ...init, signal: exchange?.controller.signal, dispatcher: this.agent };
      const response = (await fetch(url, options as Parameters<typeof fetch>[1])) as unknown as Response;
      if (response.status >= 400) throw await statusFault(response, this.inner.sessionId !== undefined);
      return exchange && response.ok ? watched(response, exchange) : response;
    } catch (error) {
      const fault = error instanceof DeliveryError ? error : networkFault(error);
      if (isResuming) {
        exchange?.settle(new DeliveryError("unknown", `its stream was cut, and then ${fault.message}`));
      }
      throw fault;
    }
  }

  private exchangeOf({ body, headers }: RequestInit): Exchange | undefined {
    if (typeof body === "string") {
      const message = JSON.parse(body) as JSONRPCMessage;
      return "method" in message && "id" in message ? this.exchanges.get(message.id) : undefined;
    }
    const event = new Headers(headers).get("last-event-id");
    return [...this.exchanges.values()].find(({ lastEvent }) => lastEvent === event);
  }
}

/** Fails the exchange if its response ends with no answer, and with no event to resume from. */
function watched(response: Response, exchange: Exchange): Response {
  const before = exchange.lastEvent;
  const ended = (): void => {
    // The SDK reads what has arrived within this turn of the event loop.
    setImmediate(() => {
      if (exchange.lastEvent === before) {
        exchange.settle(new DeliveryError("unknown", "the connection was lost."));
      }
    });
  };
  if (!response.body) {
    ended();
    return response;
  }
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  response.body.pipeTo(writable).then(ended, ended);
  return new Response(readable, { status: response.status, headers: [...response.headers] });
}

function asFault(error: unknown): DeliveryError {
  if (error instanceof DeliveryError) return error;
  // A parser's message quotes the response at length.
  const isUnparsed = error instanceof Error && /^(Syntax|\$?Zod)Error$/.test(error.name);
  return new DeliveryError("unknown", isUnparsed ? "its response is not an MCP message." : messageOf(error));
}
