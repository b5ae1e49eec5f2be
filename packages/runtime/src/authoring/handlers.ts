import type { ActionContext, ToolContext } from "../context/handler-context.js";
import type { InputOf, OutputOf, Route } from "./generated.js";
import type { Place } from "./transitions.js";

export type Awaitable<Value> = Value | Promise<Value>;

// The contracts are function-typed properties, not methods, so their parameters are checked strictly.

export interface ToolHandler<Input, Output> {
  readonly run: (input: Input, ctx: ToolContext<never>) => Awaitable<Output>;
  /** For a tool with a `channel`: whether this call needs approval. It is asked once for each call. */
  readonly needsApproval?: (input: Input, ctx: ToolContext<never>) => Awaitable<boolean>;
}

export interface ActionHandler<Self> {
  readonly execute: (input: InputOf<Self>, ctx: ActionContext<never, never>) => Awaitable<OutputOf<Self>>;
}

export interface RouterHandler<Self> {
  readonly route: (input: InputOf<Self>, ctx: ActionContext<never, never>) => Awaitable<Route<Self>>;
}

export interface FinishHandler<Self> {
  readonly finish: (input: InputOf<Self>, ctx: ActionContext<never, never>) => Awaitable<OutputOf<Self>>;
}

/** What a node has added to the run. */
export interface Contribution {
  readonly node: string;
  /** Empty when the node gave only data. */
  readonly text: string;
  readonly data?: unknown;
}

/** What `@WorkflowAction`s, batch strategies, quorum routers and code routers without `input` read. */
export interface WorkflowState<Input = unknown> {
  /** The start's text, or its input as JSON. */
  readonly task: string;
  readonly input: Input;
  /** Oldest first. */
  readonly contributions: readonly Contribution[];
  /** The latest failure that was handled or skipped. */
  readonly lastError?: {
    readonly node: string;
    readonly code: string;
    readonly message: string;
    readonly itemIndex?: number;
  };
}

export interface WorkflowActionHandler {
  /** What it returns, unless that is `{}` or nothing, becomes its contribution. */
  readonly execute: (state: WorkflowState<never>, ctx: ActionContext<never, never>) => unknown;
}

export interface BatchParallelStrategyHandler<Item = unknown> {
  readonly extract: (state: WorkflowState<never>) => Awaitable<readonly Item[]>;
}

export interface QuorumRouterHandler {
  /** Whether a branch's answer, the last contribution, counts. */
  readonly filterVote: (state: WorkflowState<never>) => Awaitable<boolean>;
  /** Returns one of the classes in `.routes(…)`. */
  readonly route: (state: WorkflowState<never>, hasQuorum: boolean) => Awaitable<Place>;
}
