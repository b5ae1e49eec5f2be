// Another implementation's habits: its own kinds of event, extra fields, stray output and no `tasks/subscribe`.
import { createInterface } from "node:readline";

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\r\n`);
const emit = (event) => send({ method: "task/event", params: { taskId: "live", ...event } });
const result = { parts: [{ kind: "text", text: "done" }] };

if (process.env.IMMORTAL) {
  process.on("SIGTERM", () => undefined);
  setInterval(() => undefined, 1000);
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === "agent/describe") {
    const agentcomposeVersion = process.env.VERSION;
    send({ id, result: { agentcomposeVersion, id: String(process.pid), capabilities: [] } });
  } else if (method === "tasks/get") {
    send({ id, result: { id: params.id, state: "completed", result } });
  } else if (method === "tasks/submit") {
    emit({ type: "status", state: "working", mood: "good" });
    process.stdout.write("loading...");
    send({ id, result: { id: "live", state: "working" } });
    emit({ type: "span-start" });
    emit({ type: "result", result });
    emit({ type: "status", state: "completed" });
  } else if (method === "tasks/cancel") {
    send({ id: null, error: { code: -32700, message: "Unreadable." } });
  } else send({ id, error: { code: -32601, message: "No such method." } });
}
