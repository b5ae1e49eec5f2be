import { scriptedModel } from "../ai-sdk/scripted-model.js";
import { adder } from "./adder.js";

export function open() {
  const agent = adder(scriptedModel);
  return { run: async (question) => (await agent.generate(question)).text };
}
