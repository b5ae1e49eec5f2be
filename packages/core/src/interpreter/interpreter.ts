import type { Execution } from "../effects/effect.js";
import type { Handle } from "../effects/handle.js";
import type { Beginning, Outcome } from "../effects/outcome.js";
import { type ComponentId, known } from "../manifest/common.js";
import type { StepNode } from "../manifest/graph.js";
import { Frame, type WorkflowPlan } from "./frame.js";
import { type EffectPort, Failed, type Fiber, Scheduler } from "./scheduler.js";
import { Scope, type Trail } from "./scope.js";
import { Account } from "./undo/account.js";
import { type Compensation, Saga } from "./undo/saga.js";
import { execute, type Finished } from "./walk.js";

export type RunEnd =
  | { readonly status: "finished"; readonly finish: string; readonly output: Handle }
  /** `entry` is the journal entry of the failure that no handler took. */
  | { readonly status: "failed"; readonly entry: number };

/**
 * Decides one run. It is synchronous and deterministic: the same outcomes, in the same order, make it start
 * and abort the same effects. That is what lets an engine resume a run from its journal.
 */
export class Interpreter {
  end: RunEnd | undefined;
  private readonly scheduler: Scheduler;
  private readonly saga: Saga;
  private isEnding = false;
  private readonly trail: Trail = [];
  private readonly root: Fiber;
  /** The places where a fork has yet to take over. */
  private forkedAt: readonly number[] | undefined;

  /** Starts the run's first effects. */
  constructor(
    plan: WorkflowPlan,
    planOf: (workflow: ComponentId) => WorkflowPlan,
    beginning: Beginning,
    port: EffectPort,
  ) {
    this.forkedAt = beginning.forkedAt;
    this.scheduler = new Scheduler(port);
    this.saga = new Saga(this.scheduler, beginning.undoWaitMs);
    const execution: Execution = {
      workflow: plan.id,
      startedBy: undefined,
      input: { kind: "entry", entry: 0 },
    };
    const run = { scheduler: this.scheduler, saga: this.saga, maxSteps: beginning.maxSteps, planOf };
    const scope = Scope.of(
      new Frame(run, plan, execution, undefined),
      this.trail,
      new Account(undefined),
      undefined,
    );
    const start = plan.graph.nodes.find(
      (node): node is StepNode => node.kind === "start" && node.name === beginning.start,
    );
    const task = execute(scope, known(start, "the run's start"), beginning.lengths);
    this.root = this.scheduler.spawn(task, (result) => this.conclude(result));
  }

  /** Once the flow has ended, only its undo is left, and a cancel changes nothing. */
  get takesCancel(): boolean {
    return !this.isEnding;
  }

  /** The steps whose undo is owed. */
  get owed(): Pick<Compensation, "node" | "key" | "undo">[] {
    return this.saga.debts
      .filter(({ isOwed }) => isOwed)
      .map(({ visit, undo }) => ({ node: visit.node.name, key: visit.key, undo: undo?.node.name }));
  }

  /** Whether an undo is owed, or has begun and not ended. */
  get owesUndo(): boolean {
    return this.saga.hasWorkLeft || (this.isEnding && !this.end);
  }

  /** The undos that have ended, in that order. */
  get compensations(): readonly Compensation[] {
    return this.saga.compensations;
  }

  /** Takes the outcome that the journal holds at `entry`. Returns false if nothing was waiting for it. */
  accept(entry: number, outcome: Outcome, waiter?: Fiber): boolean {
    if (this.forkedAt) this.disownDebts(this.forkedAt, entry);
    this.saga.latestEntry = entry;
    if (outcome.type !== "cancelled") {
      if (waiter) this.scheduler.settle(waiter, entry, outcome);
      return !!waiter;
    }
    if (this.isEnding) return false;
    const cancel = new Failed(entry, outcome);
    if (outcome.drops) {
      this.scheduler.abort(this.root);
      this.conclude(cancel);
    } else {
      this.scheduler.interrupt(this.root, cancel);
    }
    return true;
  }

  /** The names of the nodes visited so far; a launch's branches stand in listed or item order. */
  path(): string[] {
    return namesIn(this.trail, []);
  }

  /** What the reused steps did in the world is the original run's to undo. */
  private disownDebts(forkedAt: readonly number[], entry: number): void {
    if (forkedAt.every((place) => place > entry)) return;
    this.forkedAt = forkedAt.filter((place) => place > entry);
    for (const debt of this.saga.debts) debt.isOwed = false;
  }

  private conclude(result: Finished | Failed): void {
    this.isEnding = true;
    const end: RunEnd =
      result instanceof Failed
        ? { status: "failed", entry: result.entry }
        : { status: "finished", finish: result.finish.name, output: result.result.handle };
    this.scheduler.spawn(this.saga.conclude(end.status === "failed"), () => (this.end = end));
  }
}

function namesIn(trail: Trail, names: string[]): string[] {
  for (const part of trail) {
    if (typeof part === "string") names.push(part);
    else namesIn(part, names);
  }
  return names;
}
