import type { StartedEntry } from "@agboss/core";
import { copy } from "../dto/copy.js";
import type { Attempt } from "../engine/attempt.js";
import type { Handover } from "./records.js";
import type { MemoryUpdateInput } from "./strategy.js";
import { readBack, type RememberedTurn, type ThreadMemory } from "./thread.js";

/** By a run's memory, and then by strategy: the visits of one run share a handover. */
const underWay = new WeakMap<ThreadMemory, Map<string, Promise<Handover>>>();

/**
 * Gives a strategy the turns that it has not had. They come from the store, so it never hears of a turn that a crash
 * could take back; and its place is saved only with a later turn, so it misses none.
 */
export async function handOver(
  attempt: Attempt,
  strategy: string,
  update: (input: MemoryUpdateInput) => Promise<unknown>,
): Promise<Handover | undefined> {
  const { memory, journal } = attempt.run;
  // The turns that a fork remembers are not its thread's.
  if (memory.length === 0 || (journal[0] as StartedEntry).forkedFrom) return undefined;
  const ofRun = underWay.get(memory) ?? new Map<string, Promise<Handover>>();
  // Another visit's failure, or its abort, is not this one's.
  const again = (): Promise<Handover> => deliver(attempt, strategy, update);
  const handover = ofRun.get(strategy)?.catch(again) ?? again();
  underWay.set(memory, ofRun.set(strategy, handover));
  return handover;
}

async function deliver(
  attempt: Attempt,
  strategy: string,
  update: (input: MemoryUpdateInput) => Promise<unknown>,
): Promise<Handover> {
  const { app, memory, threadId, tenant } = attempt.run;
  const thread = { tenantId: tenant.tenantId, threadId };
  const placeIn = (turns: readonly RememberedTurn[]): number =>
    turns
      .flatMap(({ stored }) => stored.memory?.handovers ?? [])
      .reduce((place, one) => (one.strategy === strategy ? Math.max(place, one.through) : place), 0);
  const isEnough = (turns: readonly RememberedTurn[]): boolean =>
    (turns[0]?.number ?? Infinity) <= placeIn(turns) + 1;

  const turns = isEnough(memory.turns)
    ? memory.turns
    : await readBack(app, thread, memory.length, 8, isEnough);
  const place = placeIn(turns);
  for (const { number, stored } of turns.filter((turn) => turn.number > place)) {
    attempt.signal.throwIfAborted();
    const { executionId, start, input, finish, output } = stored;
    await update({ ...thread, turn: copy({ executionId, number, start, input, finish, output }) });
  }
  return { strategy, through: memory.length };
}
