import { type Call, callKey, type Effect, type Turn, type Visit } from "../effects/effect.js";
import type { Stages } from "../effects/stage.js";
import { known } from "../manifest/common.js";
import { all } from "./all.js";
import { ask } from "./ask.js";
import { refuse } from "./failures.js";
import type { Done, Scheduler, Task } from "./scheduler.js";
import { review } from "./stages.js";
import type { Debt } from "./undo/debt.js";

/** How often an answer that does not fit goes back to the model. */
const MAX_CORRECTIONS = 2;

/** Calls the model, and the tools it asks for, until it answers. */
export function* agentLoop(
  scheduler: Scheduler,
  visit: Visit,
  stages: Stages | undefined,
  debt: Debt | undefined,
): Task<Done> {
  const { key, node } = visit;
  const maxModelCalls = known(node.maxModelCalls, "an agent's limit of model calls");
  let turns: readonly Turn[] = [];
  let toolCalls = 0;
  let invalidAnswers = 0;
  let retries = 0;

  for (let turn = 1; ; turn++) {
    const reply = yield { kind: "model", key: `${key}@${turn}`, visit, turns, invalidAnswers };
    const { gave, invalid, calls } = reply.facts;
    const answer = gave !== undefined && stages && { entry: reply.entry, turns, retries: retries++ };
    const rejections = answer
      ? yield* review(scheduler, visit, stages, answer, turn === maxModelCalls)
      : undefined;
    if (gave !== undefined && !rejections?.length) return reply;

    if (invalid && ++invalidAnswers > MAX_CORRECTIONS) {
      yield* refuse(
        key,
        node,
        { rule: "invalidAnswers", attempts: invalidAnswers, lastReply: reply.entry },
        visit,
      );
    }
    // Both limits apply before the tools run: no tool acts unless the model may read its result.
    toolCalls += calls?.indexes.length ?? 0;
    if (calls && toolCalls > calls.limit) {
      yield* refuse(key, node, { rule: "toolCalls", limit: calls.limit, lastReply: reply.entry }, visit);
    }
    if (turn === maxModelCalls) yield* refuse(key, node, { rule: "modelCalls", limit: maxModelCalls }, visit);

    const asked = (calls?.indexes ?? []).map((index): Call => ({
      key: callKey(visit, turn, index),
      turn,
      invalidAnswers,
      reply: reply.entry,
      index,
    }));
    const clearances = calls?.gated && (yield* clear(scheduler, visit, asked, calls.gated));
    const effects = asked.map((call): Effect => ({
      kind: "tool",
      key: call.key,
      visit,
      call,
      clearance: clearances?.get(call),
    }));
    // A single call needs no fiber of its own.
    const only = effects.length === 1 && !debt ? effects[0] : undefined;
    const outcomes = only
      ? [yield only]
      : yield* all(
          scheduler,
          effects.map((effect) => perform(effect, debt)),
        );
    const results = outcomes.map(({ entry }) => entry);
    turns = [...turns, { reply: reply.entry, results, rejections }];
  }
}

/** Every approval and answer of a turn comes before any of its tools runs. */
function* clear(
  scheduler: Scheduler,
  visit: Visit,
  calls: readonly Call[],
  gated: readonly number[],
): Task<Map<Call, number | undefined>> {
  const waiting = calls.filter(({ index }) => gated.includes(index));
  const outcomes = yield* all(
    scheduler,
    waiting.map((call) => ask(visit, call)),
  );
  return new Map(waiting.map((call, index) => [call, outcomes[index]?.entry]));
}

function* perform(effect: Effect, debt: Debt | undefined): Task<Done> {
  return debt ? yield* debt.perform(effect) : yield effect;
}
