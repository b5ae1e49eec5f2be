import { OpenAIChatCompletionsModel, run } from "@openai/agents";
import OpenAI from "openai";
import { adder } from "./adder.js";

export function open({ url }) {
  const agent = adder(
    new OpenAIChatCompletionsModel(new OpenAI({ baseURL: url, apiKey: "none" }), "scripted"),
  );
  return {
    async run(question) {
      const stream = await run(agent, question, { stream: true });
      let answer = "";
      for await (const text of stream.toTextStream()) answer += text;
      await stream.completed;
      return answer;
    },
  };
}
