import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export const NANO_USD_PER_CALL = 1_000_000;

export interface ModelTurn {
  agent: string;
  turn: number;
  /** The agent's input, with its name added. */
  text: string;
  messages: string;
}

/** A scripted language model on a loopback port. It calls two tools, and then answers with whether it could pay. */
export async function scriptedModel() {
  const listeners: ((turn: ModelTurn) => void)[] = [];
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body) return;
    const { messages, tools } = body as {
      messages: { role: string; content: string }[];
      tools: { function: { name: string } }[];
    };
    const [agent, decision] = messages[0].content.trim().split(" ");
    const text = `${JSON.parse(messages[1].content.split("\n")[1]).text}>${agent}`;
    const results = messages.filter(({ role }) => role === "tool");
    const listener = listeners[Number(request.url?.split("/")[1])];
    listener({ agent, turn: results.length > 0 ? 2 : 1, text, messages: JSON.stringify(messages) });

    const calls =
      results.length > 0
        ? [
            [
              tools.at(-1)?.function.name,
              `${text}>${results[1].content.startsWith("Tool error") ? "unpaid" : "paid"}`,
            ],
          ]
        : [
            ["look", text],
            [decision === "auto" ? "tip" : "pay", text],
          ];
    const tool_calls = calls.map(([name, text], index) => ({
      index,
      id: `call-${index}`,
      type: "function",
      function: { name, arguments: JSON.stringify({ text }) },
    }));
    const chunk = {
      choices: [{ index: 0, delta: { role: "assistant", tool_calls }, finish_reason: "tool_calls" }],
      usage: { prompt_tokens: 1, completion_tokens: 1, cost: NANO_USD_PER_CALL / 1e9 },
    };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    /** The environment of an app whose calls the listener hears of. */
    envFor: (listener: (turn: ModelTurn) => void) => ({
      AGBOSS_MODEL_URL: `http://127.0.0.1:${port}/${listeners.push(listener) - 1}`,
    }),
    close: () => void server.close().closeAllConnections(),
  };
}

export type ScriptedModel = Awaited<ReturnType<typeof scriptedModel>>;
