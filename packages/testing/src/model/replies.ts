import type { AnyClass, DtoClass, Place, Tagged, Usage, Usd } from "@agboss/runtime";
import { misuse } from "../misuse.js";

/** One turn of a scripted model. */
export type Reply = Tagged<"reply">;

/** A reply is free, and uses no tokens, unless it says otherwise. */
export interface BilledReply extends Reply {
  /** The cost that the provider reports. */
  costing(cost: Usd): BilledReply;
  /** All that the provider reports. Without `costUsd`, the cost comes from the component's `price`, or is unknown. */
  withUsage(usage: Usage): BilledReply;
}

export interface RawMessage {
  readonly text?: string;
  readonly calls?: readonly { readonly name: string; readonly arguments: string }[];
}

export type Content =
  | { readonly kind: "replyWith"; readonly value: unknown; readonly dto: unknown }
  | { readonly kind: "routeTo"; readonly targets: readonly unknown[] }
  | { readonly kind: "callTool"; readonly tool: unknown; readonly args: unknown }
  | { readonly kind: "rawReply"; readonly message: RawMessage }
  | { readonly kind: "failWith"; readonly error: unknown };

export class Turn implements BilledReply {
  declare readonly "~declares": "reply";

  constructor(
    readonly content: Content,
    readonly usage?: Usage,
  ) {}

  costing({ usd }: Usd): Turn {
    if (!(usd >= 0)) throw misuse("`costing` takes an amount, such as usd(0.01).");
    return new Turn(this.content, { ...this.usage, costUsd: usd });
  }

  withUsage(usage: Usage): Turn {
    return new Turn(this.content, usage);
  }
}

/**
 * An agent's answer: text, its DTO, a list of them or a `variant(…)`. For an arbiter: `true` or `false`. For a reply
 * interpreter: those, or `"unclear"`. For a guardrail: whether it blocks, or the probability. For a judge: the text
 * for `invoke`, or the answers by question for `decide`.
 */
export function replyWith(answer: string | boolean | number | object): BilledReply;
/** One alternative of a `oneOf` output. */
export function replyWith<Data extends object>(
  dto: DtoClass<Data>,
  answer: Partial<NoInfer<Data>> | readonly Partial<NoInfer<Data>>[],
): BilledReply;
export function replyWith(first: unknown, second?: unknown): BilledReply {
  if (typeof first === "function") return new Turn({ kind: "replyWith", dto: first, value: second });
  const { variant, value } = (first ?? {}) as { variant?: unknown; value?: unknown };
  return typeof variant === "function"
    ? replyWith(variant as DtoClass, value as object)
    : new Turn({ kind: "replyWith", dto: undefined, value: first });
}

/**
 * A router's choice. Several targets name a `parallel(…)` route; before a launch, they are the branches picked. For a
 * router engine, it is an option's name.
 */
export function routeTo(...targets: readonly (Place | string)[]): BilledReply {
  return new Turn({ kind: "routeTo", targets });
}

/**
 * What a tool's `run` takes, or a pause's question. A field may be left out: it could have a default, and validation
 * judges the rest.
 */
export type ToolArguments<Tool> = Tool extends { run(input: infer Input, ...rest: never[]): unknown }
  ? unknown extends Input
    ? object
    : Partial<Input>
  : object;

/** The model calls one of its agent's tools, pauses or knowledge bases. A list of these is one turn with several calls. */
export function callTool<Tool>(tool: AnyClass<Tool>, args?: ToolArguments<NoInfer<Tool>>): BilledReply {
  return new Turn({ kind: "callTool", tool, args: args ?? {} });
}

/** A message exactly as given, for what a model should not say: prose in place of an answer, or broken arguments. */
export function rawReply(message: RawMessage): BilledReply {
  return new Turn({ kind: "rawReply", message });
}

/** The model call fails. The error becomes the `cause` of the step's. */
export function failWith(error: Error): Reply {
  return new Turn({ kind: "failWith", error });
}
