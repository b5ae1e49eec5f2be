import { known } from "../manifest/common.js";
import type { CancelledEntry, FailedEntry, JournalEntry, StartedEntry, SucceededEntry } from "./entry.js";
import { retriesOf } from "./retry.js";

/** An entry that the interpreter takes. */
export type OutcomeEntry = JournalEntry & (SucceededEntry | FailedEntry | CancelledEntry);

/** A journal with no trace of a retry or an abort. */
export type Excerpt = readonly [JournalEntry & StartedEntry, ...OutcomeEntry[]];

/**
 * The outcomes that count, in the order in which they do, as a journal of their own: what a retry voided is gone, and
 * what it kept stands where it was asked for. `isWanted` leaves out more, by their places in the journal given.
 */
export function excerptOf(
  journal: readonly JournalEntry[],
  isWanted: (index: number) => boolean = () => true,
): Excerpt {
  const { passed } = retriesOf(journal);
  const first = journal[0] as JournalEntry & StartedEntry;
  const outcomes: OutcomeEntry[] = [];
  const places = new Map<number, number>();
  const forkedAt: number[] = [];
  journal.forEach((written, index) => {
    if (first.forkedAt?.includes(index)) forkedAt.push(outcomes.length + 1);
    if (passed.has(index) || !isWanted(index)) return;
    const source = written.type === "kept" ? written.entry : index;
    const entry = known(journal[source], "an entry");
    if (entry.type !== "succeeded" && entry.type !== "failed" && entry.type !== "cancelled") return;
    const causes = entry.type === "failed" && entry.causes?.flatMap((cause) => places.get(cause) ?? []);
    places.set(source, outcomes.push(causes ? { ...entry, causes } : entry));
  });
  return [first.forkedAt ? { ...first, forkedAt } : first, ...outcomes];
}
