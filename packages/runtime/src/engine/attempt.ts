import type { Effect, FailedEntry, SpendRecord } from "@agboss/core";
import type { Decision } from "../effects/pauses/decision.js";
import { Abortable } from "./abortable.js";
import type { Run } from "./run.js";

/** One performance of an effect. */
export class Attempt extends Abortable {
  /** Its model calls so far, journaled however the attempt ends. The list is replaced, never changed. */
  spend: readonly SpendRecord[] | undefined;
  /** Releases what the attempt holds, such as a timer, if it is aborted. */
  onAbort: ((reason: unknown) => void) | undefined;
  /** What a failure's entry should say beyond the error. */
  failure: Pick<FailedEntry, "late" | "value" | "causes"> | undefined;
  /** What a channel decided at once. The engine stores it before the attempt's outcome. */
  decision: Decision | undefined;

  constructor(
    readonly run: Run,
    readonly effect: Effect,
    /** The attempt that this is one try of, and that journals its spend. */
    private readonly whole?: Attempt,
  ) {
    super();
  }

  /** Takes `replaced` out of the spend, and puts `record` at its end. */
  bill(record: SpendRecord | undefined, replaced?: SpendRecord): void {
    if (this.whole) return this.whole.bill(record, replaced);
    // Most often there is one record, and each replaces the one before.
    const isOnly = !this.spend || (this.spend.length === 1 && this.spend[0] === replaced);
    const others = isOnly ? undefined : this.spend?.filter((one) => one !== replaced);
    this.spend = record ? (others?.concat(record) ?? [record]) : others;
  }

  override abort(reason: unknown): void {
    if (!this.isAborted) this.reason = reason;
    this.isAborted = true;
    this.onAbort?.(reason);
    super.abort(reason);
  }
}
