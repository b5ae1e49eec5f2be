import type { JournalEntry } from "./entry.js";

/** What the retries of a run mean for its replay. */
export interface Retries {
  /** The entries that replay passes over. */
  readonly passed: ReadonlySet<number>;
  /** The entries of the outcomes that stand ready for when their effects are asked for, by key. */
  readonly kept: ReadonlyMap<string, number>;
  /** The time of the latest retry, from which open deadlines run anew. */
  readonly at: number;
}

export function retriesOf(journal: readonly JournalEntry[]): Retries {
  const retries = journal.filter((entry) => entry.type === "retried");
  const voided = new Set(retries.flatMap(({ voids }) => voids));
  const passed = new Set([...voided, ...retries.flatMap(({ defers }) => defers)]);
  const kept = new Map<string, number>();
  journal.forEach((entry, index) => {
    if (!("key" in entry)) return;
    const original = entry.type === "kept" ? entry.entry : index;
    if (voided.has(original)) passed.add(index);
    else if (passed.has(index)) kept.set(entry.key, original);
  });
  return { passed, kept, at: retries.at(-1)?.at ?? 0 };
}

/** What a retry has to void: the failure that ended the run, what made it certain, and what it brought about. */
export function voidsFor(journal: readonly JournalEntry[], failure: number): number[] {
  const voids = new Set([failure]);
  for (const index of voids) {
    const entry = journal[index];
    if (entry?.type === "failed") for (const cause of entry.causes ?? []) voids.add(cause);
  }
  journal.forEach((entry, index) => {
    const isAftermath =
      entry.type === "failed" || (entry.type === "succeeded" && entry.key.endsWith("!wait"));
    if (index > failure && isAftermath) voids.add(index);
  });
  return [...voids].sort((a, b) => a - b);
}
