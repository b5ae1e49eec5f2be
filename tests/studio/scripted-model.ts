import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

/**
 * A scripted model on a loopback port. To `call <tool> <json>` it makes that call. To anything else it streams
 * "You said: " and then the last message, which `hold` keeps back until it is released.
 */
export async function scriptedModel() {
  let held = Promise.resolve();
  const server = createServer(async (request, response) => {
    const { messages } = (await json(request)) as { messages: { role: string; content: string }[] };
    const text = messages.at(-1)?.content ?? "";
    const send = (chunk: object) => response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    const [, name, args] = /^call (\S+) (.*)$/s.exec(text) ?? [];
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (name) {
      const call = { index: 0, id: "call-1", type: "function", function: { name, arguments: args } };
      send({ choices: [{ index: 0, delta: { tool_calls: [call] } }] });
    } else {
      send({ choices: [{ index: 0, delta: { content: "You said: " } }] });
      await held;
      const content = messages.at(-1)?.role === "tool" ? "the tool has answered" : text;
      send({ choices: [{ index: 0, delta: { content } }] });
    }
    const usage = { prompt_tokens: 120, completion_tokens: 8, cost: 0.0025 };
    send({ choices: [{ index: 0, delta: {}, finish_reason: name ? "tool_calls" : "stop" }], usage });
    response.end("data: [DONE]\n\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    hold() {
      let release!: () => void;
      held = new Promise((resolve) => (release = resolve));
      return release;
    },
    close: () => server.close().closeAllConnections(),
  };
}
