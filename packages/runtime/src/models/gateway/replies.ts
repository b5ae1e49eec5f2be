import { isObject, type Json } from "@agboss/core";
import type { ChatReply, ToolCall, Usage } from "../chat-model.js";
import { ModelCallError } from "../model-errors.js";
import type { DecisionAnswer, DecisionQuestion, DecisionRequest } from "../provider.js";

// What a provider returns goes into the journal and the ledger, so it is checked and copied. No value is quoted.

type Fields = Readonly<Record<string, unknown>>;
type Reject = (fault: string) => never;

const USAGE_FIELDS = [
  "inputTokens",
  "outputTokens",
  "cacheReadTokens",
  "cacheWriteTokens",
  "costUsd",
] as const;

const isProbability = (value: unknown): value is number =>
  typeof value === "number" && value >= 0 && value <= 1;

/** `undefined` unless each figure that it has is an amount. */
export function usageOf(value: unknown): Usage | undefined {
  if (!isObject(value)) return undefined;
  const usage: Partial<Record<(typeof USAGE_FIELDS)[number], number>> = {};
  for (const key of USAGE_FIELDS) {
    const amount = value[key];
    if (amount === undefined || amount === null) continue;
    if (!Number.isFinite(amount) || (amount as number) < 0) return undefined;
    usage[key] = amount as number;
  }
  return usage;
}

export function chatReplyOf(returned: unknown, model: string): ChatReply {
  const { reply, usage, reject } = opened(returned, "chat", "{ text } or { calls }");
  if (reply.text === undefined && reply.calls === undefined) reject("neither `text` nor `calls`");
  const text = reply.text ?? "";
  const calls = reply.calls ?? [];
  if (typeof text !== "string") return reject("a `text` that is no string");
  if (!Array.isArray(calls)) return reject("`calls` that are no list");
  const message = { role: "assistant", text, calls: calls.map((call) => toolCallOf(call, reject)) } as const;
  return { message: withOpaque(message, reply, reject), model, usage };
}

export function decisionReplyOf(returned: unknown, { model, questions }: DecisionRequest): ChatReply {
  const { reply, usage, reject } = opened(returned, "routeTo", "{ answers }");
  const given = isObject(reply.answers) ? reply.answers : {};
  const answers = Object.entries(questions).map(
    ([id, { type }]) =>
      [id, answerOf(given[id], type) ?? reject(`no valid ${type} answer to "${id}"`)] as const,
  );
  return {
    message: { role: "assistant", text: "", calls: [] },
    answers: Object.fromEntries(answers),
    model,
    usage,
  };
}

function opened(
  returned: unknown,
  method: string,
  form: string,
): { reply: Fields; usage: Usage; reject: Reject } {
  const usage = usageOf((isObject(returned) ? returned.usage : undefined) ?? {});
  const reject: Reject = (fault) => {
    throw new ModelCallError("model.invalid-response", `\`${method}\` returned ${fault}.`, {
      usage: usage ?? {},
    });
  };
  if (!isObject(returned)) reject(`${returned === null ? "null" : typeof returned} in place of ${form}`);
  return {
    reply: returned,
    usage: usage ?? reject("a `usage` whose figures are not all numbers, 0 or more"),
    reject,
  };
}

function toolCallOf(call: unknown, reject: Reject): ToolCall {
  const fields = isObject(call) ? call : {};
  const { id, name, arguments: text } = fields;
  return typeof id === "string" && typeof name === "string" && typeof text === "string"
    ? withOpaque({ id, name, arguments: text }, fields, reject)
    : reject("a call whose `id`, `name` and `arguments` are not all strings");
}

function withOpaque<Part>(part: Part, { opaque }: Fields, reject: Reject): Part & Pick<ToolCall, "opaque"> {
  if (opaque === undefined) return part as Part & object;
  try {
    return { ...part, opaque: JSON.parse(JSON.stringify(opaque)) as Record<string, Json> };
  } catch {
    return reject("an `opaque` that is not JSON");
  }
}

function answerOf(answer: unknown, type: DecisionQuestion["type"]): DecisionAnswer | undefined {
  const { noul, choice, score, probabilities, confidence } = isObject(answer) ? answer : ({} as Fields);
  if (type === "noul") return isProbability(noul) ? { type, noul } : undefined;
  const figures = Object.entries(isObject(probabilities) ? probabilities : {}).filter(
    (entry): entry is [string, number] => isProbability(entry[1]),
  );
  const weights = {
    ...(figures.length > 0 && { probabilities: Object.fromEntries(figures) }),
    ...(isProbability(confidence) && { confidence }),
  };
  if (type === "score") {
    return Number.isFinite(score) ? { type, score: score as number, ...weights } : undefined;
  }
  return typeof choice === "string" ? { type, choice, ...weights } : undefined;
}
