import type { Execution } from "../effects/effect.js";
import type { Stages } from "../effects/stage.js";
import { type ComponentId, known } from "../manifest/common.js";
import type { FlowGraph, FlowNode } from "../manifest/graph.js";
import type { Saga } from "./undo/saga.js";
import type { Scheduler } from "./scheduler.js";

/** What the interpreter needs of a workflow. */
export interface WorkflowPlan {
  readonly id: ComponentId;
  readonly name: string;
  readonly graph: FlowGraph;
  /** By the node's component; absent if no node has any. */
  readonly stages?: Readonly<Record<ComponentId, Stages>> | undefined;
}

/** What all executions of one run share. */
export interface Run {
  readonly scheduler: Scheduler;
  readonly saga: Saga;
  readonly maxSteps: Readonly<Record<string, number>>;
  readonly planOf: (workflow: ComponentId) => WorkflowPlan;
}

/** The state of one execution that its branches share. */
export class Frame {
  /** Steps taken so far, in nested executions too. */
  steps = 0;
  readonly maxSteps: number;

  constructor(
    readonly run: Run,
    readonly plan: WorkflowPlan,
    readonly execution: Execution,
    readonly parent: Frame | undefined,
  ) {
    this.maxSteps = Object.hasOwn(run.maxSteps, plan.name) ? (run.maxSteps[plan.name] ?? Infinity) : Infinity;
  }

  node(index: number): FlowNode {
    return known(this.plan.graph.nodes[index], "a node");
  }
}
