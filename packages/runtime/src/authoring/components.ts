import type { ByteSize, Duration } from "../units/units.js";
import { type AnyClass, type DtoClass, erased } from "./class.js";
import type { MemoryOptions } from "./compaction.js";
import type { GuardedNode } from "./guardrails.js";
import type { BatchParallelStrategyHandler, ToolHandler, WorkflowActionHandler } from "./handlers.js";
import type { ComponentDecorator, Dependencies, WithDeps } from "./injection.js";
import type { RagBinding } from "./knowledge.js";
import type { ModelChoice, PromptOptions, PromptVariables } from "./model-options.js";
import type { Attempted, Named, Revisited, UnderPolicies, Undoable } from "./node-options.js";
import type { InputFields, OutputShape, ValueShape } from "./shapes.js";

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

/** Extracts the items of a `batchParallel`. */
export const BatchParallelStrategy: <const Deps extends Dependencies = []>(
  options?: WithDeps<Deps>,
) => ComponentDecorator<Deps, BatchParallelStrategyHandler> = () => erased;
