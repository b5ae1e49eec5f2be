import type { Execution, Refusal, Visit } from "../effects/effect.js";
import type { Contribution, Handle, Held } from "../effects/handle.js";
import { type ComponentId, known } from "../manifest/common.js";
import type { FlowGraph, FlowNode, StepNode, Write } from "../manifest/graph.js";
import type { Failed, Scheduler, Task } from "./scheduler.js";

/** What the interpreter needs of a workflow. */
export interface WorkflowPlan {
  readonly id: ComponentId;
  readonly name: string;
  readonly graph: FlowGraph;
}

/** What all executions of one run share. */
export interface Run {
  readonly scheduler: Scheduler;
  readonly maxSteps: Readonly<Record<string, number>>;
  readonly planOf: (workflow: ComponentId) => WorkflowPlan;
}

/** The state of one execution that its branches share. */
export class Frame {
  /** Steps taken so far, in nested executions too. */
  steps = 0;
  readonly maxSteps: number;

  constructor(
    readonly run: Run,
    readonly plan: WorkflowPlan,
    readonly execution: Execution,
    readonly parent: Frame | undefined,
  ) {
    this.maxSteps = Object.hasOwn(run.maxSteps, plan.name) ? (run.maxSteps[plan.name] ?? Infinity) : Infinity;
  }

  node(index: number): FlowNode {
    return known(this.plan.graph.nodes[index], "a node");
  }
}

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
  picked: readonly string[] = [];
  hasQuorum = false;
  /** The actions that directly follow a caught step limit still run; otherwise no handler could. */
  inStepLimitHandler = false;

  private readonly slots = new Map<number, Held | undefined>();
  private readonly visits = new Map<FlowNode, number>();
  private lent: Handle | undefined;

  private constructor(
    readonly frame: Frame,
    readonly trail: Trail,
    private readonly parent: Scope | undefined,
    private readonly keySuffix: string,
    private readonly identity: BranchIdentity,
  ) {}

  static of(frame: Frame, trail: Trail, contributions: Contribution | undefined): Scope {
    const scope = new Scope(frame, trail, undefined, "", {});
    scope.contributions = contributions;
    return scope;
  }

  branch(identity: BranchIdentity): Scope {
    const { itemIndex, copy } = identity;
    // A first copy goes unmarked, unless an outer launch's mark could then be taken for its own.
    const copyMark = copy !== undefined && (copy > 1 || this.parent) ? `~${copy}` : "";
    const suffix = itemIndex === undefined ? copyMark : `${copyMark}:${itemIndex}`;
    const trail: Trail = [];
    this.trail.push(trail);
    const scope = new Scope(this.frame, trail, this, this.keySuffix + suffix, {
      ...this.identity,
      ...identity,
    });
    scope.contributions = this.contributions;
    scope.lastFailure = this.lastFailure;
    return scope;
  }

  get itemIndex(): number | undefined {
    return this.identity.itemIndex;
  }

  read(slot: number): Held | undefined {
    const own = this.slots.get(slot);
    return own ?? (this.slots.has(slot) ? undefined : this.parent?.read(slot));
  }

  /** What this branch itself wrote. */
  written(slot: number): Held | undefined {
    const held = this.slots.get(slot);
    return held?.handle === this.lent ? undefined : held;
  }

  /** Gives a branch its item. The branch can read it, but it is no result of the branch. */
  lend(write: Write, item: Handle, producer: ComponentId): void {
    this.lent = item;
    this.write(write, item, producer, undefined);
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

  /** Appends what another scope contributed after `base`. */
  adoptContributions(from: Scope, base: Contribution | undefined): void {
    const added: Contribution[] = [];
    for (let one = from.contributions; one && one !== base; one = one.previous) added.push(one);
    for (const { node, handle } of added.reverse()) this.contribute(node, handle);
  }

  /** Carries on from where a branch that left its launch stands. */
  adopt(branch: Scope): void {
    for (const [slot, held] of branch.slots) this.slots.set(slot, held);
    this.contributions = branch.contributions;
    this.lastFailure = branch.lastFailure;
    this.inStepLimitHandler = branch.inStepLimitHandler;
  }

  /** Counts a visit and returns its number. */
  countVisit(node: FlowNode): number {
    const number = this.visitsOf(node) + 1;
    this.visits.set(node, number);
    return number;
  }

  /** All the items and copies of one launch count as one visit, so the counts merge by their highest. */
  mergeVisits(branch: Scope): void {
    for (const [node, count] of branch.visits) {
      if (count > this.visitsOf(node)) this.visits.set(node, count);
    }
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
      inputs: node.reads.map((read) => this.read(read.slot)),
      contributions: this.contributions,
      item: this.identity.item,
      lastFailure: this.lastFailure,
      hasQuorum: this.hasQuorum,
    };
  }

  private visitsOf(node: FlowNode): number {
    return this.visits.get(node) ?? this.parent?.visitsOf(node) ?? 0;
  }
}

/** A failure as a value that a side path or a join can read. */
export function heldFailure(failure: Failed): Held {
  const { node, component, itemIndex } = known(failure.origin, "a failure's origin");
  const handle: Handle = { kind: "failure", entry: failure.entry, node, itemIndex };
  return { handle, producer: component, label: "StepFailureDto", length: undefined };
}

/** Fails the current step. The refusal goes through the journal, like every other failure. */
export function* refuse(key: string, node: FlowNode, refusal: Refusal): Task<never> {
  yield { kind: "refuse", key: `${key}!${refusal.rule}`, node: node.name, refusal };
  throw new Error("Internal error in agboss: the engine let a refusal succeed.");
}
