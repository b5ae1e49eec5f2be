import { createAgent, tool } from "langchain";
import { z } from "zod";
import { PROMPT, TOOL } from "../script.js";

const add = tool(async ({ a, b }) => ({ sum: a + b }), {
  ...TOOL,
  schema: z.object({ a: z.int(), b: z.int() }),
});

export const adder = (model) => createAgent({ model, systemPrompt: PROMPT, tools: [add] });
