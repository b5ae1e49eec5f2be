import { adder } from "./adder.js";
import { scriptedModel } from "./scripted-model.js";

export function open() {
  const agent = adder(scriptedModel);
  return { run: async (prompt) => (await agent.generate({ prompt })).text };
}
