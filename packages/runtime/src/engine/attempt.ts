import type { Effect, SpendRecord } from "@agboss/core";
import type { Run } from "./run.js";

/** One performance of an effect. */
export class Attempt {
  /** A model call's spend so far. It is journaled however the attempt ends. */
  spend: SpendRecord | undefined;
  /** Releases what the attempt holds, such as a timer, if it is aborted. */
  onAbort: (() => void) | undefined;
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

  abort(reason: unknown): void {
    this.aborted ??= { reason };
    this.onAbort?.();
    this.controller?.abort(reason);
  }
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as Partial<PromiseLike<unknown>> | null | undefined)?.then === "function";
}
