// A scripted model behind OpenAI's Chat Completions protocol. It prints its port, and ends when its stdin does.
import { createServer } from "node:http";
import { answerFor, ARGUMENTS } from "./contenders/script.js";
import { MORE_WORDS } from "./probes/works.js";

let calls = 0;

/** The reply's events. `ID` stands for its id, since some clients join the messages that share one. */
function eventsOf(deltas, reason) {
  const head = { id: "ID", object: "chat.completion.chunk", created: 1, model: "scripted" };
  const chunk = (delta, finish_reason = null) => ({ ...head, choices: [{ index: 0, delta, finish_reason }] });
  const chunks = [
    chunk({ role: "assistant", content: "" }),
    ...deltas.map((delta) => chunk(delta)),
    chunk({}, reason),
    { ...head, choices: [], usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 } },
  ];
  return [...chunks.map((each) => JSON.stringify(each)), "[DONE]"]
    .map((data) => `data: ${data}\n\n`)
    .join("");
}

function remembered(write) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, write(key)).get(key);
}

const callOf = remembered((name) => {
  const call = { index: 0, id: "call_1", type: "function", function: { name, arguments: ARGUMENTS } };
  return eventsOf([{ tool_calls: [call] }], "tool_calls");
});
const answerOf = remembered((result) =>
  eventsOf(
    [answerFor(JSON.parse(result)), ...MORE_WORDS].map((content) => ({ content })),
    "stop",
  ),
);

function replyTo({ stream, messages, tools }) {
  if (!stream) throw new Error("Only streamed requests are scripted.");
  const { role, content } = messages.at(-1);
  const events = role === "tool" ? answerOf(content) : callOf(tools[0].function.name);
  return events.replaceAll('"ID"', `"reply-${++calls}"`);
}

const server = createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
  if (request.url === "/usage") {
    const { user, system } = process.cpuUsage();
    response.end(JSON.stringify({ calls, cpu: (user + system) / 1000 }));
    return;
  }
  let body = "";
  request.setEncoding("utf8");
  request.on("data", (text) => (body += text));
  request.on("end", () => {
    try {
      const reply = replyTo(JSON.parse(body));
      response.writeHead(200, { "content-type": "text/event-stream" }).end(reply);
    } catch ({ message }) {
      response.writeHead(400).end(JSON.stringify({ error: { message } }));
    }
  });
});
server.listen({ host: "127.0.0.1", port: 0, backlog: 1024 }, () => console.log(server.address().port));
process.stdin.on("end", () => process.exit()).resume();
