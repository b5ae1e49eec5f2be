import { isObject, type Json, type Visit } from "@agboss/core";
import type { Attempt } from "../engine/attempt.js";
import type { ChatMessage, ChatReply } from "../models/chat-model.js";
import type { DecisionAnswer, DecisionQuestion } from "../models/provider.js";
import { exchange, type ModelCall, parseArguments } from "./model-call.js";

type Answers = Readonly<Record<string, DecisionAnswer>>;

/** A closed question, in both of its forms. A chat model answers it through a tool with one field. */
export interface Question {
  /** The instructions for a chat model, and then what the question is about. */
  readonly messages: readonly ChatMessage[];
  readonly tool: string;
  readonly description: string;
  readonly field: string;
  readonly schema: Json;
  /** What a decision model is asked, by id. */
  readonly questions: () => Readonly<Record<string, DecisionQuestion>>;
  /** The value of the field that its answers amount to. */
  readonly read: (answers: Answers) => unknown;
}

export type Asked = Pick<ModelCall, "messages" | "tools" | "decision">;

/** Returns the field's value, unchecked. */
export async function decide(
  attempt: Attempt,
  visit: Visit,
  question: Question & Pick<ModelCall, "caller" | "settings" | "wrap">,
): Promise<unknown> {
  return answerIn(await exchange(attempt, visit, { ...question, ...askedFor(question) }), question);
}

export function askedFor({ messages, tool, description, field, schema, questions }: Question): Asked {
  const parameters = {
    type: "object",
    properties: { [field]: schema },
    required: [field],
    additionalProperties: false,
  };
  return {
    messages,
    tools: [{ name: tool, description, parameters }],
    decision: () => ({ state: stateOf(messages), questions: questions() }),
  };
}

/**
 * Tool choice is never forced, since some providers refuse that; so a reply that is nothing but the value, bare or as
 * JSON, counts too. Nothing is ever picked out of prose.
 */
export function answerIn({ message, answers }: ChatReply, { tool, field, read }: Question): unknown {
  if (answers) return read(answers);
  const { calls, text } = message;
  const [call, second] = calls;
  if (second || (call && call.name !== tool)) return undefined;
  try {
    const value = parseArguments(call?.arguments ?? text);
    return isObject(value) ? value[field] : value;
  } catch {
    return call ? undefined : text.trim();
  }
}

export function isYes(answer: DecisionAnswer | undefined): boolean {
  return answer?.type === "noul" && answer.noul > 0.5;
}

/** Joins those that are not empty. */
export function paragraphs(...texts: readonly (string | undefined)[]): string {
  return texts.filter(Boolean).join("\n\n");
}

/** A decision model reads one text, so a thread's earlier turns go ahead of the input. */
function stateOf(messages: readonly ChatMessage[]): string {
  const said = messages.filter(({ role }) => role !== "system");
  if (said.length === 1) return said[0]?.text ?? "";
  const headingOf = (message: ChatMessage): string =>
    message === said.at(-1) ? "input" : message.role === "user" ? "earlier input" : "earlier output";
  return paragraphs(...said.map((message) => `### ${headingOf(message)}\n${message.text}`));
}
