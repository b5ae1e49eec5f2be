import { adder } from "./adder.js";

export function open({ url }) {
  const agent = adder({ id: "local/scripted", url, apiKey: "none" });
  return {
    async run(question) {
      let answer = "";
      for await (const text of (await agent.stream(question)).textStream) answer += text;
      return answer;
    },
  };
}
