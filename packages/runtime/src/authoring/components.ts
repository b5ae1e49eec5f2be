import type { ByteSize, Duration } from "../units/units.js";
import { type AnyClass, type DtoClass, erased } from "./class.js";
import type { MemoryOptions } from "./compaction.js";
import type { Tagged } from "./declared.js";
import type { OutputOf } from "./generated.js";
import type { GuardedNode } from "./guardrails.js";
import type {
  Awaitable,
  BatchParallelStrategyHandler,
  QuorumRouterHandler,
  ToolHandler,
  WorkflowActionHandler,
} from "./handlers.js";
import type { ComponentDecorator, Dependencies, WithDeps } from "./injection.js";
import type { RagBinding } from "./knowledge.js";
import type { ModelChoice, PromptOptions, PromptVariables } from "./model-options.js";
import type { FailurePolicy } from "./paths.js";
import type { RetryPolicy } from "./retry-policy.js";
import type { InputFields, OptionalShape, OutputShape, ValueShape } from "./shapes.js";
import type { Place } from "./transitions.js";

export interface Named {
  /** Keys journals and traces. In a workflow written as paths it is kebab-case and ends with the kind. */
  readonly name: string;
  /** What a router's model reads about this node. */
  readonly description?: string;
}

export interface Revisited {
  /** A further visit fails with `VisitsLimitExceededError` before it does anything. Every loop needs one. */
  readonly maxVisits?: number;
}

interface Undoable {
  /** The action or workflow that undoes this step, if the run ends without a finish. */
  readonly compensate?: AnyClass;
  /** The action after which the undo is no longer owed. Without it, the run's finish commits. */
  readonly committedBy?: AnyClass;
}

interface Attempted {
  /** For each try. Then its signal aborts, and it fails with a `StepTimeoutError` as the cause. */
  readonly timeout?: Duration;
  /** Every try has the same idempotency key. */
  readonly retry?: RetryPolicy;
}

interface UnderPolicies {
  /** `@PiiPolicy` classes, besides those of the application and the workflows around it. */
  readonly piiPolicies?: readonly AnyClass[];
  /** Those of theirs that do not hold for its model. Events and telemetry stay masked. */
  readonly excludePiiPolicies?: readonly AnyClass[];
}

export interface ToolOptions<
  Input extends object,
  Output extends object,
  Deps extends Dependencies,
> extends WithDeps<Deps> {
  readonly name: string;
  /** What the model reads to decide when to call it. */
  readonly description: string;
  readonly input: DtoClass<Input>;
  readonly output: DtoClass<Output>;
  /** 30 seconds by default. */
  readonly timeout?: Duration;
  /** A longer result reaches the model cut short, and marked so; 128 KB by default. */
  readonly maxResultSize?: ByteSize;
  /** The channel, or channel role, that approves each call first. A `needsApproval(input)` method narrows that. */
  readonly channel?: AnyClass;
  /** An approval that has not come by then counts as a rejection. */
  readonly expiresAfter?: Duration;
}

/** A function that agents can call. Its failures go back to the model as the call's result. */
export const Tool: <Input extends object, Output extends object, const Deps extends Dependencies = []>(
  options: ToolOptions<Input, Output, Deps>,
) => ComponentDecorator<Deps, ToolHandler<Input, Output>> = () => erased;

export interface AgentOptions
  extends
    Named,
    Revisited,
    MemoryOptions,
    UnderPolicies,
    Undoable,
    GuardedNode,
    ModelChoice,
    PromptOptions,
    PromptVariables {
  readonly model: string;
  /** `@Tool` and `@WorkflowPause` classes. */
  readonly tools?: readonly AnyClass[];
  /** The knowledge bases that it searches. */
  readonly rag?: readonly RagBinding[];
  /** Without it, the agent reads the task and what other nodes have contributed. */
  readonly input?: InputFields;
  /** Without it, the agent answers text. */
  readonly output?: OutputShape;
  /** For one visit; 20 by default. */
  readonly maxToolCalls?: number;
  /** For one visit; 12 by default. */
  readonly maxModelCalls?: number;
  /** `@Judge` classes. All of them see each answer. */
  readonly judges?: readonly AnyClass[];
  /** How often the judges may send an answer back; 2 by default. */
  readonly maxRetries?: number;
  /** An `@Injectable` subclass of `BaseMemoryStrategy`, which chooses what the agent remembers. */
  readonly memoryStrategy?: AnyClass;
  /** The turns that it remembers come with its own tool calls and their results. */
  readonly rememberToolCalls?: boolean;
}

/** A model with instructions and tools. */
export const Agent: (options: AgentOptions) => ComponentDecorator = () => erased;

export interface ActionOptions<Deps extends Dependencies = Dependencies>
  extends Named, Revisited, Undoable, Attempted, WithDeps<Deps> {
  /** Another name for `compensate`. */
  readonly compensateWith?: AnyClass;
  readonly input?: InputFields;
  readonly output?: OutputShape;
}

/** A step of code. The class implements `ActionHandler<Self>`. */
export const Action: <const Deps extends Dependencies = []>(
  options: ActionOptions<Deps>,
) => ComponentDecorator<Deps> = () => erased;

/** A step of code that reads the workflow's state instead of typed fields. */
export const WorkflowAction: <const Deps extends Dependencies = []>(
  options: Omit<ActionOptions<Deps>, "input" | "output">,
) => ComponentDecorator<Deps, WorkflowActionHandler> = () => erased;

export interface WorkflowPauseOptions extends Named, Revisited {
  /** The question: read from the flow, or written by the agent that has the pause as a tool. */
  readonly input: DtoClass;
  /** The answer that `app.resume` has to bring. */
  readonly output: DtoClass;
  /** Then a step fails with `PauseExpiredError`, and an agent reads a tool error. */
  readonly expiresAfter?: Duration;
}

/** Asks the thread's owner a typed question, as a step or as an agent's tool. The run waits in the store. */
export const WorkflowPause: (options: WorkflowPauseOptions) => ComponentDecorator = () => erased;

export const DecidedBy = { Model: "model", Code: "code" } as const;
export type DecidedBy = (typeof DecidedBy)[keyof typeof DecidedBy];

export const SpawnPolicy = {
  /** Launched whatever the router picks. */
  Always: "always",
  /** Launched if the router picks it. This is the default. */
  OnDemand: "onDemand",
} as const;
export type SpawnPolicy = (typeof SpawnPolicy)[keyof typeof SpawnPolicy];

export type RouteTarget = Place | OptionalShape | Tagged<"parallel">;

export interface RouteOptions extends PromptOptions {
  readonly target: RouteTarget;
  /** Only for a router right before a launch. */
  readonly spawn?: SpawnPolicy;
  /** Only for a router right before a launch. */
  readonly failure?: FailurePolicy;
}

export interface RouterOptions<Deps extends Dependencies = Dependencies>
  extends
    Named,
    Revisited,
    MemoryOptions,
    UnderPolicies,
    GuardedNode,
    ModelChoice,
    PromptOptions,
    PromptVariables,
    WithDeps<Deps> {
  /** By the model unless set. By code, the class implements `RouterHandler<Self>`. */
  readonly decidedBy?: DecidedBy;
  readonly input?: InputFields;
  /** A route without a prompt is described to the model by its target's `description`. */
  readonly routes: readonly (RouteOptions | RouteTarget)[];
}

/** Chooses where a run goes next. */
export const Router: <const Deps extends Dependencies = []>(
  options: RouterOptions<Deps>,
) => ComponentDecorator<Deps> = () => erased;

export interface WorkflowStartOptions extends Named {
  /** One value, or several by name. */
  readonly input: ValueShape | Readonly<Record<string, ValueShape>>;
}

/** Where a run begins: `app.execute(Start, input)`. */
export const WorkflowStart: (options: WorkflowStartOptions) => ComponentDecorator = () => erased;

export interface WorkflowFinishOptions<Deps extends Dependencies = Dependencies>
  extends Named, WithDeps<Deps> {
  readonly output: ValueShape;
  /** With it, the class implements `FinishHandler<Self>`. Without, the result is the latest `output` given. */
  readonly input?: InputFields;
}

/** Where a run ends. */
export const WorkflowFinish: <const Deps extends Dependencies = []>(
  options: WorkflowFinishOptions<Deps>,
) => ComponentDecorator<Deps> = () => erased;

export interface ArbiterOptions<Deps extends Dependencies = Dependencies>
  extends Named, ModelChoice, PromptOptions, PromptVariables, WithDeps<Deps> {
  /** By the model unless set. By code, the class has an `@OnAnswer` method for each launched class. */
  readonly decidedBy?: DecidedBy;
  /** For a model: what makes each agent's answer acceptable. */
  readonly criteria?: readonly ({ readonly agent: AnyClass } & PromptOptions)[];
}

/** Decides whether a branch's answer counts towards a quorum. */
export const Arbiter: <const Deps extends Dependencies = []>(
  options: ArbiterOptions<Deps>,
) => ComponentDecorator<Deps> = () => erased;

export interface AnswerDecorator<Answer> {
  (method: (answer: Answer) => Awaitable<boolean>, context: ClassMethodDecoratorContext): void;
  /** Under `experimentalDecorators`. */
  <Method extends (answer: Answer) => Awaitable<boolean>>(
    target: object,
    key: string,
    descriptor: TypedPropertyDescriptor<Method>,
  ): void;
}

/** Marks the method of a code arbiter that judges this class's answers. */
export const OnAnswer: <Launched>(launched: AnyClass<Launched>) => AnswerDecorator<OutputOf<Launched>> = (
  launched,
) =>
  Object.assign(
    () => {
      erased();
    },
    { links: [launched] },
  );

/** Extracts the items of a `batchParallel`. */
export const BatchParallelStrategy: <const Deps extends Dependencies = []>(
  options?: WithDeps<Deps>,
) => ComponentDecorator<Deps, BatchParallelStrategyHandler> = () => erased;

/** Counts the votes of a `joinQuorum`, and chooses where the run goes after it. */
export const QuorumRouter: <const Deps extends Dependencies = []>(
  options: Named & Revisited & WithDeps<Deps>,
) => ComponentDecorator<Deps, QuorumRouterHandler> = () => erased;
