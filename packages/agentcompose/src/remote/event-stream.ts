import { setTimeout as sleep } from "node:timers/promises";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { eventIn, MAX_REPLY_DEPTH, resultIn } from "../client/replies.js";
import { JsonError, parseJson, tooLarge } from "../http/json-body.js";
import { isRecord } from "../support/json.js";
import { AgentError, ErrorCodes, isAgentError } from "../wire/errors.js";
import { isLastEvent } from "../wire/states.js";
import type { TaskEvent } from "../wire/types.js";
import { networkError, Unreachable } from "./exchange.js";

export interface Subscription {
  readonly url: URL;
  readonly maxBytes: number;
  readonly maxReconnects: number;
  readonly signal: AbortSignal;
  /** Opens the stream after that event. */
  readonly open: (lastEventId: string | undefined) => Promise<AsyncIterable<Uint8Array>>;
}

const FIRST_DELAY_MS = 100;
const LONGEST_DELAY_MS = 5000;

/** A task's events, across as many connections as it takes. The socket is read only as fast as they are. */
export async function* remoteEvents(subscription: Subscription): AsyncGenerator<TaskEvent> {
  const { url, maxReconnects, signal, open } = subscription;
  let lastEventId: string | undefined;
  for (let failures = 0; ; failures++) {
    try {
      for await (const frame of framesOf(await open(lastEventId), subscription)) {
        // A server that only repeats the status and hangs up is not making progress.
        if (frame === "heartbeat" || (frame.id ?? lastEventId) !== lastEventId) failures = 0;
        if (frame === "heartbeat") continue;
        lastEventId = frame.id ?? lastEventId;
        const event = eventOf(frame);
        if (!event) continue;
        yield event;
        if (isLastEvent(event)) return;
      }
      throw new Unreachable(url, "the event stream ended before the task did");
    } catch (error) {
      if (error instanceof JsonError) {
        throw new AgentError(ErrorCodes.InternalError, `An event cannot be read. ${error.message}`);
      }
      const mayPass =
        error instanceof Unreachable || (isAgentError(error) && error.code === ErrorCodes.RateLimited);
      if (!mayPass || failures >= maxReconnects) throw error;
    }
    // Clients that lost a server together should not all return together.
    const delay = Math.min(FIRST_DELAY_MS * 2 ** failures, LONGEST_DELAY_MS) * (0.75 + Math.random() / 2);
    await sleep(delay, undefined, { signal }).catch(() => signal.throwIfAborted());
  }
}

async function* framesOf(
  body: AsyncIterable<Uint8Array>,
  { url, maxBytes, signal }: Subscription,
): AsyncGenerator<EventSourceMessage | "heartbeat"> {
  const frames: (EventSourceMessage | "heartbeat")[] = [];
  const parser = createParser({
    maxBufferSize: maxBytes,
    onEvent(frame) {
      if (frame.data.length > maxBytes) throw tooLarge(maxBytes);
      frames.push(frame);
    },
    onComment: () => frames.push("heartbeat"),
    onError({ type }) {
      if (type === "max-buffer-size-exceeded") throw tooLarge(maxBytes);
    },
  });
  const decoder = new TextDecoder();
  try {
    for await (const chunk of body) {
      parser.feed(decoder.decode(chunk, { stream: true }));
      yield* frames.splice(0);
    }
  } catch (error) {
    throw error instanceof JsonError ? error : networkError(url, error, signal);
  }
}

function eventOf({ data }: EventSourceMessage): TaskEvent | undefined {
  if (data === "") return undefined;
  const message = parseJson(Buffer.from(data), MAX_REPLY_DEPTH);
  // Some servers answer the call itself in a frame: a snapshot is passed over, and an error is thrown.
  if (isRecord(message) && "error" in message) resultIn(message);
  return eventIn(message);
}
