import { isObject, type Shape, type SucceededEntry, UNTYPED, type Visit } from "@agboss/core";
import type { Variant } from "../authoring/shapes.js";
import { HandlerContext } from "../context/handler-context.js";
import { copyPlainData } from "../dto/limits.js";
import type { Attempt } from "../engine/attempt.js";
import { messageOf } from "../errors/agboss-error.js";
import { StepFailedError } from "../errors/step-errors.js";
import { actionFailure, misfitOf, underPolicy } from "./action-policy.js";
import { inputOf, stateOf } from "./inputs.js";
import type { Performed } from "./perform.js";
import { callMethod, settle } from "./user-code.js";

export function performAction(attempt: Attempt, visit: Visit): Performed {
  const policy = attempt.run.app.settings.ofAction(visit.node.component);
  return policy
    ? underPolicy(attempt, visit, policy, (one) => tryAction(one, visit))
    : tryAction(attempt, visit);
}

export function tryAction(attempt: Attempt, visit: Visit): Performed {
  const { run } = attempt;
  const { name, component: id } = visit.node;
  const component = run.app.links.ofKind(id, "action");
  const { input, output } = component.part;
  const args = [input ? inputOf(run, visit, input) : stateOf(run, visit), new HandlerContext(attempt, visit)];
  return settle(
    () => callMethod(attempt, visit, { component, method: "execute", args }),
    (value) => {
      try {
        return input ? typedResult(attempt, output, value) : contribution(visit.key, value);
      } catch (error) {
        attempt.failure = misfitOf(visit.node);
        throw error;
      }
    },
    (cause) => actionFailure(name, cause),
  );
}

export function performFinish(attempt: Attempt, visit: Visit): Performed {
  const { name, component: id } = visit.node;
  const component = attempt.run.app.links.ofKind(id, "finish");
  const { input = [], output } = component.part;
  const args = [inputOf(attempt.run, visit, input), new HandlerContext(attempt, visit)];
  return settle(
    () => callMethod(attempt, visit, { component, method: "finish", args }),
    (value) => typedResult(attempt, [output], value),
    (cause) => new StepFailedError(`The finish "${name}" failed: ${messageOf(cause)}`, { cause, node: name }),
  );
}

/** The entry of an effect that gave a validated value. */
export function gave(key: string, { label, list }: Shape, value: unknown): SucceededEntry {
  const entry = { type: "succeeded", key, gave: label, value } as const;
  return list ? { ...entry, length: (value as unknown[]).length } : entry;
}

function typedResult(
  { run: { app }, effect: { key } }: Attempt,
  shapes: readonly Shape[],
  result: unknown,
): SucceededEntry {
  const [only, second] = shapes;
  if (!only) return { type: "succeeded", key };
  if (!second) return gave(key, only, app.validators.of(only, "lenient")(result));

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
