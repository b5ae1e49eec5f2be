import type { JournalEntry, StartedEntry, SucceededEntry } from "@agboss/core";
import type { Compacted } from "../app/result.js";
import type { Run } from "../engine/run.js";
import type { Handover, TurnMemory, TurnSummary } from "./records.js";
import type { Needs } from "./settings.js";
import { callsIn } from "./tool-calls.js";

// What a run has added to memory is read from its journal, which is the only record of it until the run finishes.

/** The kinds of stage. */
export const COMPACTION = "compaction";
export const STRATEGY = "memory";

function needsOf({ app, journal }: Run): Needs {
  return app.memory.needsOf((journal[0] as StartedEntry).workflow);
}

function isOfStage(entry: JournalEntry, kind: string): entry is JournalEntry & SucceededEntry {
  return entry.type === "succeeded" && entry.key.includes(`+${kind}.`);
}

export function summariesWritten(run: Run): TurnSummary[] {
  const summaries: TurnSummary[] = [];
  // Each compaction succeeds once, before the first node, so the search ends early.
  let left = needsOf(run).compactions.size;
  for (const entry of run.journal) {
    if (left === 0) break;
    if (!isOfStage(entry, COMPACTION)) continue;
    summaries.push(...((entry.value ?? []) as TurnSummary[]));
    left--;
  }
  return summaries;
}

/** The `compacted` of a run's result. */
export function compactedBy(run: Run): { compacted: Compacted[] } | undefined {
  const compacted = summariesWritten(run).map(({ compaction, from, through }) => ({
    compaction,
    fromTurn: from,
    toTurn: through,
  }));
  return compacted.length > 0 ? { compacted } : undefined;
}

/** The `memory` of a finished run's turn. */
export function memoryLeftBy(run: Run): { memory: TurnMemory } | undefined {
  if (!needsOf(run).writes) return undefined;
  const calls = callsIn(run.journal);
  // A fork's summaries and handovers are about the turns of another thread.
  if ((run.journal[0] as StartedEntry).forkedFrom) {
    return calls.length > 0 ? { memory: { calls } } : undefined;
  }
  const summaries = summariesWritten(run);
  const handovers = new Map<string, Handover>();
  for (const entry of run.journal) {
    const { handover } = (isOfStage(entry, STRATEGY) ? entry.value : {}) as { handover?: Handover };
    if (handover) handovers.set(handover.strategy, handover);
  }
  if (summaries.length + calls.length + handovers.size === 0) return undefined;
  return {
    memory: {
      ...(summaries.length > 0 && { summaries }),
      ...(calls.length > 0 && { calls }),
      ...(handovers.size > 0 && { handovers: [...handovers.values()] }),
    },
  };
}
