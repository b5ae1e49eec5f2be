import {
  type AnyClass,
  type ComponentDescriptor,
  ExecutionContext,
  type RunContext,
  type StepDescriptor,
  type WorkflowDescriptor,
} from "@agboss/runtime";

/** A handler's `ctx.run`, for calling the handler directly. */
export function testRunContext(values: Partial<RunContext> = {}): RunContext {
  const { runId = "test-run", threadId = "test-thread", metadata = {}, owner } = values;
  return { runId, threadId, metadata, owner, signal: values.signal ?? new AbortController().signal };
}

export interface TestExecutionValues extends Partial<
  Pick<ExecutionContext, "executionId" | "threadId" | "ownerId" | "signal" | "parent" | "itemIndex">
> {
  readonly workflow?: Partial<WorkflowDescriptor>;
  readonly step?: Partial<Omit<StepDescriptor, "component">> & {
    readonly component?: Partial<ComponentDescriptor>;
  };
}

/** An `ExecutionContext` with fixed values, for constructing a service directly. */
export function testExecutionContext(values: TestExecutionValues = {}): ExecutionContext {
  return new FixedContext(values);
}

class TestWorkflow {}
class TestAction {}

class FixedContext implements ExecutionContext {
  static {
    // A class cannot put getters in place of the fields that its base declares, so it only implements it.
    Object.setPrototypeOf(this.prototype, ExecutionContext.prototype);
  }

  declare readonly tenant: ExecutionContext["tenant"];
  readonly executionId: string;
  readonly threadId: string;
  readonly ownerId: string | undefined;
  readonly signal: AbortSignal;
  readonly workflow: WorkflowDescriptor;
  readonly step: StepDescriptor;
  readonly parent: this | undefined;
  readonly itemIndex: number | undefined;

  constructor({ workflow, step, parent, ...values }: TestExecutionValues) {
    this.executionId = values.executionId ?? "test-run";
    this.threadId = values.threadId ?? parent?.threadId ?? "test-thread";
    this.ownerId = values.ownerId ?? parent?.ownerId;
    this.signal = values.signal ?? new AbortController().signal;
    this.parent = parent as this | undefined;
    this.itemIndex = values.itemIndex;
    const version = workflow?.version ?? "0.0.0";
    this.workflow = {
      type: TestWorkflow,
      name: "test-workflow",
      version,
      startedVersion: version,
      configHash: "",
      ...workflow,
    };
    const component = {
      type: TestAction,
      name: "test-action",
      kind: "action",
      promptHash: undefined,
      schemaHash: "",
      ...step?.component,
    };
    this.step = {
      nodeId: component.name,
      visitNumber: 1,
      idempotencyKey: `${this.executionId}:${component.name}`,
      callId: undefined,
      itemIndex: undefined,
      copyNumber: undefined,
      toolLoopIteration: undefined,
      validationAttempts: undefined,
      ...step,
      component,
    };
  }

  get root(): this {
    return this.parent?.root ?? this;
  }

  get depth(): number {
    return (this.parent?.depth ?? -1) + 1;
  }

  executionOf(workflow: AnyClass): this | undefined {
    return this.workflow.type === workflow ? this : this.parent?.executionOf(workflow);
  }
}
