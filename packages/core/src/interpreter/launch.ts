import { known } from "../manifest/common.js";
import type { LaunchNode } from "../manifest/graph.js";
import { refuse } from "./failures.js";
import { FanOut } from "./fan-out.js";
import type { Task } from "./scheduler.js";
import type { Scope } from "./scope.js";
import { itemStrands, listedStrands } from "./strands.js";

/** Runs a launch up to its join, undoes the branches that do not count, and returns the next node. */
export function* launch(scope: Scope, node: LaunchNode, key: string): Task<number> {
  const strands = node.items ? yield* itemStrands(scope, node, node.items, key) : listedStrands(scope, node);
  const fanOut = new FanOut(scope, node, strands, key);
  const { join, tally, debts } = fanOut;
  const { execution, run } = scope.frame;
  const { saga, scheduler } = run;

  const left = yield* fanOut.run();
  if (left) {
    const { index, branch, to } = left;
    const others = debts.of((other) => other !== index);
    scope.adopt(branch);
    yield* saga.abandon(others, key, { scope, to });
    return to;
  }
  if (tally) {
    scope.hasQuorum = tally.isReached;
    scheduler.port.notices?.push({ kind: "quorum", execution, node: node.name, key, ...tally.result });
    if (!tally.isReached && !node.quorum?.reportsMiss) {
      yield* refuse(key, node, tally.miss(join.failureEntries()));
    }
  }
  const counts = (index: number): boolean => tally?.counts(index) ?? !join.hasSkipped(index);
  const uncounted = debts.of((index) => !counts(index));
  join.gather(counts);
  yield* saga.abandon(uncounted, key);
  return known(node.exits[0], "a join's exit").to;
}
