import { AgbossError, checkOptionKeys, invalid, type RunEvent } from "@agboss/runtime";
import { isForCallers, problemOf, type ServiceOptions, shownEvent } from "../../serving/index.js";
import type { UIChunk } from "./chunks.js";
import { MessageWriter } from "./message-writer.js";

export type UIStreamOptions = Pick<ServiceOptions, "onError" | "exposeErrors">;

/**
 * The events of `app.stream` or `app.watch` as the AI SDK's UI message stream, up to where the run pauses or ends.
 * Cancelling the stream ends the reading, and not the run.
 */
export function toUIMessageStream(
  events: AsyncIterable<RunEvent>,
  options: UIStreamOptions = {},
): ReadableStream<UIChunk> {
  checkOptionKeys("toUIMessageStream", options, ["onError", "exposeErrors"]);
  if (typeof (events as Partial<typeof events> | undefined)?.[Symbol.asyncIterator] !== "function") {
    throw invalid("The events of toUIMessageStream", "what `app.stream` or `app.watch` gives");
  }
  const { onError = console.error, exposeErrors = false } = options;
  const source = events[Symbol.asyncIterator]();
  async function* shown(): AsyncGenerator<RunEvent> {
    for await (const event of { [Symbol.asyncIterator]: () => source }) {
      if (event.type === "run-failed" && !isForCallers(event.error.code)) {
        onError(new AgbossError(event.error.code, event.error.message));
      }
      yield shownEvent(event, exposeErrors);
    }
  }
  const chunks = chunksOf(shown(), (error) => problemOf(error, onError).message);
  let isCancelled = false;
  return new ReadableStream(
    {
      async pull(controller) {
        const next = await chunks.next();
        if (isCancelled) return;
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
      async cancel() {
        isCancelled = true;
        await source.return?.();
      },
    },
    { highWaterMark: 0 },
  );
}

/**
 * A run is one message, but for a new one after each answered question, since the user's answer stands between them.
 * A message's id is the same whenever it is read, so a replay replaces it.
 */
export async function* chunksOf(
  events: AsyncIterable<RunEvent>,
  describe: (error: unknown) => string,
): AsyncGenerator<UIChunk> {
  let writer: MessageWriter | undefined;
  try {
    for await (const event of events) {
      const messageId = messageIdAt(event);
      if (!writer || messageId !== undefined) {
        if (writer) yield* writer.end();
        writer = new MessageWriter(messageId);
        yield* writer.begin(event);
      }
      yield* writer.take(event);
      if (event.type === "result" || event.type === "run-failed") return;
    }
    if (writer) yield* writer.end();
  } catch (error) {
    yield* (writer ?? new MessageWriter(undefined)).fail(describe(error));
  }
}

function messageIdAt(event: RunEvent): string | undefined {
  if (event.type === "run-started") return event.executionId;
  const isAnswer = event.type === "pause-closed" && event.outcome === "answered";
  return isAnswer ? `${event.executionId}:${event.ask}` : undefined;
}
