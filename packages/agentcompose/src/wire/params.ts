import { type Problem, problemsOf, summaryOf } from "./checks.js";
import { AgentError, ErrorCodes } from "./errors.js";
import { PARAMS } from "./shapes.js";
import type { AgentConfig, Extensions, Part, SubmitOptions } from "./types.js";

interface WireParams {
  "agent-configure": { config: AgentConfig };
  "task-submit": { goal: Part[] } & SubmitOptions;
  "task-provide-input": { id: string; input: Part[]; extensions?: Extensions };
  "task-ref": { id: string };
}

export type WireParamsName = keyof WireParams;

export interface WireParamsFailure {
  message: string;
  errors: Problem[];
}

/** Checks the `params` of a request against the shape of that name. It gives `null` when they are valid. */
export function validateWireParams(name: WireParamsName, params: unknown): WireParamsFailure | null {
  if (!Object.hasOwn(PARAMS, name)) {
    throw new TypeError(`There is no shape "${name}". The shapes are ${Object.keys(PARAMS).join(", ")}.`);
  }
  const errors = problemsOf(PARAMS[name], params);
  return errors.length === 0 ? null : { message: summaryOf("The params are invalid", errors), errors };
}

/** The params, or an `InvalidParams` error. */
export function checkedParams<Name extends WireParamsName>(name: Name, params: unknown): WireParams[Name] {
  const failure = validateWireParams(name, params);
  if (failure) throw new AgentError(ErrorCodes.InvalidParams, failure.message, { errors: failure.errors });
  return params as WireParams[Name];
}

export function refuseEmpty(subject: "goal" | "input", parts: unknown): void {
  if (Array.isArray(parts) && parts.length > 0) return;
  const message = `The ${subject} must be an array of at least one part, such as { kind: "text", text: "…" }.`;
  throw new AgentError(ErrorCodes.InvalidGoal, message);
}
