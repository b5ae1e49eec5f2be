import { EmbeddedEngine } from "../engine/embedded-engine.js";
import { JournalWriter } from "../engine/journal-writer.js";
import type { RunState } from "../engine/run-state.js";
import { memoryOf } from "../memory/thread.js";
import type { ExecutionRecord, Lease } from "../store/records.js";
import { journalOf, replayed } from "./load.js";
import type { Runner } from "./runner.js";

/** A stored run that today's code has replayed, with its `executionContext` set. */
export interface Loaded {
  readonly record: ExecutionRecord;
  readonly state: RunState;
}

/** Takes the lease of a run that no process holds, and readies its engine. */
export async function takeOver(runner: Runner, loaded: Loaded): Promise<EmbeddedEngine | undefined> {
  const { executionId } = loaded.record;
  if (runner.live.has(executionId) || runner.isStopping) return undefined;
  const lease = runner.newLease(executionId);
  const was = await runner.app.store.checkpoints.acquire(lease);
  return was && engineFor(runner, loaded, lease, was);
}

/** Another process may have moved the run on since it was loaded, so its journal is read again under the lease. */
export async function engineFor(
  { app }: Runner,
  { record, state: earlier }: Loaded,
  lease: Lease,
  was: "paused" | "running" | { readonly retried: RunState },
): Promise<EmbeddedEngine> {
  const { executionId } = record;
  try {
    const [journal, [inbox], memory] = await Promise.all([
      journalOf(app, executionId),
      app.store.pauses.findInboxes([executionId]),
      memoryOf(app, record, record.earlierTurns, earlier.run.journal[0]),
    ]);
    const isCurrent = (state: RunState, unstored: number): RunState | false =>
      state.run.journal.length === journal.length + unstored && state;
    const state =
      (typeof was === "object" ? isCurrent(was.retried, 1) : isCurrent(earlier, 0)) ||
      replayed(app, record, journal);
    state.run.executionContext = earlier.run.executionContext;
    state.run.memory = memory;
    const engine = new EmbeddedEngine(
      state,
      new JournalWriter(state, lease, journal.length, was === "running"),
    );
    if (inbox) engine.deliver(inbox, 0, was === "paused");
    return engine;
  } catch (error) {
    const from = earlier.run.journal.length;
    await Promise.allSettled([
      app.store.checkpoints.commit({ lease, from, entries: [], release: { status: "running" } }),
    ]);
    throw error;
  }
}
