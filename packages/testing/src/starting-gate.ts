import { setTimeout } from "node:timers/promises";
import type { Replica, Runner } from "@agboss/runtime";

/** An engine hands out only so many effects at once, so a wider launch begins as it comes. */
const WIDEST = 100;
/** The order is given up rather than the run, if an effect does not come. */
const MOST_LOOKS = 500;
const LOOK_AGAIN_MS = 20;

/**
 * Effects that are asked for together reach a worker in any order. This holds them until all have come, and lets them
 * go in the order of asking, so that parallel branches take a script's replies as they do on the embedded engine.
 */
export class StartingGate {
  private readonly held = new Map<Replica, Map<string, (() => void)[]>>();

  constructor(private readonly runner: Runner) {}

  hold(replica: Replica, key: string): Promise<void> {
    return new Promise((release) => {
      const waiting = this.held.get(replica);
      if (waiting) waiting.set(key, [...(waiting.get(key) ?? []), release]);
      else void this.gather(replica, new Map([[key, [release]]]));
    });
  }

  private async gather(replica: Replica, waiting: Map<string, (() => void)[]>): Promise<void> {
    this.held.set(replica, waiting);
    let due = replica.unbegun;
    for (let looks = 0; looks < MOST_LOOKS && due.length <= WIDEST; looks++) {
      if (due.every((key) => waiting.has(key)) || this.runner.isStopping) break;
      await setTimeout(LOOK_AGAIN_MS);
      due = replica.unbegun;
    }
    this.held.delete(replica);
    for (const key of new Set([...due, ...waiting.keys()])) {
      for (const release of waiting.get(key) ?? []) release();
    }
  }
}
