import { answerFor, ARGUMENTS, TOOL } from "../script.js";
import { adder } from "./adder.js";

async function scriptedModel(messages) {
  const last = messages.at(-1);
  if (last.role === "tool") return { content: answerFor(JSON.parse(last.content)), tool_calls: [] };
  return { tool_calls: [{ id: "1", function: { name: TOOL.name, arguments: ARGUMENTS } }] };
}

export const open = () => adder(scriptedModel);
