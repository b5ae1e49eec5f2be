import { known } from "@agboss/core";
import type { EmbeddedEngine } from "../engine/embedded-engine.js";
import type { Run } from "../engine/run.js";
import { onAbort } from "../runs/signals.js";
import type { EventReader } from "./event-reader.js";
import type { RunEvent } from "./run-event.js";

/** Reads a run that this process drives, until it lets go. Only stored entries are read, so no event is taken back. */
export async function* readLive(
  reader: EventReader,
  engine: EmbeddedEngine,
  departure: AbortSignal,
): AsyncGenerator<RunEvent> {
  const { journal, feed } = engine.state.run;
  feed.isRead = true;
  const live = { isOver: false };
  void engine.stopped.then(() => {
    live.isOver = true;
    feed.notify();
  });
  while (!departure.aborted) {
    const { version } = feed;
    while (reader.length < engine.writer.stored) {
      yield* reader.take(known(journal[reader.length], "a stored entry"), feed);
    }
    yield* reader.follow(feed);
    if (feed.version !== version) continue;
    if (live.isOver) return;
    await waitFor((wake) => feed.listen(wake), departure);
  }
}

/** A reader is known to others only while it waits, so one that is simply dropped leaves nothing behind. */
export async function waitFor(
  listen: (wake: () => void) => () => void,
  departure: AbortSignal,
): Promise<void> {
  if (departure.aborted) return;
  let stops: (() => void)[] = [];
  await new Promise<void>((wake) => (stops = [listen(wake), onAbort(departure, wake)]));
  for (const stop of stops) stop();
}

/**
 * A generator's own `return` queues behind the `next` that is waiting. This one ends that wait, as the signal does.
 * Every event leaves through here, masked by the policies of the run that `read` has named.
 */
export function departable(
  signal: AbortSignal | undefined,
  read: (departure: AbortSignal, nameRun: (run: Run) => void) => AsyncGenerator<RunEvent>,
): AsyncIterableIterator<RunEvent> {
  const departure = new AbortController();
  let run: Run | undefined;
  const events = read(departure.signal, (named) => (run = named));
  const leave = (): Promise<IteratorResult<RunEvent>> => {
    departure.abort();
    return events.return(undefined);
  };
  return {
    async next() {
      if (signal?.aborted) return leave();
      const stopListening = signal && onAbort(signal, () => departure.abort());
      try {
        const next = await events.next();
        if (next.done || !run?.app.privacy) return next;
        return { done: false, value: await run.app.privacy.showEvent(run, next.value) };
      } finally {
        stopListening?.();
      }
    },
    return: leave,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
