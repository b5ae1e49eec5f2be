import type { AnyClass } from "../authoring/class.js";

export interface WorkflowDescriptor {
  readonly type: AnyClass;
  readonly name: string;
  readonly version: string;
  /** The version under which the run began. */
  readonly startedVersion: string;
  /** Changes with the flow, and with any node's prompt or DTOs. */
  readonly configHash: string;
}

export interface ComponentDescriptor {
  readonly type: AnyClass;
  readonly name: string;
  /** Such as `"action"`, `"router"` or `"tool"`. */
  readonly kind: string;
  readonly promptHash: string | undefined;
  readonly schemaHash: string;
}

/** One visit of a node, or one tool call within it. */
export interface StepDescriptor {
  /** What is running: in a tool call, the tool. */
  readonly component: ComponentDescriptor;
  /** The node's name: in a tool call, the agent's. */
  readonly nodeId: string;
  /** From 1. */
  readonly visitNumber: number;
  /** Unique to this visit or call. Pass it to an outside API, so that a repeat is filtered there. */
  readonly idempotencyKey: string;
  readonly callId: string | undefined;
  /** From 0, in a launch over a list. */
  readonly itemIndex: number | undefined;
  /** From 1, for a class that one launch lists several times. */
  readonly copyNumber: number | undefined;
  /** In a tool call: which of the agent's model calls asked for it, from 1. */
  readonly toolLoopIteration: number | undefined;
  /** In a tool call: how many of the agent's answers have gone back as invalid. */
  readonly validationAttempts: number | undefined;
}
