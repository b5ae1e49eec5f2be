import type { Runner } from "@agboss/runtime";

/** In milliseconds. */
export interface Timeouts {
  /** A silent worker keeps its steps for this long. */
  readonly heartbeat: number;
  /** It keeps a decision that it has begun for this long, which has to be enough to replay a full history. */
  readonly decision: number;
  /** A decision waits this long for the worker that has the history, before another has to replay it. */
  readonly sticky: number;
}

/** The store's lease says how long a dead process keeps its work, on either engine. */
export function timeoutsOf({ app }: Runner): Timeouts {
  const { milliseconds: lease } = app.store.checkpoints.lease;
  return {
    heartbeat: within(1000, lease, 3_600_000),
    decision: within(10_000, lease, 120_000),
    sticky: within(1000, lease / 3, 10_000),
  };
}

function within(least: number, value: number, most: number): number {
  return Math.round(Math.min(Math.max(value, least), most));
}
