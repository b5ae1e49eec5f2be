import { type AnyClass, erased } from "./class.js";
import type { OutputOf } from "./generated.js";
import type { Awaitable, BatchParallelStrategyHandler, QuorumRouterHandler } from "./handlers.js";
import type { ComponentDecorator, Dependencies, WithDeps } from "./injection.js";
import type { ModelChoice, PromptOptions, PromptVariables } from "./model-options.js";
import type { Named, Revisited } from "./node-options.js";
import type { DecidedBy } from "./routers.js";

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

/** Extracts the items of a `batchParallel`. */
export const BatchParallelStrategy: <const Deps extends Dependencies = []>(
  options?: WithDeps<Deps>,
) => ComponentDecorator<Deps, BatchParallelStrategyHandler> = () => erased;

/** Counts the votes of a `joinQuorum`, and chooses where the run goes after it. */
export const QuorumRouter: <const Deps extends Dependencies = []>(
  options: Named & Revisited & WithDeps<Deps>,
) => ComponentDecorator<Deps, QuorumRouterHandler> = () => erased;
