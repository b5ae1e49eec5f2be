import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import { answerFor, ARGUMENTS, TOOL } from "../script.js";
import { adder } from "./adder.js";

class ScriptedModel extends BaseChatModel {
  _llmType() {
    return "scripted";
  }

  bindTools() {
    return this;
  }

  async _generate(messages) {
    const last = messages.at(-1);
    const usage_metadata = { input_tokens: 10, output_tokens: 5, total_tokens: 15 };
    const text = last.type === "tool" ? answerFor(JSON.parse(last.content)) : "";
    const tool_calls = text ? [] : [{ id: "1", name: TOOL.name, args: JSON.parse(ARGUMENTS) }];
    return { generations: [{ text, message: new AIMessage({ content: text, tool_calls, usage_metadata }) }] };
  }
}

export function open() {
  const agent = adder(new ScriptedModel({}));
  return {
    run: async (content) =>
      (await agent.invoke({ messages: [{ role: "user", content }] })).messages.at(-1).text,
  };
}
