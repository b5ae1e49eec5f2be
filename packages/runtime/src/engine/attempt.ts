import type { Effect, FailedEntry, SpendRecord } from "@agboss/core";
import type { Decision } from "../effects/pauses/decision.js";
import type { Run } from "./run.js";

/** One performance of an effect. */
export class Attempt {
  /** Its model calls so far, journaled however the attempt ends. The list is replaced, never changed. */
  spend: readonly SpendRecord[] | undefined;
  /** Releases what the attempt holds, such as a timer, if it is aborted. */
  onAbort: ((reason: unknown) => void) | undefined;
  /** What a failure's entry should say beyond the error. */
  failure: Pick<FailedEntry, "late" | "value" | "causes"> | undefined;
  /** What a channel decided at once. The engine stores it before the attempt's outcome. */
  decision: Decision | undefined;
  private controller: AbortController | undefined;
  private aborted: { readonly reason: unknown } | undefined;

  constructor(
    readonly run: Run,
    readonly effect: Effect,
    /** The attempt that this is one try of, and that journals its spend. */
    private readonly whole?: Attempt,
  ) {}

  /** Made on first use: an `AbortController` costs more than all the rest of a step. */
  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.aborted) this.controller.abort(this.aborted.reason);
    return this.controller.signal;
  }

  get isAborted(): boolean {
    return this.aborted !== undefined;
  }

  /** Puts `records` in the place of `replaced`, at the end of the spend. */
  bill(records: readonly SpendRecord[], replaced?: SpendRecord): void {
    if (this.whole) return this.whole.bill(records, replaced);
    const spend = [...(this.spend ?? []).filter((record) => record !== replaced), ...records];
    this.spend = spend.length > 0 ? spend : undefined;
  }

  abort(reason: unknown): void {
    this.aborted ??= { reason };
    this.onAbort?.(reason);
    this.controller?.abort(reason);
  }
}
