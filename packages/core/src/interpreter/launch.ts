import type { Handle } from "../effects/handle.js";
import { known } from "../manifest/common.js";
import {
  type Branch,
  type Items,
  JOIN,
  type LaunchNode,
  type Quorum,
  type StepNode,
} from "../manifest/graph.js";
import { gather, itemOf } from "./join.js";
import { Tally } from "./quorum.js";
import { caught, Failed, Group, type Task } from "./scheduler.js";
import { type BranchIdentity, refuse, type Scope } from "./scope.js";
import { walk } from "./walk.js";

/** One branch of one launch. */
interface Strand {
  /** Its place among the launch's branches; every item shares the first. */
  readonly branch: number;
  readonly identity: BranchIdentity;
}

/** What a member of the launch's group ends with. */
type Arrival =
  | { readonly kind: "joined"; readonly index: number; readonly counts: boolean }
  | { readonly kind: "failed"; readonly index: number; readonly failure: Failed }
  /** A handler led the branch out of the launch. */
  | { readonly kind: "left"; readonly index: number; readonly to: number }
  | { readonly kind: "deadline" };

/** Runs a launch up to its join, and returns the next node. */
export function* launch(scope: Scope, node: LaunchNode): Task<number> {
  const key = scope.keyOf(node, scope.countVisit(node));
  const strands = node.items ? yield* itemStrands(scope, node, node.items, key) : listedStrands(scope, node);
  const tally = node.quorum && new Tally(node.quorum.groups, strands);
  const scopes: Scope[] = [];
  const failures: (Failed | undefined)[] = [];
  const group = new Group<Arrival | Failed>(scope.frame.run.scheduler);

  const startNext = (): void => {
    const index = scopes.length;
    const strand = strands[index];
    if (!strand) return;
    const branchScope = scope.branch(strand.identity);
    scopes.push(branchScope);
    group.spawn(caught(runBranch(branchScope, node, strand, index)));
  };

  try {
    if (!tally?.isDecided) {
      const deadline = node.quorum?.deadlineMs;
      if (deadline !== undefined) group.spawn(caught(waitFor(deadline, key)));
      const window = Math.min(node.maxConcurrency ?? Infinity, strands.length);
      while (scopes.length < window) startNext();
    }
    for (let left = strands.length; left > 0 && !tally?.isDecided; left--) {
      const arrival = yield* group.next();
      if (arrival instanceof Failed) throw arrival;
      if (arrival.kind === "deadline") {
        tally?.expire();
        break;
      }
      if (arrival.kind === "left") {
        scope.adopt(known(scopes[arrival.index], "a branch"));
        return arrival.to;
      }
      if (arrival.kind === "failed") {
        if (!tally && !branchOf(node, strands[arrival.index]).skipsFailure) throw arrival.failure;
        failures[arrival.index] = arrival.failure;
      }
      tally?.record(arrival.index, arrival.kind === "joined" && arrival.counts);
      if (!tally?.isDecided) startNext();
    }
  } finally {
    group.abort();
    for (const branchScope of scopes) scope.mergeVisits(branchScope);
  }

  if (tally) {
    scope.hasQuorum = tally.isReached;
    if (!tally.isReached && !node.quorum.reportsMiss) yield* refuse(key, node, tally.miss());
  }
  const counted = scopes.filter((_branch, index) => (tally ? tally.counts(index) : !failures[index]));
  gather(scope, node, counted, failures);
  return known(node.exits[0], "a join's exit").to;
}

function branchOf(node: LaunchNode, strand: Strand | undefined): Branch {
  return known(strand && node.branches[strand.branch], "a branch");
}

function listedStrands(scope: Scope, node: LaunchNode): Strand[] {
  return node.branches.flatMap(({ to, copy, onDemand }, branch) =>
    onDemand && !scope.picked.includes(scope.frame.node(to).name) ? [] : [{ branch, identity: { copy } }],
  );
}

function* itemStrands(scope: Scope, node: LaunchNode, items: Items, key: string): Task<Strand[]> {
  const { source, maxItems = Infinity } = items;
  let list: Handle;
  let count: number;
  if (source.from === "slot") {
    const held = known(scope.read(source.slot), "a launch's list");
    list = held.handle;
    count = known(held.length, "a list's length");
  } else {
    const target = scope.frame.node(known(node.branches[0], "a branch").to) as StepNode;
    const visit = { ...scope.visitOf(target, 1), key };
    const { entry, facts } = yield { kind: "extract", key, strategy: source.strategy, visit };
    list = { kind: "entry", entry };
    count = known(facts.length, "a list's length");
  }
  if (count > maxItems && !items.truncates) {
    yield* refuse(key, node, { rule: "tooManyItems", limit: maxItems, count });
  }

  const end = Math.min(count, maxItems);
  const size = source.from === "slot" ? 1 : source.batchSize;
  return Array.from({ length: Math.ceil(end / size) }, (_unused, itemIndex) => {
    const start = itemIndex * size;
    const item: Handle =
      size === 1 ? itemOf(list, start) : { kind: "slice", of: list, start, end: Math.min(start + size, end) };
    return { branch: 0, identity: { itemIndex, item } };
  });
}

function* runBranch(scope: Scope, node: LaunchNode, strand: Strand, index: number): Task<Arrival> {
  const source = node.items?.source;
  if (source?.from === "slot") {
    const { producer } = known(scope.read(source.slot), "a launch's list");
    scope.lend(source.item, known(strand.identity.item, "an item"), producer);
  }
  let to: number;
  try {
    to = (yield* walk(scope, branchOf(node, strand).to, node.depth + 1)) as number;
  } catch (error) {
    if (error instanceof Failed) return { kind: "failed", index, failure: error };
    throw error;
  }
  if (to !== JOIN) return { kind: "left", index, to };
  // A judge's own failure is not the branch's: it passes by the branch's policy and fails the join.
  return { kind: "joined", index, counts: !node.quorum || (yield* isAccepted(scope, node.quorum)) };
}

function* isAccepted(scope: Scope, { acceptedBy }: Quorum): Task<boolean> {
  const visit = { ...known(scope.lastVisit, "a branch's last visit"), contributions: scope.contributions };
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

function* waitFor(milliseconds: number, key: string): Task<Arrival> {
  yield { kind: "timer", key: `${key}!deadline`, milliseconds };
  return { kind: "deadline" };
}
