import { run, Usage } from "@openai/agents";
import { answerFor, ARGUMENTS } from "../script.js";
import { add, adder } from "./adder.js";

const scriptedModel = {
  async getResponse({ input }) {
    const last = input.at(-1);
    const item =
      last.type === "function_call_result"
        ? {
            type: "message",
            role: "assistant",
            status: "completed",
            content: [{ type: "output_text", text: answerFor(JSON.parse(last.output.text)) }],
          }
        : { type: "function_call", callId: "1", name: add.name, arguments: ARGUMENTS };
    return {
      output: [item],
      usage: new Usage({ requests: 1, inputTokens: 10, outputTokens: 5, totalTokens: 15 }),
    };
  },
};

export function open() {
  const agent = adder(scriptedModel);
  return { run: async (question) => (await run(agent, question)).finalOutput };
}
