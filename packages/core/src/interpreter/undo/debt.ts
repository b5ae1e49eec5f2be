import type { Effect, Execution, Visit } from "../../effects/effect.js";
import type { Handle, Held } from "../../effects/handle.js";
import type { Success } from "../../effects/outcome.js";
import { exitOf } from "../../manifest/graph.js";
import type { Frame } from "../frame.js";
import { type Done, Failed, type Task } from "../scheduler.js";
import type { Scope } from "../scope.js";
import type { Account } from "./account.js";
import { Flight } from "./flight.js";

/** What one visit of a step may leave to undo. An action that only commits has one too, to be waited for. */
export class Debt {
  isOwed = false;
  /** The entry by which it came to be owed. The highest is undone first. */
  entry = 0;
  /** Its result is not part of the run, so no finish and no action commits it. */
  isAbandoned = false;
  /** One of a launch's many, which a single undo in the flow cannot stand for. */
  isPerItem = false;
  /** The undo's visit, with the scope as the step left it. */
  undo: Visit | undefined;
  readonly frame: Frame;
  readonly flights = new Set<Flight>();
  private readonly account: Account;

  constructor(
    readonly serial: number,
    readonly visit: Visit,
    scope: Scope,
  ) {
    const { undo } = visit.node;
    this.undo = undo && {
      ...scope.visitOf({ ...undo.node, isUndo: true }, visit.number),
      key: `${visit.key}:compensation`,
    };
    this.frame = scope.frame;
    this.account = scope.account;
  }

  /** Performs the action, or one of the agent's tool calls. */
  *perform(effect: Effect): Task<Done> {
    const flight: Flight = new Flight(this.frame.run.scheduler, effect, (result) =>
      this.land(flight, result),
    );
    this.flights.add(flight);
    return yield* flight.outcome();
  }

  /** The step has acted. What it gave, if anything, goes into the scope that the undo reads. */
  incur(entry: number, { gave, length }: Pick<Success, "gave" | "length">): void {
    const { undo } = this;
    if (!undo) return;
    this.isOwed = true;
    this.entry = entry;
    if (gave === undefined) return;

    const { node } = this.visit;
    const handle: Handle = { kind: "entry", entry };
    const { writes } = exitOf(node, gave);
    const inputs = undo.node.reads.map(({ slot }, index): Held | undefined => {
      const older = undo.inputs[index];
      const write = writes.find(({ slots }) => slots.includes(slot));
      return write ? { handle, producer: node.component, label: write.shape.label, length, older } : older;
    });
    const previous = undo.contributions;
    this.undo = {
      ...undo,
      inputs,
      contributions: node.contributes ? { node: node.name, handle, previous } : previous,
    };
  }

  private land(flight: Flight, result: Done | Failed | undefined): void {
    this.flights.delete(flight);
    const { saga } = this.frame.run;
    const isTool = flight.effect.kind === "tool";
    if (result && !(result instanceof Failed)) {
      if (!isTool) this.returned(result.entry, result.facts, flight.isStray);
      else if (!result.facts.skipped) this.incur(result.entry, {});
      return;
    }
    const late = result ? result.facts.type === "failed" && result.facts.late : "unknown";
    if (late === "unknown") {
      saga.report(this, "unknown", flight.effect.key);
      // An agent owes as soon as a tool has started.
      if (isTool) this.incur(saga.latestEntry, {});
    } else if (late) {
      this.returned(saga.latestEntry, late, true);
    }
  }

  private returned(entry: number, facts: Pick<Success, "gave" | "length">, isTooLate: boolean): void {
    const { node, execution } = this.visit;
    for (const debt of node.commits ? this.account.owed() : []) {
      const isCommitted =
        debt.visit.node.undo?.committedBy === node.component && isWithin(debt.visit.execution, execution);
      if (isCommitted && !debt.isAbandoned) debt.isOwed = false;
    }
    this.incur(entry, facts);
    this.isAbandoned = isTooLate;
  }
}

function isWithin(inner: Execution | undefined, outer: Execution): boolean {
  return !!inner && (inner === outer || isWithin(inner.startedBy?.execution, outer));
}

export function newestFirst(debts: readonly Debt[]): Debt[] {
  return debts.toSorted((a, b) => b.entry - a.entry);
}
