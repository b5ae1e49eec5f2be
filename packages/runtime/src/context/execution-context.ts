import { AsyncLocalStorage } from "node:async_hooks";
import type { Visit } from "@agboss/core";
import type { AnyClass } from "../authoring/class.js";
import { type Attempt, isThenable } from "../engine/attempt.js";
import { ExecutionContextUnavailableError } from "../errors/app-errors.js";
import type { Linked } from "../link/link.js";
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

/** What some user code is running for. */
interface Frame {
  readonly attempt: Attempt;
  readonly visit: Visit;
  readonly component: Linked;
  isOver: boolean;
}

/** Ties user code, and whatever it awaits, to the step that called it. */
export class LiveContext {
  private readonly storage = new AsyncLocalStorage<Frame>();

  readonly context: ExecutionContext = new ContextView(() => {
    const frame = this.storage.getStore();
    if (frame && !frame.isOver) return frame;
    throw new ExecutionContextUnavailableError(
      frame
        ? `The ExecutionContext was read after the step "${frame.visit.node.name}" had ended. Await the work, or copy the values first.`
        : "The ExecutionContext was read outside a run. Read it in a handler, not in a constructor or a lifecycle hook.",
    );
  });

  run(attempt: Attempt, visit: Visit, component: Linked, code: () => unknown): unknown {
    const frame: Frame = { attempt, visit, component, isOver: false };
    const end = (): void => void (frame.isOver = true);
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

  close(): void {
    this.storage.disable();
  }
}

class ContextView implements ExecutionContext {
  declare readonly tenant: TenantContext;
  readonly #frame: () => Frame;

  constructor(frame: () => Frame) {
    this.#frame = frame;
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
      startedVersion: part.version,
      configHash: entry.configHash ?? "",
    });
  }

  get step(): StepDescriptor {
    const { attempt, visit, component } = this.#frame();
    const { type, part, entry } = component;
    const call = part.kind === "tool" && attempt.effect.kind === "tool" ? attempt.effect : undefined;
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
    return new ContextView(() => frame) as this;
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
