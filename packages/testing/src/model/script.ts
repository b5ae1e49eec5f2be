import { AgbossError, type ChatCall, type ChatReply, type ChatRequest, type Usage } from "@agboss/runtime";
import { misuse } from "../misuse.js";
import { decisionsOf } from "./decisions.js";
import { type CallerPart, render } from "./render.js";
import { type Reply, Turn } from "./replies.js";

type Replies = Reply | readonly Reply[];

/** A reply; several tool calls in one turn; or a function that decides, and may wait, when the call is made. */
export type ScriptedReply =
  Replies | ((request: ChatRequest, call: { readonly signal: AbortSignal }) => Replies | Promise<Replies>);

/** The scripted model of one component. */
export interface LlmMock {
  /** Adds replies. Each model call takes the next. */
  thenReturn(...replies: readonly ScriptedReply[]): LlmMock;
  /** Answers every call that `thenReturn` has no reply left for. */
  always(reply: ScriptedReply): LlmMock;
  /** What the model has been sent, oldest first. */
  readonly requests: readonly ChatRequest[];
}

const FREE: Usage = { inputTokens: 0, outputTokens: 0, costUsd: 0 };

export class Script implements LlmMock {
  readonly requests: ChatRequest[] = [];
  /** The names of the tools that its replies have called, but for the answer tools. */
  readonly calledTools: string[] = [];
  readonly #queue: ScriptedReply[] = [];
  #scripted = 0;
  #fallback: ScriptedReply | undefined;

  constructor(readonly part: CallerPart) {}

  thenReturn(...replies: readonly ScriptedReply[]): this {
    for (const reply of replies) this.#check(reply);
    this.#queue.push(...replies);
    this.#scripted += replies.length;
    return this;
  }

  always(reply: ScriptedReply): this {
    this.#check(reply);
    this.#fallback = reply;
    return this;
  }

  async answer(request: ChatRequest, call: Pick<ChatCall, "abortable" | "decision">): Promise<ChatReply> {
    const { part } = this;
    const number = this.requests.push(request);
    const next = this.#queue.shift() ?? this.#fallback ?? this.#exhausted(number);
    const turns = turnsOf(
      typeof next === "function" ? await next(request, { signal: call.abortable.signal }) : next,
      part,
    );
    for (const { content } of turns) if (content.kind === "failWith") throw content.error;

    const picksSeveral = request.tools.some(({ name }) => name === "choose-routes");
    const messages = turns.map(({ content }) => render(content, part, picksSeveral));
    const calls = messages
      .flatMap(({ calls = [] }) => calls)
      .map((one, index) => ({ id: `call-${number}-${index + 1}`, ...one }));
    if (part.kind === "agent") {
      const names = calls.map(({ name }) => name);
      this.calledTools.push(...names.filter((name) => !part.answers.some((tool) => tool.name === name)));
    }
    const text = messages.map((message) => message.text ?? "").join("");
    const answers = decisionsOf(turns[0]?.content, part, call);
    return {
      model: request.model,
      message: { role: "assistant", text, calls },
      answers,
      usage: usageOf(turns),
    };
  }

  /** Finds a mistake where it is written, rather than in the middle of a run. */
  #check(reply: ScriptedReply): void {
    if (typeof reply !== "function") {
      for (const { content } of turnsOf(reply, this.part)) render(content, this.part, true);
    }
  }

  #exhausted(number: number): never {
    const { className, kind } = this.part;
    const state =
      this.#scripted === 0
        ? "has no script"
        : `has used up its script of ${this.#scripted}, at call ${number}`;
    throw new AgbossError(
      "test.unscripted",
      `The ${kind === "replyInterpreter" ? "reply interpreter" : kind} ${className} ${state}, and tests call no live model. Add mockLlm(${className}).thenReturn(…).`,
    );
  }
}

function turnsOf(reply: unknown, { className }: CallerPart): readonly Turn[] {
  const turns: unknown[] = [reply].flat();
  if (turns.length > 0 && turns.every((turn) => turn instanceof Turn)) return turns;
  throw misuse(`A reply of ${className} must come from replyWith, routeTo, callTool, rawReply or failWith.`);
}

/** The parts of one turn add up. */
function usageOf(turns: readonly Turn[]): Usage {
  const given = turns.flatMap(({ usage }) => usage ?? []);
  if (given.length === 0) return FREE;
  const total: Record<string, number> = {};
  for (const [key, amount] of given.flatMap((usage) => Object.entries(usage) as [string, number?][])) {
    if (amount !== undefined) total[key] = (total[key] ?? 0) + amount;
  }
  return total;
}
