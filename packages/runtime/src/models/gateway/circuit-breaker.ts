import type { CircuitBreakerPolicy } from "../../authoring/model-provider.js";
import type { Time } from "./time.js";

/** Leave for one call. One that is aborted, or fails through its own fault, says nothing of the provider. */
export interface Pass {
  end(outcome: "succeeded" | "failed" | "inconclusive"): void;
}

/** The circuit of one model at one provider. It reads the time, and so needs no timer. */
export class CircuitBreaker {
  /** When each of the latest failed calls ended. */
  private failures: number[] = [];
  private openUntil: number | undefined;
  private isProbing = false;
  private readonly ordinary: Pass = { end: (outcome) => (outcome === "failed" ? this.count() : undefined) };

  constructor(
    private readonly policy: CircuitBreakerPolicy,
    private readonly time: Time,
  ) {}

  get isOpen(): boolean {
    return this.openUntil !== undefined;
  }

  admit(): Pass | undefined {
    if (this.openUntil === undefined) return this.ordinary;
    if (this.isProbing || this.time.now() < this.openUntil) return undefined;
    this.isProbing = true;
    return {
      end: (outcome) => {
        this.isProbing = false;
        if (outcome === "succeeded") this.openUntil = undefined;
        if (outcome === "failed") this.open();
      },
    };
  }

  private count(): void {
    // A call that began before the circuit opened does not keep it open for longer.
    if (this.isOpen) return;
    const now = this.time.now();
    this.failures = [...this.failures.filter((at) => now - at < this.policy.window.milliseconds), now];
    if (this.failures.length >= this.policy.failureThreshold) this.open();
  }

  private open(): void {
    this.failures = [];
    this.openUntil = this.time.now() + this.policy.openFor.milliseconds;
  }
}
