import type { ChatCall, ChatReply } from "@agboss/runtime";
import { misuse } from "../misuse.js";
import type { CallerPart } from "./render.js";
import type { Content } from "./replies.js";

type Answers = NonNullable<ChatReply["answers"]>;

export function isProbable(value: unknown): value is boolean | number {
  return typeof value === "boolean" || (typeof value === "number" && value >= 0 && value <= 1);
}

/** A judge's or a guardrail's `replyWith`, as a decision model would give it, so that a script can set probabilities. */
export function decisionsOf(
  content: Content | undefined,
  part: CallerPart,
  { decision }: Pick<ChatCall, "decision">,
): Answers | undefined {
  if ((part.kind !== "judge" && part.kind !== "guardrail") || content?.kind !== "replyWith") return undefined;
  const { value } = content;
  if (!decision) {
    if (typeof value === "string") return undefined;
    throw misuse(`${part.className} called \`invoke\`, which takes replyWith("…").`);
  }
  const answers = Object.entries(decision().questions).map(([id, { type }]): [string, Answers[string]] => {
    const given = part.kind === "guardrail" ? value : (value as Record<string, unknown>)[id];
    if (type === "noul" && isProbable(given)) return [id, { type, noul: Number(given) }];
    if (type === "choice" && typeof given === "string") return [id, { type, choice: given, confidence: 1 }];
    if (type === "score" && typeof given === "number") return [id, { type, score: given, confidence: 1 }];
    const form = {
      noul: "true, false or a probability",
      choice: "an option's name",
      score: "a level's index",
    };
    throw misuse(
      `${part.className} called \`decide\`, which takes replyWith({ ${id}: … }) with ${form[type]}.`,
    );
  });
  return Object.fromEntries(answers);
}
