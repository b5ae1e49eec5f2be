import { Agent, setTracingDisabled, tool } from "@openai/agents";
import { z } from "zod";
import { PROMPT, TOOL } from "../script.js";

setTracingDisabled(true);

export const add = tool({
  ...TOOL,
  parameters: z.object({ a: z.int(), b: z.int() }),
  execute: async ({ a, b }) => ({ sum: a + b }),
});

export const adder = (model) => new Agent({ name: "adder", instructions: PROMPT, model, tools: [add] });
