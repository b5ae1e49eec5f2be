import type { Visit } from "@agboss/core";
import { type Attempt, isThenable } from "../engine/attempt.js";
import type { Linked } from "../link/link.js";

type Methods = Readonly<Record<string, (...args: readonly unknown[]) => unknown>>;

export interface MethodCall {
  readonly component: Linked;
  readonly method: string;
  readonly args: readonly unknown[];
}

/** Calls a component's method, within the step's live context if the app has one. */
export function callMethod(attempt: Attempt, visit: Visit, { component, method, args }: MethodCall): unknown {
  const { container } = attempt.run.app;
  const instance = container.instanceOf(component) as Methods;
  const { live } = container;
  return live
    ? live.run(attempt, visit, component, () => instance[method]?.(...args))
    : instance[method]?.(...args);
}

/**
 * Passes what `code` returns, or resolves to, through `check`. Whatever either throws goes through `wrap`.
 * Code that returns at once costs no promise.
 */
export function settle<Result>(
  code: () => unknown,
  check: (value: unknown) => Result,
  wrap: (cause: unknown) => Error,
): Result | Promise<Result> {
  const checked = (value: unknown): Result => {
    try {
      return check(value);
    } catch (cause) {
      throw wrap(cause);
    }
  };
  let value: unknown;
  try {
    value = code();
  } catch (cause) {
    throw wrap(cause);
  }
  if (!isThenable(value)) return checked(value);
  return Promise.resolve(value).then(checked, (cause: unknown) => {
    throw wrap(cause);
  });
}
