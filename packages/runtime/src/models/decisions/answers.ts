import type { Json } from "@agboss/core";
import type { Usage } from "../chat-model.js";
import { reportedFailure } from "../http/classify.js";
import { type Failure, invalidResponse } from "../http/failure.js";
import type { Assembly } from "../http/protocol.js";
import { type Fields, fieldsOf, isFigure, usageFrom } from "../http/wire.js";
import type { DecisionAnswer, DecisionQuestion, DecisionReply, DecisionRequest } from "../provider.js";

/** Reads a decision model's reply, which comes in one piece. Whether a choice is on offer is for the asker to check. */
export class AnswersAssembly implements Assembly<DecisionReply> {
  usage: Usage = {};
  failure: Failure | undefined;
  readonly stopped = false;

  readonly #questions: DecisionRequest["questions"];
  #answers: Fields | undefined;

  constructor(questions: DecisionRequest["questions"]) {
    this.#questions = questions;
  }

  get finished(): boolean {
    return this.#answers !== undefined;
  }

  add({ error, answers, usage }: Fields): string {
    const { input_tokens: inputTokens, output_tokens: outputTokens, cost } = fieldsOf(usage) ?? {};
    this.usage = usageFrom({ inputTokens, outputTokens, costUsd: cost });
    if (error) this.failure ??= reportedFailure(error);
    this.#answers = fieldsOf(answers);
    return "";
  }

  result(): DecisionReply | Failure {
    if (this.failure) return this.failure;
    const answers: [string, DecisionAnswer][] = [];
    for (const [id, question] of Object.entries(this.#questions)) {
      const given = fieldsOf(this.#answers?.[id]);
      const answer = given && answerTo(question, given);
      if (!answer) {
        const what = `the reply has no answer of type "${question.type}" to the question "${id}"`;
        return invalidResponse(what, given && JSON.stringify(given));
      }
      answers.push([id, answer]);
    }
    return { answers: Object.fromEntries(answers) };
  }
}

function answerTo({ type }: DecisionQuestion, given: Fields): DecisionAnswer | undefined {
  const { choice, noul, score, confidence } = given;
  if ((given.type ?? type) !== type) return undefined;
  if (type === "noul") return isProbability(noul) ? { type, noul } : undefined;
  const probabilities = Object.entries(fieldsOf(given.probabilities) ?? {}).flatMap(([option, figure]) =>
    isProbability(figure) ? [[option, figure] as const] : [],
  );
  const weights = {
    ...(probabilities.length > 0 && { probabilities: Object.fromEntries(probabilities) }),
    ...(isProbability(confidence) && { confidence }),
  };
  if (type === "score") return isFigure(score) ? { type, score, ...weights } : undefined;
  return typeof choice === "string" ? { type, choice, ...weights } : undefined;
}

function isProbability(value: Json | undefined): value is number {
  return isFigure(value) && value <= 1;
}
