// Not the SDK's mock model, which keeps every call that it gets.
import { answerFor, ARGUMENTS, TOOL } from "../script.js";

export const scriptedModel = {
  specificationVersion: "v4",
  provider: "scripted",
  modelId: "scripted",
  supportedUrls: {},
  async doGenerate({ prompt }) {
    const last = prompt.at(-1);
    const isAnswer = last.role === "tool";
    const part = isAnswer
      ? { type: "text", text: answerFor(last.content[0].output.value) }
      : { type: "tool-call", toolCallId: "1", toolName: TOOL.name, input: ARGUMENTS };
    return {
      content: [part],
      finishReason: { unified: isAnswer ? "stop" : "tool-calls" },
      usage: { inputTokens: { total: 10 }, outputTokens: { total: 5 } },
      warnings: [],
    };
  },
};
