import { jsonResponse, type SseFrame, sseResponse } from "@agboss/agentcompose";
import type { RunEvent } from "@agboss/runtime";
import type { WorkflowService } from "../../serving/index.js";
import type { RouteContext } from "../protocol.js";
import { lists } from "./requests.js";

const HEARTBEAT_MS = 15_000;
const encoder = new TextEncoder();

type HeaderMap = Readonly<Record<string, string>>;

export function runHeaders(baseUrl: string, executionId: string): HeaderMap {
  const id = encodeURIComponent(executionId);
  return { location: `${baseUrl}/runs/${id}`, "agboss-execution-id": id };
}

/** Answers a request that has set a run going, in the way that it asks for. `after` is where its news begin. */
export async function runResponse(
  service: WorkflowService,
  request: Request,
  { client, baseUrl }: RouteContext,
  executionId: string,
  after?: string,
): Promise<Response> {
  const headers = runHeaders(baseUrl, executionId);
  if (lists(request, "prefer", "respond-async")) {
    const status = await service.status(client, executionId);
    return jsonResponse(status, 202, { ...headers, "preference-applied": "respond-async" });
  }
  if (lists(request, "accept", "text/event-stream")) {
    const events = await service.events(client, executionId, { after, until: "rest" });
    return eventsResponse(service, events, request.signal, headers);
  }
  const status = await service.status(client, executionId);
  if (status.status !== "running") return jsonResponse(status, 200, headers);
  const rested = (signal: AbortSignal): Promise<unknown> =>
    service.rested(client, executionId, signal).catch((error: unknown) => {
      // The status line has gone. A run that is still `running` tells the caller to ask again.
      service.problemOf(error);
      return status;
    });
  return lateJsonResponse(rested, request.signal, headers);
}

/** `first` was taken from the events already. */
export function eventsResponse(
  service: WorkflowService,
  events: AsyncIterableIterator<RunEvent>,
  signal: AbortSignal,
  headers: HeaderMap = {},
  first?: RunEvent,
): Response {
  const frameOf = (event: RunEvent): SseFrame => ({ id: event.cursor, data: JSON.stringify(event) });
  async function* frames(): AsyncGenerator<SseFrame> {
    try {
      if (first) yield frameOf(first);
      for await (const event of events) yield frameOf(event);
    } catch (error) {
      const { code, message } = service.problemOf(error);
      yield { data: JSON.stringify({ type: "stream-failed", error: { code, message } }) };
    }
  }
  return framesResponse(frames(), events, signal, headers);
}

/** Server-sent events that are made from a run's. When the reader leaves, so does the reading of those. */
export function framesResponse(
  frames: AsyncIterable<SseFrame>,
  events: AsyncIterator<RunEvent>,
  signal: AbortSignal,
  headers: HeaderMap,
): Response {
  return sseResponse(
    (ended) => {
      ended.addEventListener("abort", () => void events.return?.().catch(() => undefined));
      return frames;
    },
    { signal, headers },
  );
}

/**
 * The headers go at once, and the JSON when it is known. Servers hold headers back until a body begins, and proxies
 * cut a quiet one, so white space comes first and then now and again.
 */
function lateJsonResponse(
  make: (signal: AbortSignal) => Promise<unknown>,
  signal: AbortSignal,
  headers: HeaderMap,
): Response {
  const ended = new AbortController();
  const end = (): void => ended.abort();
  let isCancelled = false;
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      const pad = (): void => {
        if (!isCancelled) controller.enqueue(encoder.encode("\n"));
      };
      pad();
      const heartbeat = setInterval(pad, HEARTBEAT_MS).unref();
      if (signal.aborted) end();
      signal.addEventListener("abort", end);
      void make(ended.signal).then((value) => {
        clearInterval(heartbeat);
        signal.removeEventListener("abort", end);
        if (isCancelled) return;
        controller.enqueue(encoder.encode(JSON.stringify(value)));
        controller.close();
      });
    },
    cancel() {
      isCancelled = true;
      end();
    },
  });
  return new Response(body, {
    headers: {
      "content-type": "application/json",
      "cache-control": "no-store, no-transform",
      "x-accel-buffering": "no",
      ...headers,
    },
  });
}
