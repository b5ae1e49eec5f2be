import { tool, ToolLoopAgent } from "ai";
import { z } from "zod";
import { PROMPT, TOOL } from "../script.js";

const add = tool({
  description: TOOL.description,
  inputSchema: z.object({ a: z.int(), b: z.int() }),
  outputSchema: z.object({ sum: z.int() }),
  execute: async ({ a, b }) => ({ sum: a + b }),
});

export const adder = (model) =>
  new ToolLoopAgent({ model, instructions: PROMPT, tools: { [TOOL.name]: add } });
