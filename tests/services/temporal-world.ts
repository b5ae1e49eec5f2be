import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Step {
  name: string;
  text: string;
  key: string;
  worker: string;
  context?: unknown;
}

/** What the shop's workers reach on a loopback port: the effects of their steps, and a scripted language model. */
export async function startWorld() {
  const world = {
    url: "",
    steps: [] as Step[],
    names: () => world.steps.map(({ name }) => name),
    /** A step returns when this has settled, and throws if it rejects. */
    onStep: (_step: Step): unknown => undefined,
    /** Keeps the next step of that name from returning, until `release`. */
    hold(name: string) {
      let release!: () => void;
      const released = new Promise<void>((resolve) => (release = resolve));
      const reached = new Promise<Step>((resolve) => {
        world.onStep = (step) => {
          if (step.name !== name) return undefined;
          world.onStep = () => undefined;
          resolve(step);
          return released;
        };
      });
      return { reached, release };
    },
  };
  const server = createServer(async (request, response) => {
    try {
      const body = await json(request);
      if (request.url !== "/steps") {
        response.writeHead(200, { "content-type": "text/event-stream" });
        return response.end(`data: ${JSON.stringify(scriptedReply(body as Prompt))}\n\ndata: [DONE]\n\n`);
      }
      world.steps.push(body as Step);
      await world.onStep(body as Step);
      response.end();
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  world.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return world;
}

interface Prompt {
  messages: { role: string; content: string }[];
  tools?: unknown[];
}

/** The model calls the refund tool once if it has one, and otherwise repeats its prompt. */
function scriptedReply({ messages, tools }: Prompt) {
  const calls = tools?.length && messages.at(-1)?.role !== "tool";
  const refund = { name: "refund-tool", arguments: '{"text":"A-1"}' };
  const delta = calls
    ? { tool_calls: [{ index: 0, id: "call-1", type: "function", function: refund }] }
    : { content: `I was told: ${messages[0].content.trim()}` };
  return {
    choices: [{ index: 0, delta, finish_reason: calls ? "tool_calls" : "stop" }],
    usage: { prompt_tokens: 1, completion_tokens: 1, cost: 0.001 },
  };
}
