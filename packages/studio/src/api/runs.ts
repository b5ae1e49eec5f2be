import type { FieldType } from "@agboss/core";

export type RunStatus = "running" | "paused" | "finished" | "failed" | "cancelled";

interface RunError {
  readonly code: string;
  readonly message: string;
}

export interface RunRow {
  readonly id: string;
  readonly thread: string;
  readonly owner: string | undefined;
  readonly workflow: string;
  readonly status: RunStatus;
  readonly startedAt: string;
  readonly updatedAt: string;
  readonly finish: string | undefined;
  readonly errorCode: string | undefined;
}

export interface RunPage {
  readonly runs: readonly RunRow[];
  readonly next: string | undefined;
}

/** Every value in it is masked. */
export interface Run extends RunRow {
  readonly version: string;
  readonly start: string;
  readonly forkedFrom: { readonly executionId: string; readonly step: string } | undefined;
  readonly input: unknown;
  readonly output: unknown;
  readonly error: RunError | undefined;
  /** It has work to do, and this studio's app is not doing it. */
  readonly isStranded: boolean;
  readonly spend: Spend;
  readonly pauses: readonly OpenPause[];
  readonly undos: readonly Undo[];
  /** If today's code cannot replay it, it has no events. This says why, and what its journal holds. */
  readonly unreadable?: { readonly reason: string; readonly journal: readonly JournalLine[] } | undefined;
}

export interface Spend {
  readonly totalUsd: number;
  readonly calls: number;
  readonly callsWithUnknownCost: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
}

export interface OpenPause {
  readonly id: string;
  readonly kind: "approval" | "question";
  readonly node: string;
  readonly tool: string | undefined;
  readonly args: unknown;
  readonly role: string | undefined;
  readonly expiresAt: string | undefined;
  /** What answers a question. */
  readonly answer: FieldType | undefined;
}

export interface Undo {
  readonly key: string;
  readonly undo: string | undefined;
  readonly status: "done" | "failed" | "unknown";
  readonly error: string | undefined;
}

export interface JournalLine {
  readonly at: string;
  readonly type: string;
  readonly key: string | undefined;
  readonly detail: string;
}

export interface NewRun {
  readonly workflow: string;
  readonly start: string;
  readonly input: unknown;
  readonly thread?: string | undefined;
  readonly owner?: string | undefined;
}

export interface PauseAnswer {
  readonly pauseId: string;
  readonly approved?: boolean | undefined;
  readonly reason?: string | undefined;
  readonly answer?: unknown;
  /** Who answers for a role. */
  readonly answeredBy?: string | undefined;
}

interface OfStep {
  readonly node: string;
  /** The visit's key, such as `quote-workflow/price-action#2:7`. */
  readonly step: string;
}

/** The runtime's events, as far as the page reads them. Each stream begins at the run's start. */
export type RunEvent = { readonly at: string } & (
  | { readonly type: "run-started" | "run-cancelled" | "run-retried" }
  | { readonly type: "run-rested"; readonly isOver: boolean }
  | (OfStep & {
      readonly type: "step-started";
      readonly kind: "agent" | "action" | "router" | "pause" | "finish";
      readonly isUndo: boolean;
    })
  | (OfStep & {
      readonly type: "step-finished";
      readonly output: unknown;
      readonly routes: readonly string[] | undefined;
      /** The label of the output's shape, unless a judge or a guardrail came after it. */
      readonly gave: string | undefined;
    })
  | (OfStep & { readonly type: "step-failed"; readonly error: RunError })
  | (OfStep & { readonly type: "step-aborted" })
  | (OfStep & { readonly type: "token"; readonly call: string; readonly text: string })
  | (OfStep & { readonly type: "tokens-voided"; readonly call: string })
  | {
      readonly type: "model-called";
      /** The key of the effect that made the call. */
      readonly key: string;
      readonly caller: string;
      readonly model: string;
      readonly inputTokens: number | undefined;
      readonly outputTokens: number | undefined;
      readonly costUsd: number | undefined;
    }
  | (OfStep & {
      readonly type: "tool-started";
      readonly callId: string;
      readonly tool: string;
      readonly args: unknown;
    })
  | (OfStep & {
      readonly type: "tool-finished";
      readonly callId: string;
      readonly result: unknown;
      readonly error: string | undefined;
    })
  | (OfStep & {
      readonly type: "pause-opened";
      readonly ask: string;
      readonly pause: {
        readonly tool: string | undefined;
        readonly role: string | undefined;
        readonly args: unknown;
      };
    })
  | (OfStep & {
      readonly type: "pause-closed";
      readonly ask: string;
      readonly outcome: "approved" | "rejected" | "answered" | "expired" | "withdrawn";
    })
);

export interface ForkNode {
  readonly name: string;
  readonly workflow: string;
  readonly kind: "start" | "agent" | "action" | "router" | "pause" | "workflow" | "finish" | "arbiter";
  readonly model: string | undefined;
  readonly tools: readonly { readonly name: string }[];
  readonly stages: readonly string[];
  readonly isUndo: boolean;
}

/** The runtime's plan of a fork, as far as the page reads it. */
export interface ForkPlan {
  /** Names the app that made it. A fork is refused by any other, since other code would run. */
  readonly app: string;
  readonly refusal: string | undefined;
  readonly reused: readonly Omit<JournalLine, "at">[];
  readonly runsNow: readonly {
    readonly key: string;
    readonly effect: "step" | "model" | "tool" | "stage" | "ask" | "vote" | "extract";
    readonly tool: string | undefined;
    readonly node: ForkNode;
  }[];
  readonly mayRun: readonly ForkNode[];
  readonly undos: readonly {
    readonly key: string;
    readonly isShared: boolean;
    readonly wasUndone: boolean;
  }[];
}
