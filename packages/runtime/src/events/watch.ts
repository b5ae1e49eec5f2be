import type { JournalEntry } from "@agboss/core";
import { checkCall, checkId, invalid, type WatchOptions } from "../app/call-options.js";
import type { EmbeddedEngine } from "../engine/embedded-engine.js";
import type { Summary } from "../engine/release.js";
import type { RunState } from "../engine/run-state.js";
import { ApplicationStoppingError } from "../errors/app-errors.js";
import { UnknownThreadError } from "../errors/pause-errors.js";
import { checkOwner, unknownRun } from "../runs/load.js";
import { resultOf } from "../runs/outcome.js";
import type { Runner } from "../runs/runner.js";
import type { ExecutionRecord } from "../store/records.js";
import { parseCursor } from "./cursor.js";
import { EventReader } from "./event-reader.js";
import { departable, POLL_MS, readLive, stateToRead, waitFor } from "./reading.js";
import type { RunEvent, RunEventBody } from "./run-event.js";
import { failureOf } from "./stream.js";

const { setTimeout, clearTimeout } = globalThis;

/** Reads one run of a thread to its end: from this process while that drives it, and otherwise from the store. */
export function watch(
  runner: Runner,
  threadId: string,
  options: WatchOptions,
): AsyncIterableIterator<RunEvent> {
  const signal: unknown = (options as WatchOptions | null)?.signal;
  return departable(signal instanceof AbortSignal ? signal : undefined, async function* (departure, nameRun) {
    const { app } = runner;
    const [reader, executionId] = await runner.admit(() => open(runner, threadId, options), "whileDraining");
    nameRun(reader.projector.state.run);
    yield* reader.begin();
    let concludedAt: number | undefined;
    let driver: EmbeddedEngine | undefined;
    while (!departure.aborted) {
      const engine = runner.live.get(executionId);
      driver = engine ?? driver;
      if (engine && !engine.isLeaving && !reader.projector.state.interpreter.end) {
        yield* readLive(reader, engine, departure);
        continue;
      }
      if (runner.isStopping) {
        // The store may be closed, but a run that came to rest while the app drained has told all.
        if (driver && !(await driver.stopped) && reader.length <= driver.writer.stored) {
          yield* readLive(reader, driver, departure);
          const { state } = reader.projector;
          if (concludedAt !== reader.length) yield* reader.conclude(endingOf(state));
          if (state.interpreter.end) return;
        }
        throw new ApplicationStoppingError("The app closed. Watch again from the last cursor.");
      }
      // In this order, what each says holds for all that is read after it.
      const [inboxes, record, entries] = await runner.admit(
        async () =>
          [
            concludedAt === reader.length ? undefined : await app.store.pauses.findInboxes([executionId]),
            await app.store.executions.find(executionId),
            await app.store.checkpoints.read(executionId, reader.length),
          ] as const,
        "whileDraining",
      );
      if (!record) throw unknownRun(executionId);
      const { projector } = reader;
      let isOver = record.status !== "running" && record.status !== "paused";
      for (const entry of entries as JournalEntry[]) {
        // A retry that this reader does not know of comes after the run's end. A new watch reads on.
        if (entry.type === "retried" && projector.state.interpreter.end) {
          isOver = true;
          break;
        }
        yield* reader.take(entry);
      }
      if (isOver) {
        const hasFinished = projector.state.interpreter.end?.status === "finished";
        yield* reader.conclude(
          hasFinished
            ? { type: "result", result: resultOf(projector.state) }
            : { type: "run-failed", error: errorOf(reader, record) },
        );
        return;
      }
      if (record.status === "paused" && projector.isPaused && inboxes?.length === 0) {
        concludedAt = reader.length;
        yield* reader.conclude({ type: "result", result: resultOf(projector.state) });
      }
      await waitFor((wake) => {
        const timer = setTimeout(wake, engine ? 1 : POLL_MS);
        const stop = runner.whenDriven(executionId, wake);
        return () => {
          clearTimeout(timer);
          stop();
        };
      }, departure);
    }
  });
}

function endingOf(state: RunState): RunEventBody {
  try {
    return { type: "result", result: resultOf(state) };
  } catch (error) {
    return failureOf(error);
  }
}

/** A run may also have been ended past its journal. */
function errorOf(
  { projector: { state } }: EventReader,
  { summary }: ExecutionRecord,
): { code: string; message: string } {
  const { end } = state.interpreter;
  const entry = end?.status === "failed" ? state.run.journal[end.entry] : undefined;
  const { code = "", message = "" } =
    (entry && "error" in entry ? entry.error : (summary as Summary).error) ?? {};
  return { code, message };
}

async function open(runner: Runner, threadId: string, options: WatchOptions): Promise<[EventReader, string]> {
  const { app } = runner;
  const { executions } = app.store;
  checkId("The thread of watch", threadId);
  const key = { tenantId: checkCall("watch", options, ["after", "signal"]), threadId };
  const { after, owner } = options;
  const cursor = after === undefined || after === "now" ? undefined : parseCursor(after);
  if (cursor) checkId("The run in `after`", cursor.executionId);
  // A run that was started here a moment ago may not be in the store yet.
  await Promise.allSettled(runner.beginning);
  const thread = await executions.findThread(key);
  if (!thread) throw new UnknownThreadError(threadId);
  checkOwner(thread, owner);

  const id = cursor?.executionId ?? thread.activeExecutionId;
  const [record] =
    id === undefined ? await executions.list({ ...key, limit: 1 }) : [await executions.find(id)];
  if (record?.tenantId !== key.tenantId || record.threadId !== threadId) {
    throw unknownRun(id ?? `of ${threadId}`);
  }
  checkOwner(record, owner);
  const state = await stateToRead(app, record);
  const { executionId, journal } = state.run;
  if (cursor && cursor.entry >= journal.length) throw invalid("`after` of watch", "a cursor of this run");
  return [new EventReader(state, after === "now" ? after : cursor), executionId];
}
