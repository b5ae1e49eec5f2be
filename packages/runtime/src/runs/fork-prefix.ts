import {
  closest,
  type Excerpt,
  excerptOf,
  type JournalEntry,
  type OutcomeEntry,
  type StartedEntry,
  type SucceededEntry,
} from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import type { Clearance } from "../effects/pauses/decision.js";
import type { RunState } from "../engine/run-state.js";
import { AgbossError } from "../errors/agboss-error.js";
import type { ExecutionRecord } from "../store/records.js";
import { replayed } from "./load.js";

/** What may follow a visit's key in the key of one of its effects. */
const WITHIN = /^[@+!/?]|^:\d/;

/** The place of the step's latest outcome; for a visit that has none of its own, that of its first effect. */
export function placeOf(executionId: string, journal: readonly JournalEntry[], step: string): number {
  const { start } = journal[0] as StartedEntry;
  if (step === start) return 1;
  // What a retry kept stands in the timeline where it first happened.
  const keys = journal.map((entry) => ("key" in entry && entry.type !== "kept" ? entry.key : ""));
  const key = keys.includes(step)
    ? step
    : keys.find((one) => one.startsWith(step) && WITHIN.test(one.slice(step.length)));
  if (key !== undefined) return keys.lastIndexOf(key);
  const meant = closest(step, new Set([start, ...keys]));
  throw new AgbossError(
    "run.unknown-step",
    `The run ${executionId} has no step "${step}". ${meant ? `Did you mean "${meant}"?` : "Its timeline has the keys of its steps."}`,
  );
}

/**
 * Replays, as the run `record`, what a fork reuses of the entries before its step. Throws `IncompatibleVersionError`
 * if today's code does not fit them.
 */
export function replayPrefix(
  app: Assembly,
  record: ExecutionRecord,
  before: readonly JournalEntry[],
): RunState {
  let prefix = excerptOf(before);
  for (;;) {
    const state = replayed(app, record, adopted(prefix, record));
    const unsettled = unsettledIn(state);
    if (unsettled.size === 0) return state;
    // A turn's tools wait for all of its approvals, so asking one again takes back what followed from it.
    const rest = excerptOf(prefix, (index) => !unsettled.has(index));
    const unasked = new Set<number>();
    replayed(app, record, rest, (index) => unasked.add(index));
    prefix = excerptOf(rest, (index) => !unasked.has(index));
  }
}

/** The entries of the pauses that are asked again: those that are open, and the approvals of calls still to run. */
function unsettledIn({ run: { journal }, agenda }: RunState): Set<number> {
  const asked = new Set<string>();
  for (const { effect } of agenda.open.values()) {
    if (effect.kind === "pause" || effect.kind === "notify") asked.add((effect.call ?? effect.visit).key);
  }
  const keys = new Set(journal.map((entry) => ("key" in entry ? entry.key : "")));
  for (const entry of journal) {
    if (entry.type !== "succeeded" || entry.gave !== undefined || !entry.key.endsWith("!answer")) continue;
    const call = entry.key.slice(0, -"!answer".length);
    // An approval was given for one call, which the original run has made or may yet make.
    const isPending = agenda.open
      .values()
      .some(({ effect }) => "call" in effect && effect.call && turnOf(effect.call.key) === turnOf(call));
    if ((entry.value as Clearance).approved && !keys.has(call) && isPending) asked.add(call);
  }
  return new Set(
    journal.flatMap((entry, index) => {
      const subject = "key" in entry ? /^(.*)!(?:ask|notify|answer)$/s.exec(entry.key)?.[1] : undefined;
      return subject !== undefined && asked.has(subject) ? [index] : [];
    }),
  );
}

function turnOf(call: string): string {
  return call.slice(0, call.lastIndexOf("."));
}

/** The entries as the fork's own. They cost it nothing, and its deadlines run from its own beginning. */
function adopted(
  [first, ...outcomes]: Excerpt,
  { executionId, startedAt: at }: ExecutionRecord,
): JournalEntry[] {
  const forkedAt = [...new Set([...(first.forkedAt ?? []), outcomes.length + 1])];
  return [
    { ...first, at, forkedAt },
    ...outcomes.map((entry, index): JournalEntry => {
      const { spend: _spend, ...free } = entry as OutcomeEntry & Pick<SucceededEntry, "spend">;
      if (free.type !== "succeeded") return { ...free, at };
      const own = (message: unknown): unknown => renamed(message, executionId, first, index + 1);
      const isOpenReply = free.calls ?? free.invalid;
      const reply = free.value as { readonly message: unknown };
      return {
        ...free,
        at,
        ...(free.message !== undefined && { message: own(free.message) }),
        ...(isOpenReply && { value: { ...reply, message: own(reply.message) } }),
      };
    }),
  ];
}

/** A masked conversation goes on word for word only in the run that its replies name. */
function renamed(
  message: unknown,
  executionId: string,
  { forkedFrom }: StartedEntry,
  place: number,
): unknown {
  const { veiled } = message as { readonly veiled?: { readonly visit: string; readonly upTo: number } };
  if (!veiled || !forkedFrom) return message;
  const visit = executionId + veiled.visit.slice(forkedFrom.executionId.length);
  return { ...(message as object), veiled: { ...veiled, visit, upTo: Math.min(veiled.upTo, place) } };
}
