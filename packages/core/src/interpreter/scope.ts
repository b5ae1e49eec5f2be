import type { Visit } from "../effects/effect.js";
import type { Contribution, Handle, Held } from "../effects/handle.js";
import { type ComponentId, known } from "../manifest/common.js";
import type { FlowNode, StepNode, Write } from "../manifest/graph.js";
import { Frame } from "./frame.js";
import { Overlay } from "./overlay.js";
import { Account } from "./undo/account.js";

/** The nodes visited. Each branch has a list of its own, so the whole reads in listed order however they raced. */
export type Trail = (string | Trail)[];

/** What sets one branch of a launch apart from its siblings. */
export interface BranchIdentity {
  readonly itemIndex?: number;
  readonly item?: Handle;
  readonly copy?: number | undefined;
}

/**
 * What one strand of a flow sees. A branch overlays its launch's scope, which stands still until the join,
 * so starting one costs nothing that grows with the flow.
 */
export class Scope {
  contributions: Contribution | undefined;
  lastFailure: Handle | undefined;
  /** The latest visit, and the value it gave: a branch's answer. */
  lastVisit: Visit | undefined;
  lastResult: Handle | undefined;
  /** The branches that the router before a launch picked. */
  picked: readonly string[] | undefined;
  hasQuorum = false;
  /** The actions that directly follow a caught step limit still run; otherwise no handler could. */
  inStepLimitHandler = false;

  private readonly slots: Overlay<Held | undefined>;
  /** By the node's index. */
  private readonly visits: Overlay<number>;
  /** The highest visit counts of the branches that have ended, in the launch that this scope waits for. */
  private branchVisits: Overlay<number> | undefined;
  /** Where this branch's trail stands in its parent's. */
  private trailIndex = 0;

  private constructor(
    readonly frame: Frame,
    readonly trail: Trail,
    readonly account: Account,
    private readonly parent: Scope | undefined,
    private readonly keySuffix: string,
    private readonly identity: BranchIdentity,
  ) {
    this.slots = new Overlay(parent?.slots);
    this.visits = new Overlay(parent?.visits);
  }

  static of(frame: Frame, trail: Trail, account: Account, contributions: Contribution | undefined): Scope {
    const scope = new Scope(frame, trail, account, undefined, "", {});
    scope.contributions = contributions;
    return scope;
  }

  branch(identity: BranchIdentity): Scope {
    const { itemIndex, copy } = identity;
    // A first copy goes unmarked, unless an outer launch's mark could then be taken for its own.
    const copyMark = copy !== undefined && (copy > 1 || this.parent) ? `~${copy}` : "";
    const suffix = itemIndex === undefined ? copyMark : `${copyMark}:${itemIndex}`;
    const trail: Trail = [];
    const inherited = this.parent ? { ...this.identity, ...identity } : identity;
    const scope = new Scope(
      this.frame,
      trail,
      new Account(this.account),
      this,
      this.keySuffix + suffix,
      inherited,
    );
    scope.trailIndex = this.trail.push(trail) - 1;
    scope.contributions = this.contributions;
    scope.lastFailure = this.lastFailure;
    return scope;
  }

  get itemIndex(): number | undefined {
    return this.identity.itemIndex;
  }

  read(slot: number): Held | undefined {
    return this.slots.get(slot);
  }

  /** What this branch itself wrote. */
  written(slot: number): Held | undefined {
    const held = this.slots.getOwn(slot);
    return held?.isLent ? undefined : held;
  }

  /** Gives a branch its item. The branch can read it, but it is no result of the branch. */
  lend(write: Write, item: Handle, producer: ComponentId): void {
    const held: Held = { handle: item, producer, label: write.shape.label, length: undefined, isLent: true };
    for (const slot of write.slots) this.set(slot, held);
  }

  set(slot: number, held: Held | undefined): void {
    const keepsHistory = this.frame.plan.graph.slots[slot]?.keepsHistory;
    this.slots.set(slot, held && keepsHistory ? { ...held, older: this.read(slot) } : held);
  }

  write(write: Write, handle: Handle, producer: ComponentId, length: number | undefined): void {
    const held: Held = { handle, producer, label: write.shape.label, length };
    for (const slot of write.slots) this.set(slot, held);
  }

  contribute(node: string, handle: Handle): void {
    this.contributions = { node, handle, previous: this.contributions };
  }

  /** Appends what a branch contributed after `base`. */
  adoptContributions(newest: Contribution | undefined, base: Contribution | undefined): void {
    if (newest === base) return;
    const added: Contribution[] = [];
    for (let one = newest; one && one !== base; one = one.previous) added.push(one);
    for (const { node, handle } of added.reverse()) this.contribute(node, handle);
  }

  /** Carries on from where a branch that left its launch stands. */
  adopt(branch: Scope): void {
    this.slots.adopt(branch.slots);
    this.contributions = branch.contributions;
    this.lastFailure = branch.lastFailure;
    this.inStepLimitHandler = branch.inStepLimitHandler;
  }

  /** Counts a visit and returns its number. */
  countVisit(node: number): number {
    const number = this.visitsOf(node) + 1;
    this.visits.set(node, number);
    return number;
  }

  /** However a branch ends, its visits count. All the items and copies of one launch are one visit. */
  endBranch(): void {
    const parent = known(this.parent, "a branch's launch");
    const highest = (parent.branchVisits ??= new Overlay());
    for (let cell = this.visits.newest; cell; cell = cell.next) {
      if (cell.value > (highest.get(cell.key) ?? 0)) highest.set(cell.key, cell.value);
    }
    const only = this.trail.length === 1 ? this.trail[0] : undefined;
    if (only) parent.trail[this.trailIndex] = only;
  }

  /** Takes over the branches' visits, which none of them may see while its siblings run. */
  endLaunch(): void {
    if (this.branchVisits) this.visits.adopt(this.branchVisits);
    this.branchVisits = undefined;
  }

  /** `node`, `node#2` for a later visit, `node~2` for a further copy, `node:7` for an item, `child/node`. */
  keyOf(node: FlowNode, visit: number): string {
    const own = (visit === 1 ? node.name : `${node.name}#${visit}`) + this.keySuffix;
    const { startedBy } = this.frame.execution;
    return startedBy ? `${startedBy.key}/${own}` : own;
  }

  visitOf(node: StepNode, number: number): Visit {
    return {
      key: this.keyOf(node, number),
      execution: this.frame.execution,
      node,
      number,
      itemIndex: this.identity.itemIndex,
      copy: this.identity.copy,
      inputs: this.inputsOf(node),
      contributions: this.contributions,
      item: this.identity.item,
      lastFailure: this.lastFailure,
      hasQuorum: this.hasQuorum,
    };
  }

  visitsOf(node: number): number {
    return this.visits.get(node) ?? 0;
  }

  private inputsOf({ reads }: StepNode): (Held | undefined)[] {
    const inputs = new Array<Held | undefined>(reads.length);
    let index = 0;
    for (const { slot } of reads) inputs[index++] = this.read(slot);
    return inputs;
  }
}
