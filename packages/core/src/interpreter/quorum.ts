import type { Refusal } from "../effects/effect.js";
import { known } from "../manifest/common.js";
import type { QuorumGroup } from "../manifest/graph.js";
import type { Strands } from "./strands.js";

interface Standing {
  readonly group: QuorumGroup;
  /** Members that have not answered yet. */
  open: number;
  /** The members whose answers count: the first `max` accepted. */
  readonly accepted: Set<number>;
}

/**
 * Counts a quorum's answers. The group of the highest priority that reaches its `min` wins, so a lower one
 * wins only once every higher one is out of reach, or the deadline has passed.
 */
export class Tally {
  isDecided = false;
  private winner: Standing | undefined;
  private deadline: number | undefined;
  private readonly standings: readonly Standing[];

  constructor(
    groups: readonly QuorumGroup[],
    private readonly strands: Strands,
  ) {
    this.standings = groups
      .toSorted((a, b) => a.priority - b.priority)
      .map((group) => ({
        group,
        open: Array.from({ length: strands.count }).filter((_strand, index) => this.belongs(index, group))
          .length,
        accepted: new Set(),
      }));
    this.decide();
  }

  get isReached(): boolean {
    return this.winner !== undefined;
  }

  get result(): { isReached: boolean; accepted: number; needed: number; isTimedOut: boolean } {
    const { accepted, group } = this.winner ?? this.best();
    const isTimedOut = this.deadline !== undefined;
    return { isReached: this.isReached, accepted: accepted.size, needed: group.min, isTimedOut };
  }

  record(strand: number, accepted: boolean): void {
    for (const standing of this.standings) {
      if (!this.belongs(strand, standing.group)) continue;
      standing.open--;
      if (accepted && standing.accepted.size < standing.group.max) standing.accepted.add(strand);
    }
    this.decide();
  }

  /** The deadline has passed: what has not answered never will. */
  expire(entry: number): void {
    this.deadline = entry;
    for (const standing of this.standings) standing.open = 0;
    this.decide();
  }

  /** Whether the join takes this branch's answer. After a miss, it takes those that were accepted. */
  counts(strand: number): boolean {
    return (this.winner ?? this.best()).accepted.has(strand);
  }

  miss(failures: readonly number[]): Refusal {
    const { accepted, group } = this.best();
    return { rule: "quorum", accepted: accepted.size, needed: group.min, deadline: this.deadline, failures };
  }

  private best(): Standing {
    return known(this.standings[0], "a quorum's group");
  }

  private belongs(strand: number, { branches }: QuorumGroup): boolean {
    return !branches || branches.includes(this.strands.at(strand).branch);
  }

  private decide(): void {
    const possible = this.standings.filter(({ group, open, accepted }) => accepted.size + open >= group.min);
    const leading = possible.filter(({ group }) => group.priority === possible[0]?.group.priority);
    this.winner = leading.find(({ group, open, accepted }) => accepted.size === group.max || open === 0);
    this.isDecided = this.winner !== undefined || possible.length === 0;
  }
}
