import type { Handle } from "../effects/handle.js";
import { known } from "../manifest/common.js";
import type { Items, LaunchNode, StepNode } from "../manifest/graph.js";
import { refuse } from "./failures.js";
import { itemOf } from "./join.js";
import type { Task } from "./scheduler.js";
import type { BranchIdentity, Scope } from "./scope.js";

/** One run of one of a launch's branches. */
export interface Strand extends BranchIdentity {
  /** Its place among the launch's branches; every item shares the first. */
  readonly branch: number;
}

/** What one visit of a launch runs. A strand is made only when it is asked for. */
export interface Strands {
  readonly count: number;
  readonly at: (index: number) => Strand;
}

export function listedStrands(scope: Scope, node: LaunchNode): Strands {
  const strands = node.branches.flatMap(({ to, copy, onDemand }, branch) =>
    onDemand && !scope.picked?.includes(scope.frame.node(to).name) ? [] : [{ branch, copy }],
  );
  return { count: strands.length, at: (index) => known(strands[index], "a branch") };
}

export function* itemStrands(scope: Scope, node: LaunchNode, items: Items, key: string): Task<Strands> {
  const { source, maxItems = Infinity } = items;
  let list: Handle;
  let length: number;
  if (source.from === "slot") {
    const held = known(scope.read(source.slot), "a launch's list");
    list = held.handle;
    length = known(held.length, "a list's length");
  } else {
    const target = scope.frame.node(known(node.branches[0], "a branch").to) as StepNode;
    const visit = { ...scope.visitOf(target, 1), key };
    const { entry, facts } = yield { kind: "extract", key, strategy: source.strategy, visit };
    list = { kind: "entry", entry };
    length = known(facts.length, "a list's length");
  }
  if (length > maxItems && !items.truncates) {
    yield* refuse(key, node, { rule: "tooManyItems", limit: maxItems, count: length });
  }
  if (length > maxItems) {
    const { execution, run } = scope.frame;
    run.scheduler.port.notices?.push({
      kind: "truncated",
      execution,
      node: node.name,
      key,
      count: length,
      maxItems,
    });
  }

  const end = Math.min(length, maxItems);
  const size = source.from === "slot" ? 1 : source.batchSize;
  const at = (itemIndex: number): Strand => {
    const start = itemIndex * size;
    const item: Handle =
      size === 1 ? itemOf(list, start) : { kind: "slice", of: list, start, end: Math.min(start + size, end) };
    return { branch: 0, itemIndex, item };
  };
  return { count: Math.ceil(end / size), at };
}
