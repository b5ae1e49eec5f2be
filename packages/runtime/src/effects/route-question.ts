import type { ChatMessage } from "../models/chat-model.js";
import type { DecisionQuestion } from "../models/provider.js";
import { isYes, paragraphs, type Question } from "./decision.js";

export interface Routes {
  readonly instructions: string | undefined;
  readonly options: readonly { readonly name: string; readonly description: string }[];
  readonly picksSeveral: boolean;
  /** The conversation that a chat model's instructions open. */
  readonly messages: (instructions: string) => readonly ChatMessage[];
}

const ONE = "Choose the one route that fits best";
const SEVERAL = "Choose every route that is needed, which may be none";

/** Its answer is a route's name, or a list of them if it picks several. */
export function routeQuestion({ instructions, options, picksSeveral, messages }: Routes): Question {
  const names = options.map(({ name }) => name);
  const lines = options.map(({ name, description }) =>
    description === "" ? name : `${name}: ${description}`,
  );
  const [task, tool] = picksSeveral ? [SEVERAL, "choose-routes"] : [ONE, "choose-route"];
  const list = lines.map((line) => `- ${line}`).join("\n");
  const shared = {
    messages: messages(paragraphs(instructions, `${task}, by calling ${tool}. The routes:\n${list}`)),
    tool,
    description: `${task}.`,
  };
  if (picksSeveral) {
    const isNeeded = (line: string | undefined): DecisionQuestion => ({
      type: "noul",
      instructions: paragraphs(instructions, "Is this route needed?", line),
    });
    return {
      ...shared,
      field: "routes",
      schema: { type: "array", items: { type: "string", enum: names } },
      questions: () => Object.fromEntries(names.map((name, index) => [name, isNeeded(lines[index])])),
      read: (answers) => names.filter((name) => isYes(answers[name])),
    };
  }
  return {
    ...shared,
    field: "route",
    schema: { type: "string", enum: names },
    questions: () => ({
      route: {
        type: "choice",
        instructions: paragraphs(instructions) || `${ONE}.`,
        criteria: Object.fromEntries(options.map(({ name, description }) => [name, description || name])),
      },
    }),
    read: ({ route }) => (route?.type === "choice" ? route.choice : undefined),
  };
}

/** What a model chose, for a message. */
export function shownChoice(answer: unknown): string {
  return answer === undefined ? "nothing" : JSON.stringify(answer).slice(0, 100);
}
