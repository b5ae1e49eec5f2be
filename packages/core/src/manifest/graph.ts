import { type ComponentId, known, type Shape } from "./common.js";

/** The target of an edge that ends a parallel branch. */
export const JOIN = -1;

/**
 * One workflow's flow, whichever notation it was written in. Nodes and slots are sorted by name and refer to
 * each other by index.
 */
export interface FlowGraph {
  readonly nodes: readonly FlowNode[];
  readonly slots: readonly Slot[];
  /** The slot that a side path reads as `StepFailureDto`, if any node does. */
  readonly failureSlot?: number;
}

/**
 * Holds the latest value of a shape. A `oneOf(A, B)` input has a slot of its own, which every write of an `A`
 * or a `B` fills too.
 */
export interface Slot {
  readonly label: string;
  /** Whether some node reads earlier versions. */
  readonly keepsHistory?: true;
}

export interface Read {
  readonly field: string;
  readonly slot: number;
  readonly optional?: true;
  /** How many earlier versions come with the current one. */
  readonly history?: number;
}

/** One value that a node gives, and every slot that it fills. */
export interface Write {
  readonly shape: Shape;
  readonly slots: readonly number[];
  /** For a start with several inputs: the one that this is. */
  readonly field?: string;
  /** Slots that the flow declares the value to be about. Only the compiler's proofs use them. */
  readonly about?: readonly number[];
}

/** A way out of a node that succeeded. */
export interface Exit {
  /** What picks it among several: the label of the shape returned, or the name of the route chosen. */
  readonly label: string;
  readonly writes: readonly Write[];
  readonly to: number;
}

/** A way out of a node that failed. */
export interface Handler {
  /** The error class, by the name that journals record. */
  readonly error: string;
  readonly to: number;
  /** On a launch: it takes the launch's own failures, such as its strategy's, and not those of its branches. */
  readonly ownOnly?: true;
}

interface NodeBase {
  readonly name: string;
  /** How many launches the node runs inside. An edge to a shallower node abandons the launches between. */
  readonly depth: number;
  readonly exits: readonly Exit[];
  readonly handlers: readonly Handler[];
}

export type StepKind = "start" | "agent" | "action" | "router" | "pause" | "workflow" | "finish";

/** What undoes a step, when the flow itself does not. */
export interface Undo {
  /** An action or a workflow. It stands outside the graph, so it has no exits, but it reads the graph's slots. */
  readonly node: StepNode;
  /** The action after which nothing is owed. */
  readonly committedBy?: ComponentId;
}

export interface StepNode extends NodeBase {
  readonly kind: StepKind;
  readonly component: ComponentId;
  readonly reads: readonly Read[];
  readonly maxVisits?: number;
  /** An agent's limit for one visit. */
  readonly maxModelCalls?: number;
  /** Whether the result joins the contributions, which nodes without `input` read. */
  readonly contributes?: true;
  /** A router that picks the branches of the launch after it, instead of one exit. */
  readonly picksBranches?: true;
  /** Where a finish takes its result: its one read, its `finish` method, or the latest text contributed. */
  readonly result?: "slot" | "handler" | "latestText";
  /** A nested workflow whose start takes the task as its text, instead of reading a slot. */
  readonly passesTask?: true;
  readonly undo?: Undo;
  /** It is some step's undo, or the target of a `compensateWith`: nothing aborts it. */
  readonly isUndo?: true;
  /** Some step of the flow is `committedBy` this action. */
  readonly commits?: true;
}

export interface Branch {
  readonly to: number;
  /** From 1, when several branches of the launch can visit one node: it keeps their keys apart. */
  readonly copy?: number;
  /** Runs only if the router before the launch picks it. */
  readonly onDemand?: true;
  /** Its failure is reported at the join instead of failing the launch. */
  readonly skipsFailure?: true;
}

/** Where a launch finds the items that its one branch runs for. */
export type ItemSource =
  | { readonly from: "slot"; readonly slot: number; readonly item: Write }
  | { readonly from: "strategy"; readonly strategy: ComponentId; readonly batchSize: number };

export interface Items {
  readonly source: ItemSource;
  readonly maxItems?: number;
  readonly truncates?: true;
}

export interface QuorumGroup {
  /** Indexes into the launch's branches; absent when every branch belongs. */
  readonly branches?: readonly number[];
  readonly priority: number;
  readonly min: number;
  readonly max: number;
}

export interface Quorum {
  readonly groups: readonly QuorumGroup[];
  /** An answer counts once some arbiter of every inner list has accepted it. */
  readonly acceptedBy: readonly (readonly ComponentId[])[];
  readonly deadlineMs?: number;
  /** The router after the launch is told of a missed quorum, so the launch does not fail on one. */
  readonly reportsMiss?: true;
}

/** How a join makes one value from what its branches wrote. */
export interface Gather {
  /** The first three take the last branch that wrote. If none did, `optional` empties the slot and `ifWritten` keeps it. */
  readonly mode: "one" | "optional" | "ifWritten" | "list" | "failures";
  readonly from: readonly number[];
  readonly slot: number;
  readonly about?: readonly number[];
}

export interface LaunchNode extends NodeBase {
  readonly kind: "launch";
  readonly branches: readonly Branch[];
  readonly items?: Items;
  readonly maxConcurrency?: number;
  readonly quorum?: Quorum;
  readonly gathers: readonly Gather[];
}

export type FlowNode = StepNode | LaunchNode;

/** The nodes that a node leads to: by its exits, its handlers and, for a launch, its branches. */
export function edgesOf(node: FlowNode): number[] {
  const edges = [...node.exits, ...node.handlers, ...(node.kind === "launch" ? node.branches : [])];
  return edges.map(({ to }) => to).filter((to) => to !== JOIN);
}

/** The exit that a result takes, by the label of its shape or the name of its route. */
export function exitOf({ exits }: StepNode, label: string | undefined): Exit {
  return known(exits.length === 1 ? exits[0] : labelled(exits, label), "a node's exit");
}

function labelled(exits: readonly Exit[], label: string | undefined): Exit | undefined {
  return exits.find((exit) => exit.label === label);
}
