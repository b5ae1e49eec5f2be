import type { Answer, StageEffect, Visit } from "../effects/effect.js";
import type { Stage, Stages } from "../effects/stage.js";
import { all, only } from "./all.js";
import { refuse } from "./failures.js";
import type { Scheduler, Task } from "./scheduler.js";

function effectOf(visit: Visit, stage: Stage, answer?: Answer): StageEffect {
  const turn = answer ? `@${answer.turns.length + 1}` : "";
  return { kind: "stage", key: `${visit.key}${turn}+${stage.kind}.${stage.name}`, visit, stage, answer };
}

/** Runs the stages that come first, and returns the visit with what they gave. */
export function* prepare(visit: Visit, { before }: Stages): Task<Visit> {
  let ready = visit;
  for (const stage of before) {
    const { entry } = yield effectOf(ready, stage);
    ready = { ...ready, prepared: [...(ready.prepared ?? []), { stage, entry }] };
  }
  return ready;
}

/** Returns the entries of the judges that send the answer back. With none, it has passed every later stage too. */
export function* review(
  scheduler: Scheduler,
  visit: Visit,
  stages: Stages,
  answer: Answer,
  isLastCall: boolean,
): Task<number[]> {
  const verdicts = yield* all(
    scheduler,
    stages.judges.map((stage) => only(effectOf(visit, stage, answer))),
  );
  const rejections = verdicts.flatMap(({ entry, facts }) => (facts.accepted ? [] : [entry]));
  if (rejections.length === 0) {
    for (const stage of stages.after) yield effectOf(visit, stage, answer);
  } else if (isLastCall || answer.retries >= stages.maxRetries) {
    const entries = verdicts.map(({ entry }) => entry);
    yield* refuse(
      visit.key,
      visit.node,
      { rule: "judges", lastReply: answer.entry, verdicts: entries },
      visit,
    );
  }
  return rejections;
}
