import type { LaunchNode } from "../manifest/graph.js";
import { type BranchEnd, type Departure, runBranch } from "./branch.js";
import { Join } from "./join.js";
import { Tally } from "./quorum.js";
import { type Failed, Group, isCancel, type Task } from "./scheduler.js";
import type { Scope } from "./scope.js";
import type { Strands } from "./strands.js";
import { BranchDebts } from "./undo/account.js";

/** What a member of the launch's group ends with. */
type Arrival =
  | BranchEnd
  | { readonly kind: "deadline" | "widen"; readonly entry: number }
  /** A timer that a cancel has stopped. */
  | { readonly kind: "nothing" };

/**
 * A wide launch opens its window by this many branches at a time, with a timer of no length between. Every branch
 * still starts without waiting for another, but those that end quickly are gone before the rest take up memory.
 */
const WIDENING = 128;

/** The branches of one visit of a launch, run through its sliding window. */
export class FanOut {
  readonly join: Join;
  readonly tally: Tally | undefined;
  readonly debts = new BranchDebts();
  private readonly group: Group<Arrival>;
  private window = 0;
  private started = 0;
  private ended = 0;
  private cancel: Failed | undefined;
  /** Some branch has not caught the cancel, or never started. */
  private isCancelled = false;

  constructor(
    private readonly scope: Scope,
    private readonly node: LaunchNode,
    private readonly strands: Strands,
    private readonly key: string,
  ) {
    this.join = new Join(scope, node, strands.count);
    this.tally = node.quorum && new Tally(node.quorum.groups, strands);
    this.group = new Group(scope.frame.run.scheduler);
  }

  /** Runs until the join can be decided, or a branch leaves. Whatever still runs then is aborted. */
  *run(): Task<Departure | undefined> {
    const { scope, node, group } = this;
    let left: Departure | undefined;
    try {
      if (!this.tally?.isDecided) this.open();
      while (!left && this.isWaiting) {
        let arrival: Arrival;
        try {
          if (group.isPending) yield group;
          arrival = group.take();
        } catch (error) {
          if (!isCancel(error)) throw error;
          this.passOn(error);
          continue;
        }
        if (arrival.kind === "left") left = arrival;
        else this.take(arrival);
      }
    } finally {
      group.abort();
      scope.endLaunch();
      // The flow goes on in the scope of an item that left, so that item is no longer one of many.
      this.debts.moveTo(scope.account, (index) => !!node.items && index !== left?.index);
    }
    if (!left && this.cancel && this.isCancelled) throw this.cancel;
    return left;
  }

  private get isWaiting(): boolean {
    if (this.cancel) return this.ended < this.started;
    return this.ended < this.strands.count && !this.tally?.isDecided;
  }

  private open(): void {
    const deadline = this.node.quorum?.deadlineMs;
    if (deadline !== undefined) this.group.spawn(waitFor("deadline", deadline, `${this.key}!deadline`));
    this.widen();
  }

  private widen(): void {
    const { count } = this.strands;
    const widest = Math.min(this.node.maxConcurrency ?? Infinity, count);
    this.window = Math.min(this.window + WIDENING, widest);
    this.fillWindow();
    if (this.window < widest && this.started < count) {
      this.group.spawn(waitFor("widen", 0, `${this.key}!widen${this.window}`));
    }
  }

  private fillWindow(): void {
    const { scope, node, strands, debts } = this;
    for (; this.started < Math.min(this.ended + this.window, strands.count); this.started++) {
      this.group.spawn(runBranch(scope, node, strands.at(this.started), this.started, debts));
    }
  }

  /** A cancel goes to every branch, whose handlers may take it, and no further branch starts. */
  private passOn(cancel: Failed): void {
    // A branch that was in an undo until its end hands the cancel back. The others have had it.
    const isHandedBack = cancel.entry === this.cancel?.entry;
    this.cancel = cancel;
    this.isCancelled ||= isHandedBack || this.started < this.strands.count;
    if (!isHandedBack) this.group.interrupt(cancel);
  }

  private take(arrival: Exclude<Arrival, Departure>): void {
    switch (arrival.kind) {
      case "nothing":
        return;
      case "widen":
        this.widen();
        return;
      case "deadline":
        this.tally?.expire(arrival.entry);
        return;
      case "failed":
        this.fail(arrival.index, arrival.failure);
        break;
      case "joined":
        this.join.arrived(arrival.index, arrival.branch);
        this.tally?.record(arrival.index, arrival.counts);
    }
    this.ended++;
    if (!this.cancel && !this.tally?.isDecided) this.fillWindow();
  }

  private fail(index: number, failure: Failed): void {
    this.isCancelled ||= failure.isCancel;
    // A handler of this failure would go on as if there had been no cancel.
    if (this.isCancelled) return;
    if (!this.tally && !this.node.branches[this.strands.at(index).branch]?.skipsFailure) throw failure;
    this.join.skipped(index, failure);
    this.tally?.record(index, false);
  }
}

function* waitFor(kind: "deadline" | "widen", milliseconds: number, key: string): Task<Arrival> {
  try {
    return { kind, entry: (yield { kind: "timer", key, milliseconds }).entry };
  } catch (error) {
    if (!isCancel(error)) throw error;
    return { kind: "nothing" };
  }
}
