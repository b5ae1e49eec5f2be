import type { Effect } from "../effects/effect.js";
import { type Done, Group, type Scheduler, type Task } from "./scheduler.js";

export function* only(effect: Effect): Task<Done> {
  return yield effect;
}

/** Runs tasks side by side, and returns their outcomes in the order given. */
export function* all(scheduler: Scheduler, tasks: readonly Task<Done>[]): Task<Done[]> {
  const outcomes: Done[] = [];
  const group = new Group<undefined>(scheduler);
  try {
    tasks.forEach((task, index) => {
      group.spawn(into(outcomes, index, task));
    });
    for (let left = tasks.length; left > 0; left--) yield* group.next();
    return outcomes;
  } finally {
    group.abort();
  }
}

function* into(outcomes: Done[], index: number, task: Task<Done>): Task<undefined> {
  outcomes[index] = yield* task;
}
