import type { Contribution } from "../effects/handle.js";
import { known } from "../manifest/common.js";
import { JOIN, type LaunchNode, type Quorum } from "../manifest/graph.js";
import { Failed, isCancel, type Task } from "./scheduler.js";
import type { Scope } from "./scope.js";
import type { Strand } from "./strands.js";
import type { BranchDebts } from "./undo/account.js";
import { walk } from "./walk.js";

/** A handler led the branch out of its launch. */
export interface Departure {
  readonly kind: "left";
  readonly index: number;
  readonly branch: Scope;
  readonly to: number;
}

export type BranchEnd =
  | { readonly kind: "joined"; readonly index: number; readonly branch: Scope; readonly counts: boolean }
  | { readonly kind: "failed"; readonly index: number; readonly failure: Failed }
  | Departure;

/** Runs one strand of a launch, and has its answer judged. */
export function* runBranch(
  launching: Scope,
  node: LaunchNode,
  strand: Strand,
  index: number,
  debts: BranchDebts,
): Task<BranchEnd> {
  const branch = launching.branch(strand);
  const source = node.items?.source;
  if (source?.from === "slot") {
    const { producer } = known(launching.read(source.slot), "a launch's list");
    branch.lend(source.item, known(strand.item, "an item"), producer);
  }
  let to: number;
  try {
    to = (yield* walk(branch, known(node.branches[strand.branch], "a branch").to, node.depth + 1)) as number;
  } catch (error) {
    if (!(error instanceof Failed)) throw error;
    // A failure from inside a nested workflow does not know which of this launch's items it belongs to.
    if (error.origin && node.items) error.origin = { ...error.origin, itemIndex: strand.itemIndex };
    return { kind: "failed", index, failure: error };
  } finally {
    branch.endBranch();
    debts.take(index, branch.account);
  }
  if (to !== JOIN) return { kind: "left", index, branch, to };
  try {
    const counts = !node.quorum || (yield* isAccepted(branch, launching, node.quorum));
    return { kind: "joined", index, branch, counts };
  } catch (error) {
    // A judge's own failure is not the branch's: it passes by the branch's policy and fails the join.
    if (!isCancel(error)) throw error;
    return { kind: "failed", index, failure: error };
  }
}

function* isAccepted(scope: Scope, launching: Scope, { acceptedBy }: Quorum): Task<boolean> {
  const last = known(scope.lastVisit, "a branch's last visit");
  // A judge reads the last contribution as the answer. From a branch that added none, that has to be an empty one.
  const silence: Contribution = {
    node: last.node.name,
    handle: { kind: "latestText", of: undefined },
    previous: scope.contributions,
  };
  const isSilent = last.node.contributes && scope.contributions === launching.contributions;
  const visit = { ...last, contributions: isSilent ? silence : scope.contributions };
  let asked = 0;
  for (const anyOf of acceptedBy) {
    let accepted = false;
    for (const judge of anyOf) {
      const key = `${visit.key}?${++asked}`;
      accepted =
        (yield { kind: "vote", key, judge, visit, answer: scope.lastResult }).facts.accepted === true;
      if (accepted) break;
    }
    if (!accepted) return false;
  }
  return true;
}
