import type { SpendRecord } from "@agboss/core";

/** What a run's model calls used and cost. */
export interface Spend {
  /** The sum over the calls whose cost is known. */
  readonly totalUsd: number;
  readonly calls: number;
  /** Calls that were aborted, or whose provider reported no cost. They are not in `totalUsd`. */
  readonly callsWithUnknownCost: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly cacheReadTokens: number;
  /** Dollars by model id. */
  readonly byModel: Readonly<Record<string, number>>;
  /** Dollars by an agent's name, or by `router:<name>` or `arbiter:<name>`. */
  readonly byCaller: Readonly<Record<string, number>>;
  readonly byCategory: Readonly<Record<string, number>>;
  /** Every call, in the order that they ended. */
  readonly trace: readonly SpendRecord[];
}

/** A run that reached a finish. */
export interface RunResult<Finish extends string = string, Output = unknown> {
  readonly executionId: string;
  readonly thread: string;
  readonly status: "finished";
  /** The name of the finish. */
  readonly finish: Finish;
  readonly output: Output;
  /** The names of the nodes visited. The branches of a launch stand in listed or item order. */
  readonly path: readonly string[];
  readonly spend: Spend;
  /** A finished run waits for nothing, and has undone nothing. */
  readonly pauses: readonly unknown[];
  readonly compensations: readonly unknown[];
}
