import type { Handle, Held } from "../effects/handle.js";
import { type ComponentId, known } from "../manifest/common.js";
import type { Gather, LaunchNode, StepNode } from "../manifest/graph.js";
import type { Failed } from "./scheduler.js";
import { heldFailure, type Scope } from "./scope.js";

export function itemOf(list: Handle, index: number): Handle {
  return list.kind === "list" ? known(list.items[index], "a list's item") : { kind: "item", of: list, index };
}

/** Brings the results of the branches that count, and the failures skipped, into the launch's scope. */
export function gather(
  scope: Scope,
  node: LaunchNode,
  branches: readonly Scope[],
  skipped: readonly (Failed | undefined)[],
): void {
  const base = scope.contributions;
  for (const branch of branches) scope.adoptContributions(branch, base);

  const failures = skipped.flatMap((failure) => (failure ? [heldFailure(failure)] : []));
  scope.lastFailure = failures.at(-1)?.handle ?? scope.lastFailure;

  for (const one of node.gathers) {
    const values =
      one.mode === "failures"
        ? failures
        : branches.flatMap((branch) => one.from.flatMap((slot) => branch.written(slot) ?? []));
    if (one.mode === "list" || one.mode === "failures") {
      scope.set(one.slot, listOf(scope, node, one, values));
    } else if (values.length > 0 || one.mode === "optional") {
      scope.set(one.slot, values.at(-1));
    }
  }
}

/** One flat list, in the branches' order: a branch that gave a list adds its items. */
function listOf(scope: Scope, node: LaunchNode, { slot }: Gather, values: readonly Held[]): Held {
  const items = values.flatMap(({ handle, length }) =>
    length === undefined ? [handle] : Array.from({ length }, (_unused, index) => itemOf(handle, index)),
  );
  return {
    handle: { kind: "list", items },
    producer: values[0]?.producer ?? firstTarget(scope, node),
    label: known(scope.frame.plan.graph.slots[slot], "a slot").label,
    length: items.length,
  };
}

function firstTarget(scope: Scope, node: LaunchNode): ComponentId {
  return (scope.frame.node(known(node.branches[0], "a branch").to) as StepNode).component;
}
