import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { z } from "zod";
import { PROMPT, TOOL } from "../script.js";

const add = createTool({
  id: TOOL.name,
  description: TOOL.description,
  inputSchema: z.object({ a: z.int(), b: z.int() }),
  outputSchema: z.object({ sum: z.int() }),
  execute: async ({ a, b }) => ({ sum: a + b }),
});

export const adder = (model) =>
  new Agent({ id: "adder", name: "adder", instructions: PROMPT, model, tools: { [TOOL.name]: add } });
