import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { adder } from "./adder.js";

export function open({ url }) {
  const agent = adder(
    createOpenAICompatible({ name: "local", baseURL: url, includeUsage: true })("scripted"),
  );
  return {
    async run(prompt) {
      let answer = "";
      for await (const text of (await agent.stream({ prompt })).textStream) answer += text;
      return answer;
    },
  };
}
