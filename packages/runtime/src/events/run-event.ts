import type { Pause, PausedResult, RunResult } from "../app/result.js";

interface EventError {
  readonly code: string;
  readonly message: string;
}

/** The visit of a node that an event belongs to. */
export interface StepRef {
  readonly node: string;
  /** Tells visits apart: `quote-workflow/price-action#2:7` is the second visit, for item 7, in a nested workflow. */
  readonly step: string;
}

/** What happened. It is plain data, and sensitive fields are `***` in all of it but a finished run's `output`. */
export type RunEventBody =
  | { readonly type: "run-started"; readonly workflow: string; readonly start: string }
  | (StepRef & {
      readonly type: "step-started";
      readonly kind: "agent" | "action" | "router" | "pause" | "finish";
      readonly isUndo: boolean;
    })
  | (StepRef & {
      readonly type: "step-finished";
      readonly output: unknown;
      readonly routes: readonly string[] | undefined;
    })
  | (StepRef & { readonly type: "step-failed"; readonly error: EventError })
  /** Its result is no longer wanted. */
  | (StepRef & { readonly type: "step-aborted" })
  /** More of an agent's text. `call` tells its model calls apart. */
  | (StepRef & { readonly type: "token"; readonly call: string; readonly text: string })
  /** Discard that call's text so far: its attempt failed, or its text will come again from the start. */
  | (StepRef & { readonly type: "tokens-voided"; readonly call: string })
  /** A figure that the provider did not report is absent. */
  | {
      readonly type: "model-called";
      readonly caller: string;
      readonly model: string;
      readonly inputTokens: number | undefined;
      readonly outputTokens: number | undefined;
      readonly costUsd: number | undefined;
    }
  /** `args` is absent if they do not fit the tool. */
  | (StepRef & {
      readonly type: "tool-started";
      readonly callId: string;
      readonly tool: string;
      readonly args: unknown;
    })
  /** `error` is what the model is told instead of a result. A result that was cut short is absent. */
  | (StepRef & {
      readonly type: "tool-finished";
      readonly callId: string;
      readonly tool: string;
      readonly result: unknown;
      readonly error: string | undefined;
    })
  /** `ask` pairs it with its `pause-closed`. Other branches may still be running. */
  | (StepRef & { readonly type: "pause-opened"; readonly ask: string; readonly pause: Pause })
  | (StepRef & {
      readonly type: "pause-closed";
      readonly ask: string;
      readonly outcome: "approved" | "rejected" | "answered" | "expired" | "withdrawn";
    })
  /** The run has taken a cancel. Its flow may catch that. */
  | { readonly type: "run-cancelled" }
  | { readonly type: "run-retried" }
  | { readonly type: "run-failed"; readonly error: EventError }
  /** The run has finished, or paused. */
  | { readonly type: "result"; readonly result: RunResult | PausedResult };

export type RunEvent<Result = RunResult | PausedResult> = (
  Exclude<RunEventBody, { readonly type: "result" }> | { readonly type: "result"; readonly result: Result }
) & {
  /** `app.watch` goes on after this event, given it as `after`. */
  readonly cursor: string;
  readonly executionId: string;
  readonly thread: string;
  /** In ISO 8601. For tokens, the time of the event before them. */
  readonly at: string;
};
