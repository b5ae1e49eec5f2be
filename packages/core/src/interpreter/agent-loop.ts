import type { Effect, Turn, Visit } from "../effects/effect.js";
import { known } from "../manifest/common.js";
import { refuse } from "./failures.js";
import { type Done, Group, type Scheduler, type Task } from "./scheduler.js";

/** How often an answer that does not fit goes back to the model. */
const MAX_CORRECTIONS = 2;

/** Calls the model, and the tools it asks for, until it answers. */
export function* agentLoop(scheduler: Scheduler, visit: Visit): Task<Done> {
  const { key, node } = visit;
  const maxModelCalls = known(node.maxModelCalls, "an agent's limit of model calls");
  let turns: readonly Turn[] = [];
  let toolCalls = 0;
  let invalidAnswers = 0;

  for (let turn = 1; ; turn++) {
    const reply = yield { kind: "model", key: `${key}@${turn}`, visit, turns, invalidAnswers };
    const { gave, invalid, calls } = reply.facts;
    if (gave !== undefined) return reply;

    if (invalid && ++invalidAnswers > MAX_CORRECTIONS) {
      yield* refuse(key, node, { rule: "invalidAnswers", attempts: invalidAnswers, lastReply: reply.entry });
    }
    // Both limits apply before the tools run: no tool acts unless the model may read its result.
    toolCalls += calls?.indexes.length ?? 0;
    if (calls && toolCalls > calls.limit) yield* refuse(key, node, { rule: "toolCalls", limit: calls.limit });
    if (turn === maxModelCalls) yield* refuse(key, node, { rule: "modelCalls", limit: maxModelCalls });

    const effects = (calls?.indexes ?? []).map((call): Effect => ({
      kind: "tool",
      key: `${key}@${turn}.${call}`,
      visit,
      turn,
      invalidAnswers,
      reply: reply.entry,
      call,
    }));
    turns = [...turns, { reply: reply.entry, results: yield* performAll(scheduler, effects) }];
  }
}

/** Runs effects side by side, and returns their entries in the order given. */
function* performAll(scheduler: Scheduler, effects: readonly Effect[]): Task<number[]> {
  const entries: number[] = [];
  function* perform(effect: Effect, index: number): Task<undefined> {
    entries[index] = (yield effect).entry;
  }

  const group = new Group<undefined>(scheduler);
  try {
    effects.forEach((effect, index) => {
      group.spawn(perform(effect, index));
    });
    for (let left = effects.length; left > 0; left--) yield* group.next();
    return entries;
  } finally {
    group.abort();
  }
}
