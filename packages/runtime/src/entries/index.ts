// The app
export type { App, AppOptions } from "../app/app.js";
export type {
  Answer,
  CancelOptions,
  ExecuteOptions,
  ResumeOptions,
  RetryOptions,
  Tenant,
  WatchOptions,
} from "../app/call-options.js";
export { createApp } from "../app/create-app.js";
export type { Knowledge, KnowledgeIndexOptions } from "../app/knowledge.js";
export type {
  CancelResult,
  Compacted,
  Compensation,
  ExecutionOutput,
  Pause,
  PausedResult,
  RecoveryFailure,
  RunReport,
  RunResult,
  Spend,
} from "../app/result.js";
export type { ForkEffect, ForkNode, ForkOptions, ForkPlan } from "../app/views/fork.js";
export type {
  OpenPause,
  Page,
  PageOptions,
  Pauses,
  RunDetails,
  Runs,
  RunSummary,
  Thread,
  Threads,
  ThreadSummary,
  ThreadTurn,
  TimelineEntry,
  ViewOptions,
} from "../app/views/views.js";
export { type NodeDescription, type WorkflowDescription, workflowOf } from "../app/workflow-of.js";
export {
  Application,
  type ApplicationOptions,
  EmptyEnvironment,
  type StoredRunContext,
  Workflow,
  type WorkflowDefaults,
  type WorkflowDefinition,
  type WorkflowOptions,
  WorkflowSettings,
} from "../authoring/modules.js";
export { env, secret } from "../environment/readers.js";
export { Secret } from "../environment/secret.js";
export type { RunEvent, RunEventBody, StepRef } from "../events/run-event.js";

// Components
export {
  Action,
  type ActionOptions,
  Agent,
  type AgentOptions,
  BatchParallelStrategy,
  Tool,
  type ToolOptions,
  WorkflowAction,
  WorkflowFinish,
  type WorkflowFinishOptions,
  WorkflowPause,
  type WorkflowPauseOptions,
  WorkflowStart,
  type WorkflowStartOptions,
} from "../authoring/components.js";
export {
  Arbiter,
  type ArbiterOptions,
  DecidedBy,
  OnAnswer,
  QuorumRouter,
  type RouteOptions,
  Router,
  type RouterOptions,
  SpawnPolicy,
} from "../authoring/deciders.js";
export type { InputOf, OutputOf, Route } from "../authoring/generated.js";
export type {
  ActionHandler,
  Awaitable,
  BatchParallelStrategyHandler,
  Contribution,
  FinishHandler,
  QuorumRouterHandler,
  RouterHandler,
  ToolHandler,
  WorkflowActionHandler,
  WorkflowState,
} from "../authoring/handlers.js";
export type {
  ModelChoice,
  ModelSettings,
  PromptOptions,
  PromptVariables,
} from "../authoring/model-options.js";
export { RetryPolicy } from "../authoring/retry-policy.js";
export {
  type RouteDecision,
  type RouteOutcome,
  ROUTER_FACTORY,
  type RouterEngine,
  type RouteRequest,
  type RouterFactory,
} from "../authoring/router-engine.js";

// Flows
export {
  action,
  agent,
  anyOf,
  caseOf,
  FailurePolicy,
  group,
  type Launch,
  type Path,
  type PathEnd,
  pause,
  route,
  router,
  start,
  toAction,
  toAgent,
  toFinish,
  toPause,
  toRouter,
  toWorkflow,
  workflow,
} from "../authoring/paths.js";
export {
  type History,
  historyOf,
  type HistoryShape,
  type InputFields,
  isVariant,
  listOf,
  type ListShape,
  oneOf,
  type OneOfShape,
  optional,
  type OptionalShape,
  type OutputShape,
  type Produced,
  type ValueOf,
  type ValueShape,
  variant,
  type Variant,
} from "../authoring/shapes.js";
export {
  catchError,
  chain,
  from,
  node,
  parallel,
  type Place,
  type Transition,
} from "../authoring/transitions.js";

// Injection and context
export {
  type ComponentDecorator,
  type Dependencies,
  Injectable,
  InjectionToken,
  type OnDestroy,
  type OnInit,
  type OnStart,
  type OnStop,
  provide,
  type Provider,
  type ValueProvider,
  type WithDeps,
} from "../authoring/injection.js";
export { Clock, IdGenerator } from "../container/infrastructure.js";
export type { ComponentDescriptor, StepDescriptor, WorkflowDescriptor } from "../context/descriptors.js";
export { ExecutionContext } from "../context/execution-context.js";
export type { ActionContext, RunContext, ToolContext } from "../context/handler-context.js";
export { ApplicationContext, type ContextValues, TenantContext } from "../context/levels.js";

// Approvals
export {
  type ApprovalAsk,
  type ApprovalDecision,
  Channel,
  type ChannelAsk,
  type ChannelHandler,
  ChannelOf,
  type ChannelOptions,
  ChannelOutcome,
  ChannelRole,
  type ChannelRoleOptions,
  PauseAnswerer,
  ReplyInterpretation,
  ReplyInterpreter,
  type ReplyInterpreterHandler,
  type ReplyInterpreterInput,
  type ReplyInterpreterOptions,
} from "../authoring/channels.js";
export { AutoApproveChannel, AutoRejectChannel, TerminalUserChannel } from "../channels/standard.js";

// Guardrails, judges and masking
export {
  type GuardrailOptions,
  type GuardrailRefusal,
  InputGuardrail,
  OutputGuardrail,
} from "../authoring/guardrails.js";
export {
  Decision,
  Judge,
  type JudgedToolCall,
  type JudgeHandler,
  type JudgeInput,
  JudgeModel,
  type JudgeOptions,
  JudgeVerdict,
} from "../authoring/judges.js";
export {
  pii,
  PiiAction,
  PiiGroup,
  PiiKind,
  type PiiMatch,
  PiiPolicy,
  type PiiPolicyHandler,
  type PiiPolicyOptions,
  type PiiRefusal,
  type PiiRule,
} from "../authoring/pii.js";

// Knowledge and memory
export {
  Compaction,
  type CompactionOptions,
  CompactionStrategy,
  type MemoryOptions,
  TurnLimit,
} from "../authoring/compaction.js";
export {
  type IndexOptions,
  type IndexProgress,
  type IndexReport,
  Rag,
  type RagBinding,
  type RagConnector,
  RagMode,
  type RagOptions,
  type RagRetrieval,
  type RetrieveOptions,
} from "../authoring/knowledge.js";

// Budgets, health and observers
export {
  Budget,
  type BudgetHandler,
  type BudgetOptions,
  BudgetPeriod,
  BudgetScope,
  type ServiceSpend,
  SpendRecorder,
} from "../authoring/budgets.js";
export {
  type ComponentHealth,
  HealthCheck,
  type HealthCheckHandler,
  type HealthCheckOptions,
  HealthCheckResult,
  HealthComponentKind,
  type HealthReport,
  HealthStatus,
} from "../authoring/health.js";
export type {
  OnActionEnd,
  OnActionStart,
  OnAgentEnd,
  OnAgentStart,
  OnChannelEnd,
  OnChannelStart,
  OnExecutionEnd,
  OnExecutionError,
  OnExecutionPause,
  OnExecutionRejected,
  OnExecutionResume,
  OnExecutionStart,
  OnGuardrailEnd,
  OnGuardrailStart,
  OnJudgeEnd,
  OnJudgeStart,
  OnLaunchItemsTruncated,
  OnModelEnd,
  OnModelStart,
  OnQuorumDecided,
  OnRagEnd,
  OnRagStart,
  OnRouterEnd,
  OnRouterStart,
  OnToolEnd,
  OnToolStart,
} from "../authoring/observer-hooks.js";
export type {
  ActionEndEvent,
  ActionStartEvent,
  AgentEndEvent,
  AgentStartEvent,
  ChannelEndEvent,
  ChannelStartEvent,
  EventEnding,
  ExecutionEndEvent,
  ExecutionErrorEvent,
  ExecutionEvent,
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
  NodeEvent,
  ObservedError,
  QuorumDecidedEvent,
  RagEndEvent,
  RagStartEvent,
  RouterEndEvent,
  RouterStartEvent,
  ToolEndEvent,
  ToolStartEvent,
} from "../authoring/observers.js";

// Stores
export {
  BaseCheckpointSaver,
  CostLedgerRepository,
  ExecutionRecordRepository,
  PausedExecutionRepository,
} from "../store/contracts.js";
export type {
  Commit,
  ExecutionRecord,
  ExecutionStatus,
  Inbox,
  Lease,
  LedgerLimit,
  LedgerRecord,
  LedgerTotal,
  NewExecution,
  NewPause,
  PageQuery,
  PauseRecord,
  Positioned,
  Release,
  Reservation,
  Standing,
  StoredDocument,
  ThreadKey,
  ThreadRecord,
  TurnRecord,
} from "../store/records.js";
export type { Repositories, StoreProvider } from "../store/store.js";
export { StoreError } from "../store/store-error.js";

// Errors
export { SpendOutsideStepError } from "../budgets/spend-recorder.js";
export { DtoValidationError } from "../dto/validation-error.js";
export { AgbossError } from "../errors/agboss-error.js";
export {
  ApplicationStoppingError,
  ExecutionContextUnavailableError,
  GraphRuleError,
  IncompatibleVersionError,
  ThreadBusyError,
  ThreadOwnerError,
  type Violation,
  WorkflowCancelledError,
} from "../errors/app-errors.js";
export { GuardFailedError, GuardrailBlockedError } from "../errors/guard-errors.js";
export { CompactionError } from "../errors/memory-errors.js";
export {
  NotPausedError,
  PauseExpiredError,
  ReplyInterpreterMissingError,
  UninterpretableReplyError,
  UnknownPauseError,
  UnknownThreadError,
} from "../errors/pause-errors.js";
export { PiiDetectionFailedError, PiiRefusedError } from "../errors/pii-errors.js";
export {
  ActionFailedError,
  AgentFailedError,
  BudgetExceededError,
  LimitExceededError,
  QualityGateError,
  QuorumNotReachedError,
  type Rejection,
  RouterDecisionError,
  RouterFailedError,
  StepFailedError,
  StepsLimitExceededError,
  StepTimeoutError,
  VisitsLimitExceededError,
} from "../errors/step-errors.js";
export { ModelCallError, ModelCostError, ModelKindError } from "../models/model-errors.js";

// What the types above are made of, so that declarations can name them
export type { AnyClass, DtoClass } from "../authoring/class.js";
export type { Tagged } from "../authoring/declared.js";
