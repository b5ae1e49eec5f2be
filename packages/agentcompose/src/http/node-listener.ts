import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { type FetchHandler, textResponse } from "./handler.js";

export interface NodeListenerOptions {
  /** Told of what the handler or a response's body throws. The client learns nothing of it. */
  readonly onError?: ((error: unknown) => void) | undefined;
}

/** How long the unread rest of a request is discarded. Closing at once would cost its sender the response. */
const LINGER_MS = 5000;

/**
 * Adapts a Fetch-style handler to `http.createServer`. Both bodies stream, each no faster than its reader, and
 * `request.signal` aborts when the client goes away before the response has ended.
 */
export function toNodeListener(
  handler: FetchHandler,
  { onError = console.error }: NodeListenerOptions = {},
): (incoming: IncomingMessage, outgoing: ServerResponse) => void {
  async function serve(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const gone = new AbortController();
    outgoing.once("close", () => {
      if (!outgoing.writableFinished) gone.abort();
    });
    outgoing.once("finish", () => {
      discardRest(incoming);
    });

    const request = requestOf(incoming, gone.signal);
    try {
      const response = request ? await handler(request) : textResponse("The request is malformed.", 400);
      await send(response, outgoing, gone.signal);
    } catch (error) {
      // This also keeps `request` alive: once it is collected, its signal no longer follows ours.
      if (request?.signal.aborted) return;
      onError(error);
      if (outgoing.headersSent) outgoing.destroy();
      else await send(textResponse("The server failed.", 500), outgoing, gone.signal);
    }
  }

  return (incoming, outgoing) => {
    serve(incoming, outgoing).catch(() => outgoing.destroy());
  };
}

function requestOf(incoming: IncomingMessage, signal: AbortSignal): Request | undefined {
  const { method = "GET", url = "/", socket } = incoming;
  try {
    const headers = new Headers();
    for (const [name, values = []] of Object.entries(incoming.headersDistinct)) {
      for (const value of values) headers.append(name, value);
    }
    const scheme = "encrypted" in socket ? "https" : "http";
    const { origin } = new URL(`${scheme}://${headers.get("host") ?? "localhost"}`);
    const body = method === "GET" || method === "HEAD" ? null : bodyOf(incoming);
    // Resolving the target against the origin would take `//name/path` for another host.
    const target = url.startsWith("/") ? origin + url : url;
    return new Request(target, { method, headers, body, signal, duplex: "half" });
  } catch {
    return undefined;
  }
}

/** Unlike `Readable.toWeb`, cancelling this leaves the connection open for the response. */
function bodyOf(incoming: IncomingMessage): ReadableStream<Uint8Array> {
  let chunks: AsyncIterator<Uint8Array, undefined> | undefined;
  return new ReadableStream(
    {
      async pull(controller) {
        chunks ??= incoming.iterator({ destroyOnReturn: false }) as AsyncIterator<Uint8Array, undefined>;
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
    },
    { highWaterMark: 0 },
  );
}

function discardRest(incoming: IncomingMessage): void {
  // A listener for `readable`, which a reader that stopped early has left, keeps a stream from flowing.
  incoming.removeAllListeners("readable").on("data", () => undefined);
  incoming.resume();
  if (incoming.complete) return;
  const timer = setTimeout(() => {
    if (!incoming.complete) incoming.socket.destroy();
  }, LINGER_MS);
  timer.unref();
}

async function send(response: Response, outgoing: ServerResponse, gone: AbortSignal): Promise<void> {
  const reader = (response.body as ReadableStream<Uint8Array> | null)?.getReader();
  const cancel = (): void => void reader?.cancel().catch(() => undefined);
  if (gone.aborted) return cancel();

  outgoing.statusCode = response.status;
  for (const [name, value] of response.headers) outgoing.appendHeader(name, value);
  if (!reader || outgoing.req.method === "HEAD") {
    outgoing.end();
    return cancel();
  }

  if (response.headers.get("content-type")?.startsWith("text/event-stream")) outgoing.flushHeaders();
  gone.addEventListener("abort", cancel, { once: true });
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    if (!outgoing.write(read.value)) await once(outgoing, "drain", { signal: gone });
  }
  outgoing.end();
}
