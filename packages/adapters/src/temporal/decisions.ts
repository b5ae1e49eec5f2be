import { sleep } from "@agboss/runtime";
import type { Cluster } from "./cluster.js";

/** The decisions of earlier runs have had a head start. */
const MOST_RUNS = 32;
const ASK_AGAIN_MS = 20;
/** A decision may be with a worker that has died. */
const PATIENCE_MS = 4000;

/**
 * The decisions that this app has set off, by ending a step or by telling Temporal of a run. The SDK drops a decision
 * that is on its way to a worker when that shuts down, and its run then waits for a timeout.
 */
export class Decisions {
  private readonly latest = new Set<string>();

  constructor(private readonly cluster: Cluster) {}

  expect(executionId: string): void {
    const { latest } = this;
    latest.delete(executionId);
    latest.add(executionId);
    const [oldest = ""] = latest;
    if (latest.size > MOST_RUNS) latest.delete(oldest);
  }

  /** Resolves once each has been made, by any worker, or it is of no use to wait. */
  async made(): Promise<void> {
    const until = performance.now() + PATIENCE_MS;
    const waitFor = async (executionId: string): Promise<void> => {
      while ((await this.cluster.workOf(executionId))?.isDeciding && performance.now() < until) {
        await sleep(ASK_AGAIN_MS);
      }
    };
    await Promise.allSettled([...this.latest].map(waitFor));
  }
}
