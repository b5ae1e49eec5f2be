import type { ComponentId } from "@agboss/core";
import type { UndoableNode } from "../../model/steps.js";

/**
 * A watched debt that is open lists the newer debts with the same undo, each by the action that commits it: a
 * visit of the undo closes those first.
 */
type Debt = readonly (ComponentId | null)[] | "undone";

/** What one path has done so far to the debts that are watched. Equal ledgers are one object. */
export interface Ledger {
  /** One for each watched step that has run. */
  readonly debts: readonly Debt[];
  /** The path is a side path, and every watched step had run when a handler took it there. */
  readonly isOwed: boolean;
}

/**
 * Follows one visit of a step, to find it open at a finish; or one visit each of two steps, to find the older
 * undone first. A run's whole list of debts would take a state for each path; this takes a few for each node.
 * Each event gives the ledgers that can follow it: none once the mistake cannot happen any more, and two where a
 * visit may or may not be the one to watch.
 */
export class Watch {
  private readonly ledgers = new Map<string, Ledger>();
  readonly empty = this.ledger([], false);

  constructor(
    /** Oldest first. */
    private readonly steps: readonly UndoableNode[],
    /** No more newer debts are counted: that many outlast every visit of their undo that the flow has. */
    private readonly mostNewer: number,
  ) {}

  opened(before: Ledger, { component, undo }: UndoableNode): Ledger[] {
    const debts = before.debts.map((debt, at) =>
      debt === "undone" || this.steps[at]?.undo.node.component !== undo.node.component
        ? debt
        : [...debt, undo.committedBy ?? null].slice(0, this.mostNewer),
    );
    const isNext = this.steps[debts.length]?.component === component;
    return [debts, ...(isNext ? [[...debts, []]] : [])].map((one) => this.ledger(one, before.isOwed));
  }

  undone(before: Ledger, undo: ComponentId): Ledger[] {
    const at = this.steps.findIndex((step) => step.undo.node.component === undo);
    const debt = before.debts[at];
    if (!debt || debt === "undone") return [before];
    if (debt.length > 0) return [this.ledger(before.debts.with(at, debt.slice(0, -1)), before.isOwed)];
    const isOldestFirst = this.steps.length > 1 && (at === 0 || before.debts[0] === "undone");
    return before.isOwed && isOldestFirst ? [this.ledger(before.debts.with(at, "undone"), true)] : [];
  }

  committed({ debts, isOwed }: Ledger, action: ComponentId): Ledger[] {
    if (debts.some((debt, at) => debt !== "undone" && this.steps[at]?.undo.committedBy === action)) return [];
    const rest = debts.map((debt) => (debt === "undone" ? debt : debt.filter((one) => one !== action)));
    return [this.ledger(rest, isOwed)];
  }

  caught({ debts }: Ledger): Ledger {
    return this.ledger(debts, debts.length === this.steps.length);
  }

  rejoined(before: Ledger): Ledger[] {
    if (!before.isOwed) return [before];
    return before.debts.includes("undone") ? [] : [this.ledger(before.debts, false)];
  }

  /** Whether a run that finishes with this ledger has made the mistake. */
  isWrongAtFinish({ debts, isOwed }: Ledger): boolean {
    return isOwed && (this.steps.length === 1 || debts.every((debt) => debt === "undone"));
  }

  private ledger(debts: readonly Debt[], isOwed: boolean): Ledger {
    const key = JSON.stringify([debts, isOwed]);
    const ledger = this.ledgers.get(key) ?? { debts, isOwed };
    this.ledgers.set(key, ledger);
    return ledger;
  }
}
