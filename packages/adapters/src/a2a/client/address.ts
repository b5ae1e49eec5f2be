import { validateHeaderName, validateHeaderValue } from "node:http";
import type { AgentCard } from "@a2a-js/sdk";
import { isRecord } from "@agboss/core";
import { A2ACallerRejectedError, A2ARemoteError } from "../calls/errors.js";
import type { Settings } from "../calls/settings.js";

export type HeaderMap = Readonly<Record<string, string>>;

/** The SDK bounds each event of a stream, but no other reply. */
const MAX_REPLY_BYTES = 16 * 1024 * 1024;

/** Where an A2A agent is, and the only way that requests reach it. */
export class A2AAddress {
  readonly name: string;
  readonly cardUrl: URL;
  /** Kept from the first call that reads it, until one fails. */
  card: AgentCard | undefined;

  constructor(private readonly settings: Settings) {
    this.name = settings.name;
    const url = (this.cardUrl = settings.url());
    if (!url.pathname.endsWith(".json")) {
      url.pathname = `${url.pathname.replace(/\/$/, "")}/.well-known/agent-card.json`;
    }
  }

  /** What `fetch` says of a bad header quotes it. */
  checked(headers: unknown): HeaderMap {
    const entries = isRecord(headers) && !(Symbol.iterator in headers) ? Object.entries(headers) : undefined;
    if (entries?.every(isHeader)) return Object.fromEntries(entries);
    throw this.settings.invalid(
      "The result of `getHeaders`",
      "an object of headers, each a string of one line",
    );
  }

  /** A card must not steer input and credentials to a place that the user never named, and nor must a redirect. */
  fetchWith(credentials: HeaderMap, signal: AbortSignal): typeof fetch {
    const { name, cardUrl } = this;
    return async (target, init) => {
      const url = new URL(target instanceof Request ? target.url : target);
      if (url.origin !== cardUrl.origin) {
        const fault = `has a card that sends calls to ${url.origin}, while \`url\` is at ${cardUrl.origin}.`;
        throw new A2ARemoteError("a2a.foreign-origin", name, fault);
      }
      const headers = new Headers(init?.headers);
      for (const [header, value] of Object.entries(credentials)) headers.set(header, value);
      let response: Response;
      try {
        response = await fetch(url, { ...init, headers, redirect: "manual", signal: init?.signal ?? signal });
      } catch (error) {
        const { code = "the connection failed" } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
        throw new A2ARemoteError("a2a.unavailable", name, `cannot be reached at ${url.origin}: ${code}.`);
      }
      const error = this.errorFor(response.status, url);
      if (!error) return this.bounded(response);
      await response.body?.cancel();
      throw error;
    };
  }

  /** The SDK reads the reason for any other status from the body. */
  private errorFor(status: number, url: URL): A2ARemoteError | undefined {
    if (status === 401 || status === 403) return new A2ACallerRejectedError(this.name);
    if (status >= 300 && status < 400) {
      return new A2ARemoteError(
        "a2a.foreign-origin",
        this.name,
        "answered with a redirect, which is not followed.",
      );
    }
    const asked = url.href === this.cardUrl.href && status >= 400 ? " when asked for its card" : "";
    if (!asked && status !== 429 && status <= 501) return undefined;
    return new A2ARemoteError("a2a.unavailable", this.name, `answered with HTTP status ${status}${asked}.`);
  }

  private bounded(response: Response): Response {
    const isStream = response.ok && response.headers.get("content-type")?.startsWith("text/event-stream");
    if (!response.body || isStream) return response;
    let size = 0;
    const meter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        size += chunk.length;
        if (size > MAX_REPLY_BYTES) throw new Error(`The reply is larger than ${MAX_REPLY_BYTES} bytes.`);
        controller.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(meter), response);
  }
}

function isHeader(entry: [string, unknown]): entry is [string, string] {
  const [name, value] = entry;
  if (typeof value !== "string") return false;
  try {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    return true;
  } catch {
    return false;
  }
}
