import { PROMPT } from "../script.js";
import { add } from "./steps.js";

/** `model` takes Chat Completions messages, and gives the next. */
export const adder = (model) => ({
  async run(question) {
    const messages = [
      { role: "system", content: PROMPT },
      { role: "user", content: question },
    ];
    for (;;) {
      const reply = await model(messages);
      if (reply.tool_calls.length === 0) return reply.content;
      messages.push(reply);
      for (const call of reply.tool_calls) {
        const result = await add(JSON.parse(call.function.arguments));
        messages.push({ role: "tool", tool_call_id: call.id, content: JSON.stringify(result) });
      }
    }
  },
});
