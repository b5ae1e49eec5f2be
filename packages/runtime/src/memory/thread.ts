import type { JournalEntry } from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import type { Awaitable } from "../authoring/handlers.js";
import { wholeText } from "../effects/messages.js";
import { andThen } from "../engine/awaitable.js";
import type { StoredTurn } from "../engine/release.js";
import type { NewExecution, ThreadKey } from "../store/records.js";
import { clipped, MAX_HISTORY_LENGTH } from "./limits.js";
import type { TurnSummary } from "./records.js";
import type { CompactionSettings, Needs, Upkeep } from "./settings.js";
import type { MemoryTurn } from "./strategy.js";

const MAX_PAGE = 256;

/** A finished run, as later runs of its thread read it. */
export class RememberedTurn {
  private rendered: MemoryTurn | undefined;

  constructor(
    readonly number: number,
    readonly stored: StoredTurn,
  ) {}

  /** Made on first use: some turns are read only for the summaries in them. */
  get text(): MemoryTurn {
    const { input, output } = this.stored;
    return (this.rendered ??= Object.freeze({
      input: clipped(wholeText(input)),
      output: clipped(wholeText(output)),
    }));
  }
}

/** The end of a thread as it was when the run began, so that the run's conversations never change under it. */
export interface ThreadMemory {
  /** How many turns it had. */
  readonly length: number;
  /** Oldest first. A store may have forgotten some that were wanted. */
  readonly turns: readonly RememberedTurn[];
}

export const NO_MEMORY: ThreadMemory = { length: 0, turns: [] };

/** Reads as much of the thread as the nodes of the run's workflow can use. A fork has a copy in its `first` entry. */
export function memoryOf(
  app: Assembly,
  run: NewExecution,
  length: number,
  first?: JournalEntry,
): Awaitable<ThreadMemory> {
  const copied = first?.type === "started" && first.forkedFrom?.memory;
  if (copied) {
    const turns = copied.turns.map(({ number, turn }) => new RememberedTurn(number, turn as StoredTurn));
    return { length: copied.length, turns };
  }
  if (length === 0) return NO_MEMORY;
  const needs = app.memory.needsOf(run.workflow);
  const likely = [...needs.compactions.values()].map(
    ({ compaction, window }) => window + compaction.turnsBetween * compaction.keeps,
  );
  const page = Math.max(needs.window, ...likely);
  if (page === 0) return { length, turns: [] };
  return andThen(
    readBack(app, run, length, page, (turns) => meets(needs, turns)),
    (turns) => ({ length, turns }),
  );
}

/** Reads back from the turn `upTo`, in growing pages, until it has enough or the store has no more. */
export function readBack(
  app: Assembly,
  thread: ThreadKey,
  upTo: number,
  page: number,
  isEnough: (turns: readonly RememberedTurn[]) => boolean,
  later: readonly RememberedTurn[] = [],
): Awaitable<RememberedTurn[]> {
  const limit = Math.min(page, upTo, Math.max(MAX_PAGE, later.length));
  return andThen(app.store.executions.listTurns(thread, { upTo, limit }), (found) => {
    const turns = [
      ...found.map(({ number, turn }) => new RememberedTurn(number, turn as StoredTurn)),
      ...later,
    ];
    const next = (found[0]?.number ?? 1) - 1;
    if (next === 0 || found.length < limit || isEnough(turns)) return turns;
    return readBack(app, thread, next, page * 2, isEnough, turns);
  });
}

function meets({ window, compactions }: Needs, turns: readonly RememberedTurn[]): boolean {
  const oldest = turns[0]?.number ?? 1;
  const hasWindow =
    turns.length >= window ||
    turns.reduce((sum, { text }) => sum + text.input.length + text.output.length, 0) >= MAX_HISTORY_LENGTH;
  // A summary is stored in a later turn than any that it covers, which says how far back to look for one.
  const hasSummaries = ({ compaction, window: smallestWindow }: Upkeep): boolean => {
    if (smallestWindow === Infinity) return true;
    const kept = summariesIn(turns, compaction);
    const [first, last] = [kept[0], kept.at(-1)];
    if (!first || !last || oldest > last.through + 1) return false;
    return kept.length === compaction.keeps || first.from === 1 || oldest <= first.from;
  };
  return hasWindow && [...compactions.values()].every(hasSummaries);
}

/**
 * The summaries in force, oldest first: the one that reaches furthest, and those that lead up to it. The latest stored
 * need not be among them, since a retried run brings what it wrote before other runs went further.
 */
export function summariesIn(
  turns: readonly RememberedTurn[],
  { name, keeps }: CompactionSettings,
  fresh: readonly TurnSummary[] = [],
): TurnSummary[] {
  const byEnd = new Map<number, TurnSummary>();
  let end = 0;
  for (const summary of [...turns.flatMap(({ stored }) => stored.memory?.summaries ?? []), ...fresh]) {
    if (summary.compaction !== name) continue;
    byEnd.set(summary.through, summary);
    end = Math.max(end, summary.through);
  }
  const kept: TurnSummary[] = [];
  for (let one = byEnd.get(end); one && kept.length < keeps; one = byEnd.get(one.from - 1)) kept.unshift(one);
  return kept;
}
