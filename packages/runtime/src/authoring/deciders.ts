import { type AnyClass, erased } from "./class.js";
import type { MemoryOptions } from "./compaction.js";
import type { Tagged } from "./declared.js";
import type { OutputOf } from "./generated.js";
import type { GuardedNode } from "./guardrails.js";
import type { Awaitable, QuorumRouterHandler } from "./handlers.js";
import type { ComponentDecorator, Dependencies, WithDeps } from "./injection.js";
import type { ModelChoice, PromptOptions, PromptVariables } from "./model-options.js";
import type { Named, Revisited, UnderPolicies } from "./node-options.js";
import type { FailurePolicy } from "./paths.js";
import type { InputFields, OptionalShape } from "./shapes.js";
import type { Place } from "./transitions.js";

export const DecidedBy = { Model: "model", Code: "code" } as const;
export type DecidedBy = (typeof DecidedBy)[keyof typeof DecidedBy];

export const SpawnPolicy = {
  /** Launched whatever the router picks. */
  Always: "always",
  /** Launched if the router picks it. This is the default. */
  OnDemand: "onDemand",
} as const;
export type SpawnPolicy = (typeof SpawnPolicy)[keyof typeof SpawnPolicy];

export type RouteTarget = Place | OptionalShape | Tagged<"parallel">;

export interface RouteOptions extends PromptOptions {
  readonly target: RouteTarget;
  /** Only for a router right before a launch. */
  readonly spawn?: SpawnPolicy;
  /** Only for a router right before a launch. */
  readonly failure?: FailurePolicy;
}

export interface RouterOptions<Deps extends Dependencies = Dependencies>
  extends
    Named,
    Revisited,
    MemoryOptions,
    UnderPolicies,
    GuardedNode,
    ModelChoice,
    PromptOptions,
    PromptVariables,
    WithDeps<Deps> {
  /** By the model unless set. By code, the class implements `RouterHandler<Self>`. */
  readonly decidedBy?: DecidedBy;
  readonly input?: InputFields;
  /** A route without a prompt is described to the model by its target's `description`. */
  readonly routes: readonly (RouteOptions | RouteTarget)[];
}

/** Chooses where a run goes next. */
export const Router: <const Deps extends Dependencies = []>(
  options: RouterOptions<Deps>,
) => ComponentDecorator<Deps> = () => erased;

export interface ArbiterOptions<Deps extends Dependencies = Dependencies>
  extends Named, ModelChoice, PromptOptions, PromptVariables, WithDeps<Deps> {
  /** By the model unless set. By code, the class has an `@OnAnswer` method for each launched class. */
  readonly decidedBy?: DecidedBy;
  /** For a model: what makes each agent's answer acceptable. */
  readonly criteria?: readonly ({ readonly agent: AnyClass } & PromptOptions)[];
}

/** Decides whether a branch's answer counts towards a quorum. */
export const Arbiter: <const Deps extends Dependencies = []>(
  options: ArbiterOptions<Deps>,
) => ComponentDecorator<Deps> = () => erased;

export interface AnswerDecorator<Answer> {
  (method: (answer: Answer) => Awaitable<boolean>, context: ClassMethodDecoratorContext): void;
  /** Under `experimentalDecorators`. */
  <Method extends (answer: Answer) => Awaitable<boolean>>(
    target: object,
    key: string,
    descriptor: TypedPropertyDescriptor<Method>,
  ): void;
}

/** Marks the method of a code arbiter that judges this class's answers. */
export const OnAnswer: <Launched>(launched: AnyClass<Launched>) => AnswerDecorator<OutputOf<Launched>> = (
  launched,
) =>
  Object.assign(
    () => {
      erased();
    },
    { links: [launched] },
  );

/** Counts the votes of a `joinQuorum`, and chooses where the run goes after it. */
export const QuorumRouter: <const Deps extends Dependencies = []>(
  options: Named & Revisited & WithDeps<Deps>,
) => ComponentDecorator<Deps, QuorumRouterHandler> = () => erased;
