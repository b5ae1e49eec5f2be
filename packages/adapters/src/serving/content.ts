import { isRecord, type JsonSchema, textOf } from "@agboss/core";
import { AgbossError, type Answer, type Pause } from "@agboss/runtime";
import { chooseStart, type Offer, type OfferedStart } from "./offer.js";

// Protocols that exchange messages have no typed input. These are the rules that all of them share.

/** A message's text parts joined, and its JSON part. The JSON counts if it has both. */
export interface Content {
  readonly text?: string | undefined;
  readonly data?: unknown;
}

/** A start that needs more than text also takes its JSON written as text. */
export function startFrom(
  offer: Offer,
  name: string | undefined,
  { text = "", data }: Content,
): { readonly start: OfferedStart; readonly input: unknown } {
  const start = chooseStart(offer, name, data === undefined ? "text" : undefined);
  const input = data ?? start.fromText?.(text) ?? jsonIn(text);
  if (input !== undefined) return { start, input };
  throw new AgbossError("serve.needs-data", `"${start.name}" takes JSON, which its schema describes.`);
}

/**
 * For an approval, JSON is the decision. For a question, it is the answer. Words go to the role's reply interpreter,
 * and never approve anything by themselves.
 */
export function answerFrom(offer: Offer, pause: Pause, { text = "", data }: Content): Answer {
  const { pauseId, kind, tool, node } = pause;
  const takesWords = kind === "question" && !!offer.answers.get(tool ?? node)?.takesWords;
  const json = data ?? (takesWords ? undefined : jsonIn(text));
  if (json === undefined) return { pauseId, reply: text };
  if (kind === "question") return { pauseId, answer: json as object };
  // A decision that names its pause is never taken for a later one.
  if (isRecord(json) && "approved" in json) return { pauseId, ...json } as Answer;
  throw new AgbossError("serve.needs-data", 'An approval takes {"approved": true} or {"approved": false}.');
}

/** A run's output as a message: its text if that is all it has, and otherwise JSON. */
export function contentOf(output: unknown): Content {
  const text = textOf(output);
  return text !== undefined && Object.keys(output as object).length === 1 ? { text } : { data: output };
}

/** A pause as a caller is told of it: a question comes with the schema of its answer. */
export function shownPause(
  offer: Offer,
  pause: Pause,
): Pause & { readonly answerSchema?: JsonSchema | undefined } {
  const { kind, tool, node } = pause;
  return kind === "question" ? { ...pause, answerSchema: offer.answers.get(tool ?? node)?.schema } : pause;
}

function jsonIn(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
