export interface SseFrame {
  readonly id?: string | number | undefined;
  readonly event?: string | undefined;
  readonly data: string;
}

export interface SseOptions {
  /** The time between `: ping` comments on a quiet stream: 15 seconds by default. */
  readonly heartbeatMs?: number | undefined;
  /** Ends the stream. Pass the request's. */
  readonly signal?: AbortSignal | undefined;
  readonly headers?: Readonly<Record<string, string>> | undefined;
}

/**
 * The frames, or a function that makes them. A generator that is waiting cannot be returned from, so one that may wait
 * long should take the signal, which aborts when the stream ends for any reason.
 */
export type SseSource = AsyncIterable<SseFrame> | ((signal: AbortSignal) => AsyncIterable<SseFrame>);

const encoder = new TextEncoder();

/** A response of server-sent events. A frame is taken from the source only when the reader wants one. */
export function sseResponse(source: SseSource, options: SseOptions = {}): Response {
  const { heartbeatMs = 15_000, signal, headers } = options;
  const ended = new AbortController();
  const frames = (typeof source === "function" ? source(ended.signal) : source)[Symbol.asyncIterator]();
  let heartbeat: NodeJS.Timeout | undefined;
  let onAbort: () => void;

  /** Lets go of everything, and says whether the stream was still open. */
  function end(): boolean {
    if (ended.signal.aborted) return false;
    ended.abort();
    clearInterval(heartbeat);
    signal?.removeEventListener("abort", onAbort);
    frames.return?.().catch(() => undefined);
    return true;
  }

  const body = new ReadableStream<Uint8Array>(
    {
      start(controller) {
        onAbort = () => {
          if (end()) controller.close();
        };
        if (signal?.aborted) return onAbort();
        signal?.addEventListener("abort", onAbort);
        heartbeat = setInterval(() => {
          const isQueueEmpty = controller.desiredSize === 0;
          if (isQueueEmpty) controller.enqueue(encoder.encode(": ping\n\n"));
        }, heartbeatMs).unref();
      },
      async pull(controller) {
        try {
          const next = await frames.next();
          if (ended.signal.aborted) return;
          if (next.done) return onAbort();
          controller.enqueue(encoder.encode(format(next.value)));
          heartbeat?.refresh();
        } catch (error) {
          if (end()) controller.error(error);
        }
      },
      cancel: () => void end(),
    },
    { highWaterMark: 0 },
  );
  return new Response(body, {
    headers: {
      "content-type": "text/event-stream",
      "cache-control": "no-cache, no-transform",
      "x-accel-buffering": "no",
      ...headers,
    },
  });
}

function format({ id, event, data }: SseFrame): string {
  const field = (name: string, value: string | number | undefined): string =>
    value === undefined ? "" : `${name}: ${String(value).replace(/[\r\n\0]/g, "")}\n`;
  return `${field("id", id)}${field("event", event)}data: ${data.replace(/\r\n?|\n/g, "\ndata: ")}\n\n`;
}
