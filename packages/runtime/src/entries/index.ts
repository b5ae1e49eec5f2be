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
export type { RunEvent, RunEventBody, StepRef } from "../events/run-event.js";
export { createApp } from "../app/create-app.js";
export type {
  CancelResult,
  Compensation,
  ExecutionOutput,
  Pause,
  PausedResult,
  RecoveryFailure,
  RunReport,
  RunResult,
  Spend,
} from "../app/result.js";
export type * from "../app/views/views.js";
export { type NodeDescription, type WorkflowDescription, workflowOf } from "../app/workflow-of.js";

// Components
export {
  Action,
  type ActionOptions,
  Agent,
  type AgentOptions,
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
  BatchParallelStrategy,
  OnAnswer,
  QuorumRouter,
} from "../authoring/launches.js";
export {
  DecidedBy,
  type RouteOptions,
  Router,
  type RouterOptions,
  SpawnPolicy,
} from "../authoring/routers.js";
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

export { RetryPolicy } from "../authoring/retry-policy.js";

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

// Stores
export * from "../store/contracts.js";
export type * from "../store/records.js";
export type { Repositories, StoreProvider } from "../store/store.js";
export { StoreError } from "../store/store-error.js";

// What the types above are made of, so that declarations can name them
export type { AnyClass, DtoClass } from "../authoring/class.js";
export type { Tagged } from "../authoring/declared.js";
export type { ComponentDecorator, Dependencies, WithDeps } from "../authoring/injection.js";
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
export type { Knowledge, KnowledgeIndexOptions } from "../app/knowledge.js";
export type {
  ModelChoice,
  ModelSettings,
  PromptOptions,
  PromptVariables,
} from "../authoring/model-options.js";
export type { InputFields, OutputShape, ValueShape } from "../authoring/shapes.js";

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
export { PiiDetectionFailedError, PiiRefusedError } from "../errors/pii-errors.js";
export {
  type History,
  historyOf,
  isVariant,
  listOf,
  oneOf,
  optional,
  type Produced,
  type ValueOf,
  type Variant,
  variant,
} from "../authoring/shapes.js";
export type { HistoryShape, ListShape, OneOfShape, OptionalShape } from "../authoring/shapes.js";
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
  Injectable,
  InjectionToken,
  type OnDestroy,
  type OnInit,
  type OnStart,
  type OnStop,
  provide,
  type Provider,
  type ValueProvider,
} from "../authoring/injection.js";
export { Clock, IdGenerator } from "../container/infrastructure.js";
export type { ComponentDescriptor, StepDescriptor, WorkflowDescriptor } from "../context/descriptors.js";
export { ExecutionContext } from "../context/execution-context.js";
export type { ActionContext, RunContext, ToolContext } from "../context/handler-context.js";
export { ApplicationContext, type ContextValues, TenantContext } from "../context/levels.js";

// Decisions inside components
export {
  type RouteDecision,
  type RouteOutcome,
  type RouteRequest,
  ROUTER_FACTORY,
  type RouterEngine,
  type RouterFactory,
} from "../authoring/router-engine.js";

// Errors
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
export {
  NotPausedError,
  PauseExpiredError,
  ReplyInterpreterMissingError,
  UninterpretableReplyError,
  UnknownPauseError,
  UnknownThreadError,
} from "../errors/pause-errors.js";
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
export { GuardFailedError, GuardrailBlockedError } from "../errors/guard-errors.js";
export * from "../authoring/health.js";
export type * from "../authoring/observers.js";
export type * from "../authoring/observer-hooks.js";
export { ModelKindError } from "../models/model-errors.js";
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
export { ModelCallError, ModelCostError } from "../models/model-errors.js";

export {
  Compaction,
  type CompactionOptions,
  CompactionStrategy,
  type MemoryOptions,
  TurnLimit,
} from "../authoring/compaction.js";
export type { Compacted } from "../app/result.js";
export { CompactionError } from "../errors/memory-errors.js";
export {
  Budget,
  type BudgetHandler,
  type BudgetOptions,
  BudgetPeriod,
  BudgetScope,
  type ServiceSpend,
  SpendRecorder,
} from "../authoring/budgets.js";
export { SpendOutsideStepError } from "../budgets/spend-recorder.js";
export type { ForkEffect, ForkNode, ForkOptions, ForkPlan } from "../app/views/fork.js";
