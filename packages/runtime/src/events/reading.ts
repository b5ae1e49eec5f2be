import { type JournalEntry, known } from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import type { EmbeddedEngine } from "../engine/embedded-engine.js";
import type { Run } from "../engine/run.js";
import type { RunState } from "../engine/run-state.js";
import { memoryOf } from "../memory/thread.js";
import { load } from "../runs/load.js";
import type { Runner } from "../runs/runner.js";
import { onAbort } from "../runs/signals.js";
import type { ExecutionRecord } from "../store/records.js";
import type { EventReader } from "./event-reader.js";
import type { RunEvent } from "./run-event.js";

/** How often a run that is paused, or in another process, is looked at. */
export const POLL_MS = 200;
const { setTimeout, clearTimeout } = globalThis;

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

/** Reads a run that workers drive, from the store, until the call that waits for it has ended. */
export async function* readStored(
  runner: Runner,
  reader: EventReader,
  ending: Promise<unknown>,
  departure: AbortSignal,
): AsyncGenerator<RunEvent> {
  const { app, executionId } = reader.projector.state.run;
  const call = { hasEnded: false, wake: (): void => undefined };
  void ending.then(() => {
    call.hasEnded = true;
    call.wake();
  });
  while (!departure.aborted) {
    const { hasEnded } = call;
    const entries = await Promise.resolve()
      .then(() => app.store.checkpoints.read(executionId, reader.length))
      .catch((error: unknown) => {
        // The store may have closed with the app, which the call's own error says.
        if (runner.isStopping) return [];
        throw error;
      });
    for (const entry of entries) yield* reader.take(entry as JournalEntry);
    if (hasEnded) return;
    await waitFor((wake) => {
      call.wake = wake;
      const timer = setTimeout(wake, call.hasEnded ? 0 : POLL_MS);
      return () => clearTimeout(timer);
    }, departure);
  }
}

/** Loads a run for a reader. Earlier turns say which values to mask. */
export async function stateToRead(app: Assembly, record: ExecutionRecord): Promise<RunState> {
  const state = await load(app, record);
  if (app.privacy) state.run.memory = await memoryOf(app, record, record.earlierTurns, state.run.journal[0]);
  return state;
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
