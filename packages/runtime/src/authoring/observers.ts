import type { Spend } from "../app/result.js";
import type { Duration } from "../units/units.js";

// What observers are told. Every value is the observer's own copy, with its sensitive fields masked.

export interface ExecutionEvent {
  /** The run's id or, for a nested workflow, that id and the key of its visit. */
  readonly executionId: string;
  readonly parentExecutionId: string | undefined;
  /** The run's id. */
  readonly rootExecutionId: string;
  readonly threadId: string;
  readonly tenantId: string;
  readonly workflow: string;
}

export interface NodeEvent extends ExecutionEvent {
  readonly node: string;
  /** The key of the node's visit, which is unique in the run. */
  readonly step: string;
}

export interface ObservedError {
  readonly code: string;
  readonly message: string;
}

/** What every End event adds to its Start. */
export interface EventEnding {
  /** `aborted`: the run no longer needed it, was cancelled, or was halted in this process. */
  readonly status: "finished" | "failed" | "aborted" | "paused";
  readonly error: ObservedError | undefined;
  /** Since its Start. */
  readonly duration: Duration;
}

export interface ExecutionStartEvent extends ExecutionEvent {
  /** It goes on from the store: after a pause, in a retry or a recovery, or to be cancelled. */
  readonly isResumed: boolean;
  /** Absent for a nested workflow. */
  readonly input?: unknown;
}

export interface ExecutionEndEvent extends ExecutionStartEvent, EventEnding {
  readonly finish?: string;
  readonly output?: unknown;
  /** The whole run's, since it began. Absent for a nested workflow. */
  readonly spend?: Spend;
}

export type ExecutionResumeEvent = ExecutionEvent;

export interface ExecutionPauseEvent extends ExecutionEvent {
  /** What the run waits for. A pause's id is the right to answer it, and is left out. */
  readonly pauses: readonly {
    readonly kind: "approval" | "question";
    readonly node: string;
    readonly tool: string | undefined;
    readonly expiresAt: string | undefined;
  }[];
}

export interface ExecutionErrorEvent extends ExecutionEvent {
  readonly error: ObservedError;
}

/** A call that was refused before any run began or went on. */
export interface ExecutionRejectedEvent extends ObservedError {
  readonly operation: "execute" | "resume" | "retry" | "cancel";
  readonly threadId?: string;
  readonly tenantId: string;
}

export interface ActionStartEvent extends NodeEvent {
  /** The value of each field of its `input`, if it declares one. */
  readonly input?: Readonly<Record<string, unknown>>;
}

export interface ActionEndEvent extends ActionStartEvent, EventEnding {
  readonly output?: unknown;
}

export type AgentStartEvent = ActionStartEvent;
export type AgentEndEvent = ActionEndEvent;
export type RouterStartEvent = ActionStartEvent;

export interface RouterEndEvent extends RouterStartEvent, EventEnding {
  readonly routes?: readonly string[];
}

export interface ToolStartEvent extends NodeEvent {
  readonly tool: string;
  readonly callId: string;
  /** Absent if they do not fit the tool's input. */
  readonly args?: unknown;
}

export interface ToolEndEvent extends ToolStartEvent, EventEnding {
  readonly result?: unknown;
}

/** One call, with its retries and fallbacks. Its messages are text, whose sensitive fields cannot be told, so they are left out. */
export interface ModelStartEvent extends NodeEvent {
  /** As in the run's spend. */
  readonly caller: string;
  readonly model: string;
}

export interface ModelEndEvent extends ModelStartEvent, EventEnding {
  /** The last that was tried. A scripted model has none. */
  readonly provider?: string;
  /** After any replacement or fallback. */
  readonly responseModel?: string;
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly cacheReadTokens?: number;
  readonly cacheWriteTokens?: number;
  readonly costUsd?: number;
}

export interface RagStartEvent extends NodeEvent {
  readonly rag: string;
  readonly topK: number;
}

export interface RagEndEvent extends RagStartEvent, EventEnding {
  /** One for each result. */
  readonly sources?: readonly string[];
}

export interface GuardrailStartEvent extends NodeEvent {
  readonly guardrail: string;
  readonly checks: "input" | "output";
}

/** One that blocks has failed, and has a probability too. */
export interface GuardrailEndEvent extends GuardrailStartEvent, EventEnding {
  readonly probability?: number;
}

export interface ChannelStartEvent extends NodeEvent {
  /** The channel, or the role, that the tool names. */
  readonly channel: string;
  readonly tool: string;
}

export interface ChannelEndEvent extends ChannelStartEvent, EventEnding {}

export interface JudgeStartEvent extends NodeEvent {
  readonly judge: string;
  /** How many answers have been sent back before. */
  readonly attempt: number;
}

export interface JudgeEndEvent extends JudgeStartEvent, EventEnding {
  readonly passed?: boolean;
  readonly reason?: string;
  readonly metrics?: Readonly<Record<string, number>>;
}

export interface LaunchItemsTruncatedEvent extends NodeEvent {
  /** The length of the list. */
  readonly count: number;
  readonly maxItems: number;
}

export interface QuorumDecidedEvent extends NodeEvent {
  readonly isReached: boolean;
  readonly accepted: number;
  readonly needed: number;
  readonly isTimedOut: boolean;
}
