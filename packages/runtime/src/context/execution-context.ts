import type { AnyClass } from "../authoring/class.js";
import type { StepDescriptor, WorkflowDescriptor } from "./descriptors.js";
import type { TenantContext } from "./levels.js";

/**
 * The execution that is running now; take it with `deps: [ExecutionContext]`. It is live: every read gives the
 * current step's values, so one service can serve any number of runs and branches at once. A read outside a step
 * throws `ExecutionContextUnavailableError`.
 */
export abstract class ExecutionContext {
  // Declared, and not abstract, so that an application's subclass has only its own fields to write.
  declare readonly executionId: string;
  declare readonly threadId: string;
  declare readonly ownerId: string | undefined;
  /** Aborted when the step's result is no longer wanted: on a cancel, a timeout, or a sibling's failure. */
  declare readonly signal: AbortSignal;
  declare readonly workflow: WorkflowDescriptor;
  declare readonly step: StepDescriptor;
  declare readonly tenant: TenantContext;
  /** The execution that this nested workflow is a node of. */
  declare readonly parent: this | undefined;
  declare readonly root: this;
  /** 0 for the run's own workflow. */
  declare readonly depth: number;
  /** For a nested workflow that runs once for each item. */
  declare readonly itemIndex: number | undefined;

  /** The nearest execution of that workflow, this one included. */
  executionOf(workflow: AnyClass): this | undefined {
    return this.workflow.type === workflow ? this : this.parent?.executionOf(workflow);
  }
}
