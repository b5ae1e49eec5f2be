import type { Duration } from "../units/units.js";
import type { AnyClass } from "./class.js";
import { declaring, type Tagged } from "./declared.js";
import type { OptionalShape, OutputShape, ValueShape } from "./shapes.js";

export const FailurePolicy = {
  /** A failed branch aborts its siblings and fails the join. This is the default. */
  FailFast: "failFast",
  /** The join goes on without the branch, and also gives `listOf(StepFailureDto)`. */
  Skip: "skip",
} as const;
export type FailurePolicy = (typeof FailurePolicy)[keyof typeof FailurePolicy];

export interface About {
  /** The value goes out of date when one of these is replaced, as it does with what its step read. */
  readonly about: ValueShape | readonly ValueShape[];
}

export interface LaunchOptions {
  /** A sliding window: as one branch ends, the next starts. */
  readonly maxConcurrency?: number;
  /** For a launch over a list: the most items that it takes. */
  readonly maxItems?: number;
  /** What a longer list does. By default it fails the launch before any branch starts. */
  readonly overflow?: "fail" | "truncate";
  readonly failure?: FailurePolicy;
}

export interface QuorumOptions {
  /** The fewest answers that the join goes on with. */
  readonly min: number;
  /** How many answers it waits for while they can still come; `min` by default. */
  readonly max?: number;
  readonly deadline?: Duration;
}

type LaunchArguments = [AnyClass, ...AnyClass[]] | [AnyClass, ...AnyClass[], LaunchOptions];

/** A path that nothing can follow. */
export type PathEnd = Tagged<"path">;

/** A path through a workflow. The compiler checks the kind of each class and the data on each edge. */
export interface Path extends PathEnd {
  toAgent(agent: AnyClass): Path;
  toRouter(router: AnyClass): Path;
  toAction(action: AnyClass): Path;
  /** Runs another workflow, from its start to one of its finishes, as one node. */
  toWorkflow(workflow: AnyClass): Path;
  /** Asks a `@WorkflowPause`'s question, and goes on with the answer. */
  toPause(pause: AnyClass): Path;
  toFinish(finish: AnyClass): PathEnd;

  /** States what the node before it gives. Chain several after a start or a join that gives several. */
  returns(shape: OutputShape | OptionalShape, options?: About): Path;
  /** Continues each of a router's routes. */
  chooseOne(...routes: PathEnd[]): PathEnd;
  /** Continues each alternative of a `oneOf`. */
  switch(...cases: PathEnd[]): PathEnd;
  /** Takes a failure of the step before it. It comes before that step's `.returns`. */
  onError(error: AnyClass<Error>, side: PathEnd): Path;
  /** Takes a failure of the launch before it. It comes right after the join. */
  onJoinError(error: AnyClass<Error>, side: PathEnd): Path;

  /** Runs agents side by side. One agent straight after `.returns(listOf(…))` runs once for each item. */
  toParallelAgents(...agents: LaunchArguments): Launch;
  toParallelActions(...actions: LaunchArguments): Launch;
  toParallelWorkflows(...workflows: LaunchArguments): Launch;
}

export interface Launch extends PathEnd {
  /** Waits for every branch. */
  join(): Path;
  /** An answer counts towards the quorum only if the arbiter accepts it. Chained arbiters must all accept. */
  acceptedBy(arbiter: AnyClass | Tagged<"anyOf">): Launch;
  /** Goes on once enough answers count, and aborts the other branches. */
  joinQuorum(options: QuorumOptions): Path;
  /** Goes on with the group of the highest priority that reaches its quorum. */
  joinQuorumGroups(...groups: QuorumGroup[] | [...QuorumGroup[], { readonly deadline?: Duration }]): Path;
}

export interface QuorumGroup extends Tagged<"group"> {
  /** 1, the default, is the highest. */
  priority(priority: number): QuorumGroup;
  /** All of the group by default. */
  min(answers: number): QuorumGroup;
  /** `min` by default. */
  max(answers: number): QuorumGroup;
}

/** Begins a path at a `@WorkflowStart`. */
export const start: (start: AnyClass) => Path = declaring("start");
/** Continues an agent in a path of its own. */
export const agent: (agent: AnyClass) => Path = declaring("agent");
/** Continues a router in a path of its own. */
export const router: (router: AnyClass) => Path = declaring("router");
/** Continues an action in a path of its own. */
export const action: (action: AnyClass) => Path = declaring("action");
/** Continues a pause in a path of its own. */
export const pause: (pause: AnyClass) => Path = declaring("pause");
/** Continues a nested workflow in a path of its own. */
export const workflow: (workflow: AnyClass) => Path = declaring("workflow");

/** One route of a `chooseOne`. */
export const route: (target: AnyClass) => Path = declaring("route");
/** One case of a `switch`. */
export const caseOf: (shape: ValueShape, options?: About) => Path = declaring("caseOf");

/** Begins the side path of an error handler at an agent. */
export const toAgent: (agent: AnyClass) => Path = declaring("toAgent");
/** Begins the side path of an error handler at a router. */
export const toRouter: (router: AnyClass) => Path = declaring("toRouter");
/** Begins the side path of an error handler at an action. */
export const toAction: (action: AnyClass) => Path = declaring("toAction");
/** Begins the side path of an error handler at a nested workflow. */
export const toWorkflow: (workflow: AnyClass) => Path = declaring("toWorkflow");
/** Begins the side path of an error handler at a pause. */
export const toPause: (pause: AnyClass) => Path = declaring("toPause");
/** Leads an error handler straight to a finish. */
export const toFinish: (finish: AnyClass) => PathEnd = declaring("toFinish");

/** Asks arbiters in turn, and stops at the first that accepts. */
export const anyOf: (...arbiters: [AnyClass, ...AnyClass[]]) => Tagged<"anyOf"> = declaring("anyOf");
/** Launched classes whose answers make a quorum together. */
export const group: (...members: [AnyClass, ...AnyClass[]]) => QuorumGroup = declaring("group");
