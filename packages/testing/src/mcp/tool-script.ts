import { AgbossError, type Awaitable, type DtoClass, messageOf, type StandIn } from "@agboss/runtime";
import { misuse } from "../misuse.js";

/** An instance of an `@McpServer`. */
export interface AnyMcpServer {
  readonly "~tools": Readonly<Record<string, { readonly input: DtoClass; readonly output: DtoClass }>>;
}

export type DataOf<Dto> = Dto extends DtoClass<infer Data> ? Data : never;

/** A result; an `Error`, which arrives as the server's `isError`; or a function that decides when the call is made. */
export type McpReply<Input, Output> =
  Output | Error | ((args: Input, call: { readonly signal: AbortSignal }) => Awaitable<Output>);

/** The script of one of a server's tools. */
export interface McpToolMock<Input, Output> {
  /** Adds replies. Each call takes the next. */
  thenReturn(...replies: readonly McpReply<Input, Output>[]): McpToolMock<Input, Output>;
  /** Answers every call that `thenReturn` has no reply left for. */
  always(reply: McpReply<Input, Output>): McpToolMock<Input, Output>;
  /** The arguments of each call, as validated, oldest first. */
  readonly calls: readonly Input[];
}

type Reply = McpReply<object, unknown>;

export class ToolScript implements McpToolMock<object, unknown> {
  readonly calls: object[] = [];
  readonly #queue: Reply[] = [];
  #fallback: Reply;

  /** `label` names the tool and its server, and `advice` says how to script it. */
  constructor(
    private readonly label: string,
    private readonly advice: string,
  ) {}

  thenReturn(...replies: readonly Reply[]): this {
    this.#queue.push(...replies.map((reply) => this.#checked(reply)));
    return this;
  }

  always(reply: Reply): this {
    this.#fallback = this.#checked(reply);
    return this;
  }

  async answer(args: object, { signal, validated }: Parameters<StandIn>[2]): Promise<object> {
    const number = this.calls.push(args);
    const reply = this.#queue.shift() ?? this.#fallback;
    if (reply === undefined) {
      const state = number === 1 ? "has no script" : `has no reply left for call ${number}`;
      throw new AgbossError(
        "test.unscripted",
        `${this.label} ${state}, and this test starts no server. ${this.advice}`,
      );
    }
    if (reply instanceof Error) throw reply;
    const result: unknown =
      typeof reply === "function" ? await Reflect.apply(reply, undefined, [args, { signal }]) : reply;
    try {
      return validated(result);
    } catch (error) {
      throw misuse(`${this.label} is scripted with a result that does not fit: ${messageOf(error)}`);
    }
  }

  #checked(reply: Reply): Reply {
    if (typeof reply === "function" || (typeof reply === "object" && reply !== null)) return reply;
    throw misuse(`${this.label} takes a result, an Error or a function for a reply.`);
  }
}
