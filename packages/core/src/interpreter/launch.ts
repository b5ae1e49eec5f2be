import type { Contribution } from "../effects/handle.js";
import { known } from "../manifest/common.js";
import { JOIN, type LaunchNode, type Quorum } from "../manifest/graph.js";
import { refuse } from "./failures.js";
import { Join } from "./join.js";
import { Tally } from "./quorum.js";
import { Failed, Group, type Task } from "./scheduler.js";
import type { Scope } from "./scope.js";
import { itemStrands, listedStrands, type Strand } from "./strands.js";
import { BranchDebts } from "./undo/account.js";
import { walk } from "./walk.js";

/** What a member of the launch's group ends with. */
type Arrival =
  | { readonly kind: "joined"; readonly index: number; readonly branch: Scope; readonly counts: boolean }
  | { readonly kind: "failed"; readonly index: number; readonly failure: Failed }
  /** A handler led the branch out of the launch. */
  | { readonly kind: "left"; readonly index: number; readonly branch: Scope; readonly to: number }
  | { readonly kind: "deadline" | "widen"; readonly entry: number }
  /** A timer that a cancel has stopped. */
  | { readonly kind: "nothing" };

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
  const { scheduler, saga } = scope.frame.run;
  const group = new Group<Arrival>(scheduler);
  const debts = new BranchDebts();

  const widest = Math.min(node.maxConcurrency ?? Infinity, strands.count);
  let window = 0;
  let started = 0;
  let ended = 0;
  const fillWindow = (): void => {
    for (; started < Math.min(ended + window, strands.count); started++) {
      group.spawn(runBranch(scope, node, strands.at(started), started, debts));
    }
  };
  const widen = (): void => {
    window = Math.min(window + WIDENING, widest);
    fillWindow();
    if (window < widest && started < strands.count) group.spawn(waitFor("widen", 0, `${key}!widen${window}`));
  };

  // A cancel goes to every branch, whose handlers may take it, and no further branch starts.
  let cancel: Failed | undefined;
  let isCancelled = false;
  let left: Extract<Arrival, { kind: "left" }> | undefined;
  try {
    if (!tally?.isDecided) {
      const deadline = node.quorum?.deadlineMs;
      if (deadline !== undefined) group.spawn(waitFor("deadline", deadline, `${key}!deadline`));
      widen();
    }
    while (!left && (cancel ? ended < started : ended < strands.count && !tally?.isDecided)) {
      let arrival: Arrival;
      try {
        arrival = yield* group.next();
      } catch (error) {
        if (!isCancel(error)) throw error;
        cancel = error;
        isCancelled ||= started < strands.count;
        group.interrupt(error);
        continue;
      }
      switch (arrival.kind) {
        case "nothing":
          continue;
        case "widen":
          widen();
          continue;
        case "deadline":
          tally?.expire(arrival.entry);
          continue;
        case "left":
          left = arrival;
          continue;
        case "failed":
          if (arrival.failure.isCancel) {
            isCancelled = true;
            break;
          }
          if (!tally && !node.branches[strands.at(arrival.index).branch]?.skipsFailure) throw arrival.failure;
          join.skipped(arrival.index, arrival.failure);
          tally?.record(arrival.index, false);
          break;
        case "joined":
          join.arrived(arrival.index, arrival.branch);
          tally?.record(arrival.index, arrival.counts);
      }
      ended++;
      if (!cancel && !tally?.isDecided) fillWindow();
    }
  } finally {
    group.abort();
    scope.endLaunch();
    debts.moveTo(scope.account, !!node.items);
  }

  if (left) {
    const { index, branch, to } = left;
    scope.adopt(branch);
    yield* saga.abandon(
      debts.of((other) => other !== index),
      key,
      { scope, to },
    );
    return to;
  }
  if (cancel && isCancelled) throw cancel;
  if (tally) {
    scope.hasQuorum = tally.isReached;
    if (!tally.isReached && !node.quorum.reportsMiss) {
      yield* refuse(key, node, tally.miss(join.failureEntries()));
    }
  }
  const counts = (index: number): boolean => tally?.counts(index) ?? !join.hasSkipped(index);
  join.gather(counts);
  yield* saga.abandon(
    debts.of((index) => !counts(index)),
    key,
  );
  return known(node.exits[0], "a join's exit").to;
}

function isCancel(error: unknown): error is Failed {
  return error instanceof Failed && error.isCancel;
}

function* runBranch(
  launching: Scope,
  node: LaunchNode,
  strand: Strand,
  index: number,
  debts: BranchDebts,
): Task<Arrival> {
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

function* waitFor(kind: "deadline" | "widen", milliseconds: number, key: string): Task<Arrival> {
  try {
    return { kind, entry: (yield { kind: "timer", key, milliseconds }).entry };
  } catch (error) {
    if (!isCancel(error)) throw error;
    return { kind: "nothing" };
  }
}
