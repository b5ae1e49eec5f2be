import { bearer, type Protocol } from "../http/protocol.js";
import { refuserFor } from "../http/settings.js";
import type { DecisionQuestion, DecisionReply, DecisionRequest } from "../provider.js";
import { AnswersAssembly } from "./answers.js";

const MOST_QUESTIONS = 200;

export const decisionsApi: Protocol<DecisionRequest, DecisionReply> = {
  name: "OpenRouter's protocol for decision models",
  path: (base) => `${base.replace(/\/v1$/, "")}/alpha/decisions`,
  headers: (key) => ({ accept: "application/json", ...bearer(key) }),
  prepare({ model, state, questions }, endpoint) {
    const asked = Object.entries(questions).map(([id, question]) => [id, inOrder(question)] as const);
    if (asked.length === 0 || asked.length > MOST_QUESTIONS) {
      const reason = `the request has ${asked.length} questions. Ask from 1 to ${MOST_QUESTIONS} at once.`;
      throw refuserFor(endpoint, model)("setting", reason);
    }
    return {
      body: { model, state, questions: Object.fromEntries(asked) },
      assembly: new AnswersAssembly(questions),
    };
  },
};

/** Sorted, so that the order in which options were declared cannot sway the answer. */
function inOrder(question: DecisionQuestion): DecisionQuestion {
  if (question.type !== "choice") return question;
  const criteria = Object.entries(question.criteria).sort(([a], [b]) => (a < b ? -1 : 1));
  return { ...question, criteria: Object.fromEntries(criteria) };
}
