import type { Visit } from "@agboss/core";
import type { Attempt } from "../engine/attempt.js";
import { isThenable } from "../engine/awaitable.js";
import type { Linked } from "../link/link.js";

type Methods = Readonly<Record<string, (...args: readonly unknown[]) => unknown>>;

export interface MethodCall {
  readonly component: Linked;
  readonly method: string;
  readonly args: readonly unknown[];
  /** What stands for the component, if that is not its own instance: the channel of a role. */
  readonly instance?: object;
}

/** Calls a component's method, within the step's live context if the app has one. */
export function callMethod(attempt: Attempt, visit: Visit, call: MethodCall): unknown {
  const { component, method, args } = call;
  const { container } = attempt.run.app;
  const instance = (call.instance ?? container.instanceOf(component)) as Methods;
  const { live } = container.builtIns;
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
