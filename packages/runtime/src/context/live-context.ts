import { AsyncLocalStorage } from "node:async_hooks";
import type { Visit } from "@agboss/core";
import type { AnyClass } from "../authoring/class.js";
import type { Attempt } from "../engine/attempt.js";
import { isThenable } from "../engine/awaitable.js";
import { ExecutionContextUnavailableError } from "../errors/app-errors.js";
import type { Linked } from "../link/link.js";
import { profiled } from "../profiles/profiles.js";
import type { StepDescriptor, WorkflowDescriptor } from "./descriptors.js";
import { ExecutionContext } from "./execution-context.js";
import type { TenantContext } from "./levels.js";

/** What some user code is running for. */
export interface Frame {
  readonly attempt: Attempt;
  readonly visit: Visit;
  readonly component: Linked;
  isOver: boolean;
  /** Ends what the code has begun and not awaited. */
  onOver?: () => void;
}

/** Ties user code, and whatever it awaits, to the step that called it. */
export class LiveContext {
  private readonly storage = new AsyncLocalStorage<Frame>();
  /** The tenant of a run that has not begun. */
  private readonly admitted = new AsyncLocalStorage<TenantContext>();

  readonly execution: ExecutionContext;
  readonly tenant: TenantContext;

  /** It takes the names of the fields that the application's subclasses add. */
  constructor(fields: { readonly execution: readonly string[]; readonly tenant: readonly string[] }) {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Its prototype is set by hand, and the base has no state.
    this.execution = new ContextView(this.frame, fields.execution);
    const members = ["tenantId", "weight", "application", ...fields.tenant];
    this.tenant = withGetters(
      {},
      members,
      () => this.admitted.getStore() ?? this.frame().attempt.run.tenant,
    ) as TenantContext;
  }

  readonly running = (): Frame | undefined => {
    const frame = this.storage.getStore();
    return frame?.isOver ? undefined : frame;
  };

  /** Throws outside a step. */
  readonly frame = (): Frame => {
    const frame = this.storage.getStore();
    if (frame && !frame.isOver) return frame;
    throw new ExecutionContextUnavailableError(
      frame
        ? `The context was read after the step "${frame.visit.node.name}" had ended. Await the work, or copy the values first.`
        : "The context was read outside a run. Read it in a handler, not in a constructor or a lifecycle hook.",
    );
  };

  run(attempt: Attempt, visit: Visit, component: Linked, code: () => unknown): unknown {
    const frame: Frame = { attempt, visit, component, isOver: false };
    const end = (): void => {
      frame.isOver = true;
      frame.onOver?.();
    };
    let pending: Promise<unknown> | undefined;
    try {
      const result = this.storage.run(frame, () => {
        const value = code();
        return isThenable(value) ? (pending = Promise.resolve(value)) : value;
      });
      pending?.then(end, end);
      return result;
    } finally {
      if (!pending) end();
    }
  }

  /** Runs code for which there is a tenant, and no step. */
  forTenant(tenant: TenantContext, code: () => unknown): unknown {
    return this.admitted.run(tenant, code);
  }

  close(): void {
    this.admitted.disable();
    this.storage.disable();
  }
}

function withGetters(target: object, names: readonly string[], values: () => object): object {
  for (const name of names) {
    Object.defineProperty(target, name, { get: (): unknown => Reflect.get(values(), name) });
  }
  return target;
}

class ContextView implements ExecutionContext {
  static {
    // A class cannot put getters in place of the fields that its base declares, so it only implements it.
    Object.setPrototypeOf(this.prototype, ExecutionContext.prototype);
  }

  readonly #fields: readonly string[];
  readonly #frame: () => Frame;

  constructor(frame: () => Frame, fields: readonly string[]) {
    this.#frame = frame;
    this.#fields = fields;
    withGetters(this, fields, () => frame().attempt.run.values);
  }

  get tenant(): TenantContext {
    return this.#frame().attempt.run.tenant;
  }

  get executionId(): string {
    const { attempt, visit } = this.#frame();
    const { startedBy } = visit.execution;
    return startedBy ? `${attempt.run.executionId}:${startedBy.key}` : attempt.run.executionId;
  }

  get threadId(): string {
    return this.#frame().attempt.run.threadId;
  }

  get ownerId(): string | undefined {
    return this.#frame().attempt.run.owner;
  }

  get signal(): AbortSignal {
    return this.#frame().attempt.signal;
  }

  get workflow(): WorkflowDescriptor {
    const { attempt, visit } = this.#frame();
    const { type, part, entry } = attempt.run.app.links.ofKind(visit.execution.workflow, "workflow");
    return Object.freeze({
      type,
      name: part.name,
      version: part.version,
      startedVersion: visit.execution.startedBy ? part.version : attempt.run.startedVersion,
      configHash: entry.configHash ?? "",
    });
  }

  get step(): StepDescriptor {
    const { attempt, visit, component } = this.#frame();
    const { type, part, entry } = profiled(component, attempt.run.app.links.get(visit.execution.workflow));
    const call = part.kind !== "workflow" && "call" in attempt.effect ? attempt.effect.call : undefined;
    const idempotencyKey = `${attempt.run.executionId}:${(call ?? visit).key}`;
    return Object.freeze({
      component: Object.freeze({
        type,
        name: "name" in part ? part.name : part.className,
        kind: part.kind,
        promptHash: "promptHash" in part && part.prompt !== "" ? part.promptHash : undefined,
        schemaHash: entry.schemaHash ?? "",
      }),
      nodeId: visit.node.name,
      visitNumber: visit.number,
      idempotencyKey,
      callId: call && idempotencyKey,
      itemIndex: visit.itemIndex,
      copyNumber: visit.copy,
      toolLoopIteration: call?.turn,
      validationAttempts: call?.invalidAnswers,
    });
  }

  get parent(): this | undefined {
    const { attempt, visit } = this.#frame();
    const { startedBy } = visit.execution;
    if (!startedBy) return undefined;
    const frame = {
      attempt,
      visit: startedBy,
      component: attempt.run.app.links.get(startedBy.node.component),
      isOver: false,
    };
    return new ContextView(() => frame, this.#fields) as this;
  }

  get root(): this {
    return this.parent?.root ?? this;
  }

  get depth(): number {
    return (this.parent?.depth ?? -1) + 1;
  }

  get itemIndex(): number | undefined {
    return this.#frame().visit.execution.startedBy?.itemIndex;
  }

  executionOf(workflow: AnyClass): this | undefined {
    return this.workflow.type === workflow ? this : this.parent?.executionOf(workflow);
  }
}
