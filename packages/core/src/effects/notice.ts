import type { Execution } from "./effect.js";
import type { Handle } from "./handle.js";

interface OfLaunch {
  readonly execution: Execution;
  readonly node: string;
  readonly key: string;
}

/** A decision that no effect shows. Nothing follows from a notice, and a replay gives it again. */
export type Notice =
  | { readonly kind: "entered"; readonly execution: Execution }
  | {
      readonly kind: "finished";
      readonly execution: Execution;
      readonly finish: string;
      readonly output: Handle;
    }
  /** A nested workflow failed with that entry, or without one was aborted. */
  | { readonly kind: "left"; readonly execution: Execution; readonly failure: number | undefined }
  | (OfLaunch & { readonly kind: "truncated"; readonly count: number; readonly maxItems: number })
  | (OfLaunch & {
      readonly kind: "quorum";
      readonly isReached: boolean;
      readonly accepted: number;
      readonly needed: number;
      readonly isTimedOut: boolean;
    });
