import { ChatOpenAI } from "@langchain/openai";
import { adder } from "./adder.js";

export function open({ url }) {
  const agent = adder(new ChatOpenAI({ model: "scripted", apiKey: "none", configuration: { baseURL: url } }));
  return {
    async run(content) {
      const stream = await agent.stream(
        { messages: [{ role: "user", content }] },
        { streamMode: "messages" },
      );
      let answer = "";
      for await (const [message] of stream) if (message.type === "ai") answer += message.text;
      return answer;
    },
  };
}
