import type {
  ActionEndEvent,
  ActionStartEvent,
  AgentEndEvent,
  AgentStartEvent,
  ChannelEndEvent,
  ChannelStartEvent,
  ExecutionEndEvent,
  ExecutionErrorEvent,
  ExecutionPauseEvent,
  ExecutionRejectedEvent,
  ExecutionResumeEvent,
  ExecutionStartEvent,
  GuardrailEndEvent,
  GuardrailStartEvent,
  JudgeEndEvent,
  JudgeStartEvent,
  LaunchItemsTruncatedEvent,
  ModelEndEvent,
  ModelStartEvent,
  QuorumDecidedEvent,
  RagEndEvent,
  RagStartEvent,
  RouterEndEvent,
  RouterStartEvent,
  ToolEndEvent,
  ToolStartEvent,
} from "./observers.js";

export interface OnExecutionStart {
  readonly onExecutionStart: (event: ExecutionStartEvent) => unknown;
}

export interface OnExecutionEnd {
  readonly onExecutionEnd: (event: ExecutionEndEvent) => unknown;
}

export interface OnAgentStart {
  readonly onAgentStart: (event: AgentStartEvent) => unknown;
}

export interface OnAgentEnd {
  readonly onAgentEnd: (event: AgentEndEvent) => unknown;
}

export interface OnRouterStart {
  readonly onRouterStart: (event: RouterStartEvent) => unknown;
}

export interface OnRouterEnd {
  readonly onRouterEnd: (event: RouterEndEvent) => unknown;
}

export interface OnToolStart {
  readonly onToolStart: (event: ToolStartEvent) => unknown;
}

export interface OnToolEnd {
  readonly onToolEnd: (event: ToolEndEvent) => unknown;
}

export interface OnModelStart {
  readonly onModelStart: (event: ModelStartEvent) => unknown;
}

export interface OnModelEnd {
  readonly onModelEnd: (event: ModelEndEvent) => unknown;
}

export interface OnRagStart {
  readonly onRagStart: (event: RagStartEvent) => unknown;
}

export interface OnRagEnd {
  readonly onRagEnd: (event: RagEndEvent) => unknown;
}

export interface OnActionStart {
  readonly onActionStart: (event: ActionStartEvent) => unknown;
}

export interface OnActionEnd {
  readonly onActionEnd: (event: ActionEndEvent) => unknown;
}

export interface OnGuardrailStart {
  readonly onGuardrailStart: (event: GuardrailStartEvent) => unknown;
}

export interface OnGuardrailEnd {
  readonly onGuardrailEnd: (event: GuardrailEndEvent) => unknown;
}

export interface OnChannelStart {
  readonly onChannelStart: (event: ChannelStartEvent) => unknown;
}

export interface OnChannelEnd {
  readonly onChannelEnd: (event: ChannelEndEvent) => unknown;
}

export interface OnJudgeStart {
  readonly onJudgeStart: (event: JudgeStartEvent) => unknown;
}

export interface OnJudgeEnd {
  readonly onJudgeEnd: (event: JudgeEndEvent) => unknown;
}

export interface OnExecutionPause {
  readonly onExecutionPause: (event: ExecutionPauseEvent) => unknown;
}

export interface OnExecutionResume {
  readonly onExecutionResume: (event: ExecutionResumeEvent) => unknown;
}

export interface OnExecutionError {
  readonly onExecutionError: (event: ExecutionErrorEvent) => unknown;
}

export interface OnExecutionRejected {
  readonly onExecutionRejected: (event: ExecutionRejectedEvent) => unknown;
}

export interface OnLaunchItemsTruncated {
  readonly onLaunchItemsTruncated: (event: LaunchItemsTruncatedEvent) => unknown;
}

export interface OnQuorumDecided {
  readonly onQuorumDecided: (event: QuorumDecidedEvent) => unknown;
}
