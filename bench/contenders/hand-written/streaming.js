import { TOOL } from "../script.js";
import { adder } from "./adder.js";

const parameters = { type: "object", properties: { a: { type: "integer" }, b: { type: "integer" } } };
const tools = [{ type: "function", function: { ...TOOL, parameters } }];

export const open = ({ url }) =>
  adder(async (messages) => {
    const response = await fetch(`${url}/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ model: "scripted", stream: true, messages, tools }),
    });
    const reply = { role: "assistant", content: "", tool_calls: [] };
    const decoder = new TextDecoder();
    let rest = "";
    for await (const bytes of response.body) {
      const events = (rest + decoder.decode(bytes, { stream: true })).split("\n\n");
      rest = events.pop();
      for (const event of events) {
        if (event === "data: [DONE]") continue;
        const delta = JSON.parse(event.slice("data: ".length)).choices[0]?.delta;
        reply.content += delta?.content ?? "";
        reply.tool_calls.push(...(delta?.tool_calls ?? []));
      }
    }
    return reply;
  });
