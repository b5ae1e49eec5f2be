import type { Contribution, Handle, Held } from "../effects/handle.js";
import { type ComponentId, known } from "../manifest/common.js";
import type { Gather, LaunchNode, StepNode } from "../manifest/graph.js";
import { heldFailure } from "./failures.js";
import type { Failed } from "./scheduler.js";
import type { Scope } from "./scope.js";

export function itemOf(list: Handle, index: number): Handle {
  return list.kind === "list" ? known(list.items[index], "a list's item") : { kind: "item", of: list, index };
}

/** Keeps what the join needs of each branch that has ended, by the branch's index, so that its scope can go. */
export class Join {
  private readonly written: readonly { readonly slot: number; readonly values: (Held | undefined)[] }[];
  private readonly contributions: (Contribution | undefined)[];
  private readonly failures: (Failed | undefined)[];
  /** The latest failure that a branch has handled by itself. */
  private handled: Handle | undefined;

  constructor(
    private readonly scope: Scope,
    private readonly node: LaunchNode,
    private readonly count: number,
  ) {
    const perBranch = <Value>(): (Value | undefined)[] => new Array<Value | undefined>(count).fill(undefined);
    const slots = new Set(node.gathers.flatMap(({ from }) => from));
    this.written = [...slots].map((slot) => ({ slot, values: perBranch<Held>() }));
    this.contributions = perBranch();
    this.failures = perBranch();
  }

  arrived(index: number, branch: Scope): void {
    for (const { slot, values } of this.written) values[index] = branch.written(slot);
    this.contributions[index] = branch.contributions;
    if (branch.lastFailure !== this.scope.lastFailure) this.handled = branch.lastFailure;
  }

  skipped(index: number, failure: Failed): void {
    this.failures[index] = failure;
  }

  hasSkipped(index: number): boolean {
    return this.failures[index] !== undefined;
  }

  failureEntries(): number[] {
    return this.failures.flatMap((failure) => failure?.entry ?? []);
  }

  /** Brings the results of the branches that count, and the failures skipped, into the launch's scope. */
  gather(counts: (index: number) => boolean): void {
    const { scope } = this;
    const base = scope.contributions;
    this.contributions.forEach((newest, index) => {
      if (counts(index)) scope.adoptContributions(newest, base);
    });

    const failures = this.failures.filter((failure) => failure !== undefined).map(heldFailure);
    scope.lastFailure = failures.at(-1)?.handle ?? this.handled ?? scope.lastFailure;

    for (const gather of this.node.gathers) {
      const { mode, slot } = gather;
      const values = mode === "failures" ? failures : this.valuesFor(gather, counts);
      if (mode === "list" || mode === "failures") scope.set(slot, this.listOf(slot, values));
      else if (values.length > 0 || mode === "optional") scope.set(slot, values.at(-1));
    }
  }

  private valuesFor({ from }: Gather, counts: (index: number) => boolean): Held[] {
    const columns = from.map(
      (slot) =>
        known(
          this.written.find((one) => one.slot === slot),
          "a gathered slot",
        ).values,
    );
    const values: Held[] = [];
    for (let index = 0; index < this.count; index++) {
      for (const column of columns) {
        const held = column[index];
        if (held && counts(index)) values.push(held);
      }
    }
    return values;
  }

  /** One flat list, in the branches' order: a branch that gave a list adds its items. */
  private listOf(slot: number, values: readonly Held[]): Held {
    const items: Handle[] = [];
    for (const { handle, length } of values) {
      if (length === undefined) items.push(handle);
      else for (let index = 0; index < length; index++) items.push(itemOf(handle, index));
    }
    return {
      handle: { kind: "list", items },
      producer: values[0]?.producer ?? this.firstTarget(),
      label: known(this.scope.frame.plan.graph.slots[slot], "a slot").label,
      length: items.length,
    };
  }

  private firstTarget(): ComponentId {
    return (this.scope.frame.node(known(this.node.branches[0], "a branch").to) as StepNode).component;
  }
}
