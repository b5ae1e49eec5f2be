import { type AnyClass, erased } from "./class.js";
import type { Awaitable } from "./handlers.js";
import type { ComponentDecorator, Dependencies, WithDeps } from "./injection.js";
import type { ModelChoice, PromptOptions, PromptVariables } from "./model-options.js";
import type { Named } from "./node-options.js";

/** The prompt is a question about the text, to which yes blocks. */
export interface GuardrailOptions<
  Refusal extends string | undefined = string | undefined,
  Deps extends Dependencies = Dependencies,
>
  extends Named, ModelChoice, PromptOptions, PromptVariables, WithDeps<Deps> {
  /** The probability of yes from which it blocks: above 0, and at most 1. */
  readonly threshold: number;
  /** What to tell the user. Without it, the class implements `GuardrailRefusal`. */
  readonly refusal?: Refusal;
}

export interface GuardrailRefusal {
  readonly refusal: () => Awaitable<string>;
}

export type GuardrailDecorator = <
  Refusal extends string | undefined = undefined,
  const Deps extends Dependencies = [],
>(
  options: GuardrailOptions<Refusal, Deps>,
) => ComponentDecorator<Deps, [Refusal] extends [string] ? object : GuardrailRefusal>;

/** Checks what an agent or a router is about to read, before its model is called. */
export const InputGuardrail: GuardrailDecorator = () => erased;

/** Checks an agent's answer, after its judges and before anyone sees it. */
export const OutputGuardrail: GuardrailDecorator = () => erased;

export interface GuardedNode {
  /** They add to those of the application and of the workflows around it, and run after them. */
  readonly guardrails?: readonly AnyClass[];
  /** Inherited guardrails that do not check this node. */
  readonly excludeGuardrails?: readonly AnyClass[];
}
