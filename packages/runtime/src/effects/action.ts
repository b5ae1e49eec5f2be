import {
  type ActionPart,
  isObject,
  type JournalEntry,
  type Shape,
  type StepNode,
  type SucceededEntry,
  UNTYPED,
  type Visit,
} from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import type { Variant } from "../authoring/shapes.js";
import { HandlerContext } from "../context/handler-context.js";
import { copyPlainData } from "../dto/limits.js";
import type { Attempt } from "../engine/attempt.js";
import { isThenable } from "../engine/awaitable.js";
import { messageOf } from "../errors/agboss-error.js";
import { StepFailedError } from "../errors/step-errors.js";
import type { LinkedOf } from "../link/link.js";
import type { ActionPolicy } from "../settings/components.js";
import { actionFailure, misfitOf, underPolicy } from "./action-policy.js";
import { inputOf, stateOf } from "./inputs.js";
import type { Performed } from "./perform.js";
import { callMethod, settle } from "./user-code.js";

/** Makes an effect's entry of what a handler returned, or throws if that does not fit. */
type ResultReader = (key: string, result: unknown) => SucceededEntry;

/** An action whose handler has returned a promise. */
export class PendingAction {
  constructor(
    readonly step: ActionStep,
    readonly result: Promise<unknown>,
  ) {}
}

export function outcomeOf(attempt: Attempt, started: Performed | PendingAction): Performed {
  if (!(started instanceof PendingAction)) return started;
  const { step, result } = started;
  return result.then(
    (value) => step.entryOf(attempt, value),
    (cause: unknown) => {
      throw step.errorOf(cause);
    },
  );
}

/** What every visit of one action's node needs. */
export class ActionStep {
  private readonly policy: ActionPolicy | undefined;
  private readonly component: LinkedOf<"action">;
  private readonly input: ActionPart["input"];
  private readonly instance: { execute?(input: unknown, context: HandlerContext): unknown };
  private readonly read: ResultReader;

  constructor(
    app: Assembly,
    private readonly node: StepNode,
  ) {
    this.policy = app.settings.ofAction(node.component);
    this.component = app.links.ofKind(node.component, "action");
    this.input = this.component.part.input;
    this.instance = app.container.instanceOf(this.component);
    this.read = this.input ? resultReader(app, this.component.part.output) : contribution;
  }

  start(attempt: Attempt, visit: Visit): Performed | PendingAction {
    return this.policy ? underPolicy(attempt, visit, this.policy, this) : this.call(attempt, visit);
  }

  tryOnce(attempt: Attempt, visit: Visit): Performed {
    return outcomeOf(attempt, this.call(attempt, visit));
  }

  /** Throws if the handler's result does not fit. */
  entryOf(attempt: Attempt, result: unknown): SucceededEntry {
    try {
      return this.read(attempt.effect.key, result);
    } catch (cause) {
      attempt.failure = misfitOf(this.node);
      throw this.errorOf(cause);
    }
  }

  errorOf(cause: unknown): Error {
    return actionFailure(this.node.name, cause);
  }

  private call(attempt: Attempt, visit: Visit): SucceededEntry | PendingAction {
    const { component, instance, input } = this;
    const given = input ? inputOf(attempt.run, visit, input) : stateOf(attempt.run, visit);
    const context = new HandlerContext(attempt, visit);
    let result: unknown;
    try {
      result = attempt.run.app.container.builtIns.live
        ? callMethod(attempt, visit, { component, method: "execute", args: [given, context] })
        : instance.execute?.(given, context);
    } catch (cause) {
      throw this.errorOf(cause);
    }
    return isThenable(result)
      ? new PendingAction(this, Promise.resolve(result))
      : this.entryOf(attempt, result);
  }
}

export function performFinish(attempt: Attempt, visit: Visit): Performed {
  const { name, component: id } = visit.node;
  const component = attempt.run.app.links.ofKind(id, "finish");
  const { input = [], output } = component.part;
  const args = [inputOf(attempt.run, visit, input), new HandlerContext(attempt, visit)];
  return settle(
    () => callMethod(attempt, visit, { component, method: "finish", args }),
    (value) => resultReader(attempt.run.app, [output])(visit.key, value),
    (cause) => new StepFailedError(`The finish "${name}" failed: ${messageOf(cause)}`, { cause, node: name }),
  );
}

/** The entry of an effect that gave a validated value. */
export function gave(key: string, { label, list }: Shape, value: unknown): SucceededEntry {
  if (list) return { type: "succeeded", key, gave: label, value, length: (value as unknown[]).length };
  // The time is set when it is journaled. With a place for that, the entry stays one block of memory.
  const entry: JournalEntry = { type: "succeeded", key, gave: label, value, at: 0 };
  return entry;
}

function resultReader(app: Assembly, shapes: readonly Shape[]): ResultReader {
  const [only, second] = shapes;
  if (!only) return (key) => ({ type: "succeeded", key });
  if (second) return (key, result) => variantEntry(app, shapes, key, result);
  const validate = app.validators.of(only, "lenient");
  return (key, result) => gave(key, only, validate(result));
}

function variantEntry(app: Assembly, shapes: readonly Shape[], key: string, result: unknown): SucceededEntry {
  const { variant, value } = (result ?? {}) as Partial<Variant<unknown>>;
  const candidates = shapes.filter(({ dto }) => app.links.get(dto).type === variant);
  const shape = candidates.find(({ list }) => list === Array.isArray(value)) ?? candidates[0];
  if (!shape) {
    throw new TypeError(
      `it has a oneOf output, so it returns variant(Dto, value) for one of ${shapes.map(({ label }) => label).join(", ")}`,
    );
  }
  return gave(key, shape, app.validators.of(shape, "lenient")(value));
}

/** What a `@WorkflowAction` returns is its contribution, unless it is nothing or `{}`. */
function contribution(key: string, result: unknown): SucceededEntry {
  const value = result === undefined || result === null ? {} : copyPlainData(result, "What it returned");
  const isEmpty = isObject(value) && Object.keys(value).length === 0;
  return isEmpty ? { type: "succeeded", key } : { type: "succeeded", key, gave: UNTYPED, value };
}
