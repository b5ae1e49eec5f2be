import type { Contribution } from "../effects/handle.js";
import { known } from "../manifest/common.js";
import { JOIN, type LaunchNode, type Quorum } from "../manifest/graph.js";
import { refuse } from "./failures.js";
import { Join } from "./join.js";
import { Tally } from "./quorum.js";
import { Failed, Group, type Task } from "./scheduler.js";
import type { Scope } from "./scope.js";
import { itemStrands, listedStrands, type Strand } from "./strands.js";
import { walk } from "./walk.js";

/** What a member of the launch's group ends with. */
type Arrival =
  | { readonly kind: "joined"; readonly index: number; readonly branch: Scope; readonly counts: boolean }
  | { readonly kind: "failed"; readonly index: number; readonly failure: Failed }
  /** A handler led the branch out of the launch. */
  | { readonly kind: "left"; readonly branch: Scope; readonly to: number }
  | { readonly kind: "deadline" | "widen" };

/**
 * A wide launch opens its window by this many branches at a time, with a timer of no length between. Every branch
 * still starts without waiting for another, but those that end quickly are gone before the rest take up memory.
 */
const WIDENING = 128;

/** Runs a launch up to its join, and returns the next node. */
export function* launch(scope: Scope, node: LaunchNode): Task<number> {
  const key = scope.keyOf(node, scope.countVisit(node));
  const strands = node.items ? yield* itemStrands(scope, node, node.items, key) : listedStrands(scope, node);
  const tally = node.quorum && new Tally(node.quorum.groups, strands);
  const join = new Join(scope, node, strands.count);
  const group = new Group<Arrival>(scope.frame.run.scheduler);

  const widest = Math.min(node.maxConcurrency ?? Infinity, strands.count);
  let window = 0;
  let started = 0;
  let ended = 0;
  const fillWindow = (): void => {
    for (; started < Math.min(ended + window, strands.count); started++) {
      group.spawn(runBranch(scope, node, strands.at(started), started));
    }
  };
  const widen = (): void => {
    window = Math.min(window + WIDENING, widest);
    fillWindow();
    if (window < widest && started < strands.count) group.spawn(waitFor("widen", 0, `${key}!widen${window}`));
  };

  try {
    if (!tally?.isDecided) {
      const deadline = node.quorum?.deadlineMs;
      if (deadline !== undefined) group.spawn(waitFor("deadline", deadline, `${key}!deadline`));
      widen();
    }
    while (ended < strands.count && !tally?.isDecided) {
      const arrival = yield* group.next();
      switch (arrival.kind) {
        case "widen":
          widen();
          continue;
        case "deadline":
          tally?.expire();
          continue;
        case "left":
          scope.adopt(arrival.branch);
          return arrival.to;
        case "failed":
          if (!tally && !node.branches[strands.at(arrival.index).branch]?.skipsFailure) throw arrival.failure;
          join.skipped(arrival.index, arrival.failure);
          tally?.record(arrival.index, false);
          break;
        case "joined":
          join.arrived(arrival.index, arrival.branch);
          tally?.record(arrival.index, arrival.counts);
      }
      ended++;
      if (!tally?.isDecided) fillWindow();
    }
  } finally {
    group.abort();
    scope.endLaunch();
  }

  if (tally) {
    scope.hasQuorum = tally.isReached;
    if (!tally.isReached && !node.quorum.reportsMiss) {
      yield* refuse(key, node, tally.miss(join.failureEntries()));
    }
  }
  join.gather((index) => tally?.counts(index) ?? true);
  return known(node.exits[0], "a join's exit").to;
}

function* runBranch(launching: Scope, node: LaunchNode, strand: Strand, index: number): Task<Arrival> {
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
  }
  if (to !== JOIN) return { kind: "left", branch, to };
  // A judge's own failure is not the branch's: it passes by the branch's policy and fails the join.
  return {
    kind: "joined",
    index,
    branch,
    counts: !node.quorum || (yield* isAccepted(branch, launching, node.quorum)),
  };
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

function* waitFor(kind: "deadline" | "widen", milliseconds: number, key: string): Task<Arrival> {
  yield { kind: "timer", key, milliseconds };
  return { kind };
}
