import {
  type AnyClass,
  type ApplicationContext,
  BuiltIns,
  type ComponentDescriptor,
  type ContextValues,
  ExecutionContext,
  Links,
  MemoryStore,
  partOf,
  type RunContext,
  shapeOf,
  type StepDescriptor,
  type Tenant,
  type TenantContext,
  Validators,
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
  /** As `app.execute` takes it. */
  readonly tenant?: Tenant;
  /** The fields of the application's subclass. */
  readonly execution?: object;
  readonly workflow?: Partial<WorkflowDescriptor>;
  readonly step?: Partial<Omit<StepDescriptor, "component">> & {
    readonly component?: Partial<ComponentDescriptor>;
  };
}

/** An `ExecutionContext` with fixed values, for constructing a service directly. */
export function testExecutionContext(values?: TestExecutionValues): ExecutionContext;
/** One of the application's subclass. Its fields are validated, and get their defaults. */
export function testExecutionContext<Context extends ExecutionContext>(
  type: AnyClass<Context>,
  values?: TestExecutionValues & { readonly execution?: Partial<ContextValues<NoInfer<Context>>> },
): Context;
export function testExecutionContext(
  first: AnyClass | TestExecutionValues = {},
  values: TestExecutionValues = {},
): ExecutionContext {
  return typeof first === "function" ? fixedContext(values, { execution: first }) : fixedContext(first);
}

export const TEST_APPLICATION = { name: "test-application", version: "0.0.0" };

/** What a context takes from its application. */
export interface Declarations {
  readonly application?: ApplicationContext;
  readonly tenant?: AnyClass | undefined;
  readonly execution?: AnyClass | undefined;
}

export function fixedContext(values: TestExecutionValues, declared: Declarations = {}): ExecutionContext {
  const { parent, tenant: given = {} } = values;
  const { application = new BuiltIns(TEST_APPLICATION, new MemoryStore()).application } = declared;
  const {
    tenantId = "default",
    weight = 1,
    ...fields
  } = typeof given === "string" ? { tenantId: given } : given;
  const tenant =
    parent && values.tenant === undefined
      ? parent.tenant
      : Object.freeze({ ...validated(declared.tenant, fields), tenantId, weight, application });
  const context = new FixedContext(values, tenant);
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Its prototype is set by hand, and the base has no state.
  return Object.assign(context, validated(declared.execution, values.execution ?? {}));
}

function validated(type: AnyClass | undefined, fields: object): object {
  if (!type || partOf(type)?.kind !== "dto") return fields;
  const links = new Links(type, [], { kinds: ["dto"], label: "a context" });
  const validators = new Validators((id) => links.ofKind(id, "dto").part);
  return validators.of(shapeOf(links, links.root.part.id), "strict")(fields) as object;
}

class TestWorkflow {}
class TestAction {}

class FixedContext implements ExecutionContext {
  static {
    // A class cannot put getters in place of the fields that its base declares, so it only implements it.
    Object.setPrototypeOf(this.prototype, ExecutionContext.prototype);
  }

  readonly executionId: string;
  readonly threadId: string;
  readonly ownerId: string | undefined;
  readonly signal: AbortSignal;
  readonly workflow: WorkflowDescriptor;
  readonly step: StepDescriptor;
  readonly parent: this | undefined;
  readonly itemIndex: number | undefined;

  constructor(
    { workflow, step, parent, ...values }: TestExecutionValues,
    readonly tenant: TenantContext,
  ) {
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
