import { chain, from, Workflow, WorkflowAction } from "agboss";
import { expect } from "vitest";
import { Done, Go, go, Ship, Votes, Words } from "../sagas/components.js";
import { testWith } from "./engine.js";

const counted: number[] = [];

@WorkflowAction({ name: "count" })
export class Count {
  execute(_state, { itemIndex }) {
    counted.push(itemIndex);
    return "counted";
  }
}
@Workflow({
  name: "counting",
  version: "1",
  flow: [from(Go).batchParallel(Count, Words, { concurrencyLimit: 150 }), chain(Count, Done)],
})
export class Counting {}
@Workflow({
  name: "either",
  version: "1",
  flow: [
    from(Go).nextParallel(Ship, Counting),
    from(Ship, Counting).joinQuorum(Votes, { min: 1 }).routes(Done),
  ],
})
export class Either {}

// A history is full after 1,000 to 2,000 steps, and a new one can begin only when no step is in flight.
testWith(Either)(
  "a step that hangs does not stall a branch that fills the history",
  { timeout: 600_000 },
  async ({ app }) => {
    const { stage, ended } = await go(app, {}, Array(2300).fill("word").join(" "));

    expect((await ended).output).toEqual({ text: "counted" });
    expect(counted.toSorted((a, b) => a - b)).toEqual([...Array(2300).keys()]);
    expect([stage.started, stage.aborted]).toEqual([["ship"], ["ship"]]);
  },
);
