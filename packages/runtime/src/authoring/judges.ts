import type { DecisionQuestion } from "../models/provider.js";
import { type AnyClass, erased } from "./class.js";
import type { DecidedBy } from "./deciders.js";
import type { Awaitable } from "./handlers.js";
import type { ComponentDecorator, Dependencies, WithDeps } from "./injection.js";
import type { ModelChoice } from "./model-options.js";
import type { OutputShape, ValueOf } from "./shapes.js";

export interface JudgeOptions<
  Reply extends OutputShape = OutputShape,
  Deps extends Dependencies = Dependencies,
>
  extends ModelChoice, WithDeps<Deps> {
  readonly name: string;
  readonly description?: string;
  /** `DecidedBy.Code` for a judge without a `model`. */
  readonly decidedBy?: DecidedBy;
  /** The `output` of the agents that it judges; `PlainTextDto` for those that answer text. */
  readonly reply: Reply;
}

/** Accepts an agent's answer, or sends it back with a reason. */
export const Judge: <Reply extends OutputShape, const Deps extends Dependencies = []>(
  options: JudgeOptions<Reply, Deps>,
) => ComponentDecorator<Deps, JudgeHandler<ValueOf<Reply>>> = () => erased;

export interface JudgeHandler<Reply> {
  readonly judge: (input: JudgeInput<Reply>) => Awaitable<JudgeVerdict>;
}

export interface JudgeInput<Reply> {
  /** A copy of the answer. */
  readonly reply: Reply;
  /** The class of the answer, or of its items. It tells the alternatives of a `oneOf` apart. */
  readonly variant: AnyClass;
  /** The agent's input, as its model read it. */
  readonly task: string;
  /** How many answers have been sent back before this one. */
  readonly attempt: number;
  /** Those of the whole visit, oldest first. */
  readonly toolCalls: readonly JudgedToolCall[];
}

export interface JudgedToolCall {
  readonly tool: string;
  /** As the model wrote them: data, or a string if they were not JSON. */
  readonly arguments: unknown;
  /** What the model read: the output as JSON, or `Tool error: …`. */
  readonly result: string;
}

type Metrics = Readonly<Record<string, number>>;

export class JudgeVerdict {
  // A private member keeps an object literal from passing the type checker.
  declare private readonly nominal: never;

  private constructor(
    readonly passed: boolean,
    readonly reason: string | undefined,
    readonly metrics: Metrics | undefined,
  ) {}

  static passed({ metrics }: { readonly metrics?: Metrics } = {}): JudgeVerdict {
    return new JudgeVerdict(true, undefined, metrics);
  }

  /** The agent's model reads the `reason`. */
  static failed({ reason, metrics }: { readonly reason: string; readonly metrics?: Metrics }): JudgeVerdict {
    return new JudgeVerdict(false, reason, metrics);
  }
}

type Asking<Type> = Extract<DecisionQuestion, { readonly type: Type }>;

/** The closed questions that `JudgeModel.decide` takes. */
export const Decision = {
  /** Yes or no. `criteria` says what each would mean. */
  noul(instructions: string, criteria?: { readonly true: string; readonly false: string }): Asking<"noul"> {
    return { type: "noul", instructions, ...(criteria && { criteria }) };
  },
  /** One of several options. `criteria` describes each, by its name. */
  choice<Option extends string>(
    instructions: string,
    criteria: Readonly<Record<Option, string>>,
  ): Asking<"choice"> & { readonly criteria: Readonly<Record<Option, string>> } {
    return { type: "choice", instructions, criteria };
  },
  /** A place on a scale. `levels` describes its steps, lowest first. */
  score(instructions: string, levels: readonly string[]): Asking<"score"> {
    return { type: "score", instructions, criteria: levels };
  },
};

interface Weighed {
  readonly probabilities?: Readonly<Record<string, number>>;
  readonly confidence?: number;
}

export type AnswerTo<Question extends DecisionQuestion> = Question extends { readonly type: "noul" }
  ? { readonly type: "noul"; readonly noul: number }
  : Question extends { readonly type: "score" }
    ? { readonly type: "score"; readonly score: number } & Weighed
    : { readonly type: "choice"; readonly choice: keyof Question["criteria"] & string } & Weighed;

/** The model of the judge that is running. List it in `deps`. */
export abstract class JudgeModel {
  /** Asks a chat model for text. A decision model fails with `ModelKindError`. */
  abstract invoke(prompt: string): Promise<string>;

  /** Asks closed questions about `state`, a text or data, in one call. A chat model's probabilities are 0 or 1. */
  abstract decide<Questions extends Readonly<Record<string, DecisionQuestion>>>(request: {
    readonly state: string | object;
    readonly questions: Questions;
  }): Promise<{ readonly answers: { readonly [Id in keyof Questions]: AnswerTo<Questions[Id]> } }>;
}
