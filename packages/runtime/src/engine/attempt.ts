import type { Effect, FailedEntry, SpendRecord } from "@agboss/core";
import type { Decision } from "../effects/pauses/decision.js";
import type { Run } from "./run.js";

/** One performance of an effect. */
export class Attempt {
  /** A model call's spend so far. It is journaled however the attempt ends. */
  spend: SpendRecord | undefined;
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

  abort(reason: unknown): void {
    this.aborted ??= { reason };
    this.onAbort?.(reason);
    this.controller?.abort(reason);
  }
}
