import { type DecisionRequest, DecisionsProvider } from "agboss/models";
import { expect, it } from "vitest";
import { answer, callErrorOf, KEY, type Script, scripted } from "./scripted-server.js";

const QUESTIONS: DecisionRequest["questions"] = {
  route: { type: "choice", instructions: "Sort.", criteria: { sales: "Buying", help: "Trouble" } },
  urgent: { type: "noul", instructions: "Is it urgent?" },
};
const ANSWERS = {
  route: { type: "choice", choice: "help", probabilities: { help: 0.9, sales: 0.1 }, confidence: 0.8 },
  urgent: { type: "noul", noul: 0 },
};
const usage = { input_tokens: 20, output_tokens: 0, cost: 0.001 };
const used = { inputTokens: 20, outputTokens: 0, costUsd: 0.001 };

async function ask(script: Script, questions = QUESTIONS) {
  const { provider, call, ...server } = await scripted(DecisionsProvider, script);
  return {
    ...server,
    reply: provider.routeTo({ model: "typesafe/scripted", state: "It broke", questions }, call),
  };
}

it("asks a scripted decision model, with the options sorted", async () => {
  const { reply, requests, bodies } = await ask(answer(200, { answers: ANSWERS, usage }));
  expect(await reply).toStrictEqual({ answers: ANSWERS, usage: used });
  expect(requests).toMatchObject([{ url: "/alpha/decisions", headers: { authorization: `Bearer ${KEY}` } }]);
  expect(bodies).toEqual([{ model: "typesafe/scripted", state: "It broke", questions: QUESTIONS }]);
  expect(Object.keys(bodies[0].questions.route.criteria)).toEqual(["help", "sales"]);
});

it.each([
  undefined,
  { route: ANSWERS.route },
  { ...ANSWERS, route: ANSWERS.urgent },
  { ...ANSWERS, route: { choice: 1 } },
  { ...ANSWERS, urgent: { noul: 1.5 } },
])("fails, with the usage, on the answers %j", async (answers) => {
  const error = await callErrorOf((await ask(answer(200, { answers, usage }))).reply);
  expect(error).toMatchObject({ code: "model.invalid-response", usage: used });
});

it.each([answer(429, ""), answer(200, { error: { code: 429 } })])(
  "reports a failure that may pass (%#)",
  async (script) => {
    expect((await callErrorOf((await ask(script)).reply)).failure).toBe("rateLimited");
  },
);

it.each([0, 201])("does not send %i questions", async (length) => {
  const questions = Object.fromEntries(Array.from({ length }, (_, id) => [id, QUESTIONS.urgent]));
  const { reply, requests } = await ask(answer(200, {}), questions);
  expect((await callErrorOf(reply)).message).toContain("Ask from 1 to 200");
  expect(requests).toEqual([]);
});
