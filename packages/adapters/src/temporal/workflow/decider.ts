import {
  type Basis,
  type Effect,
  type EffectPort,
  type Fact,
  type Fiber,
  Interpreter,
  known,
  type Position,
  type Report,
  type WorkflowPlan,
} from "@agboss/core";

/** The interpreter, fed with the journal's facts in the journal's order, however their reports arrive. */
export class Decider implements EffectPort, Position {
  /** The effects that a worker has to perform. Timers and pauses settle in a catch-up. */
  readonly open = new Map<string, Effect>();
  /** Their keys in the order that they were asked for, until each is taken. */
  readonly asked = new Set<string>();
  length = 1;
  /** The journal is known to be this long. */
  known = 1;
  private readonly waiters = new Map<string, Fiber>();
  private readonly early = new Map<number, Fact>();
  private readonly interpreter: Interpreter;

  constructor(
    readonly version: string,
    { plans, beginning }: Basis,
  ) {
    const planOf = (id: string): WorkflowPlan =>
      known(
        plans.find((plan) => plan.id === id),
        "a workflow's plan",
      );
    this.interpreter = new Interpreter(known(plans[0], "the run's plan"), planOf, beginning, this);
  }

  take({ length, facts }: Report): void {
    this.known = Math.max(this.known, length);
    for (const fact of facts) if (fact.index >= this.length) this.early.set(fact.index, fact);
    for (let fact = this.early.get(this.length); fact; fact = this.early.get(this.length)) {
      const { index, entry = index, outcome } = fact;
      this.early.delete(this.length++);
      if (outcome) {
        this.interpreter.accept(entry, outcome, "key" in outcome ? this.close(outcome.key) : undefined);
      }
    }
  }

  start(effect: Effect, waiter: Fiber): void {
    this.waiters.set(effect.key, waiter);
    if (effect.kind === "timer" || effect.kind === "pause") return;
    this.open.set(effect.key, effect);
    this.asked.add(effect.key);
  }

  /** An activity that has begun reads of this in the journal, and ends by itself. */
  abort({ key }: Effect): void {
    this.close(key);
  }

  interrupt(): void {
    // Its activity reads of it in the journal, and still gives an outcome.
  }

  /** Gives what waited for the effect. */
  private close(key: string): Fiber | undefined {
    const waiter = this.waiters.get(key);
    this.waiters.delete(key);
    this.open.delete(key);
    this.asked.delete(key);
    return waiter;
  }
}
