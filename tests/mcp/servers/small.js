import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const taking = (properties = {}) => ({ type: "object", properties, required: Object.keys(properties) });

const TOOLS = [
  { name: "whoami", inputSchema: taking() },
  { name: "wait", inputSchema: taking() },
  { name: "die", inputSchema: taking() },
  // These two answer with the result whose JSON they are given.
  { name: "as_text", inputSchema: taking({ text: { type: "string" } }) },
  { name: "as_count", inputSchema: taking({ text: { type: "string" } }) },
];

/** A server that lists two tools a page, and tells `note` of each call and each cancellation. */
export function smallServer({ note, die, tools = TOOLS, nextCursor }) {
  const server = new Server({ name: "small", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
    const end = Number(params?.cursor ?? 0) + 2;
    const next = nextCursor?.(end) ?? (end < tools.length ? String(end) : undefined);
    return { tools: tools.slice(end - 2, end), nextCursor: next };
  });
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    note(params.name);
    if (params.name === "whoami") {
      return { content: [], structuredContent: { pid: process.pid, env: process.env, cwd: process.cwd() } };
    }
    if (params.name.startsWith("as_")) return JSON.parse(params.arguments.text);
    extra.signal.addEventListener("abort", () => note("cancelled"));
    return params.name === "die" ? die(extra) : new Promise(() => undefined);
  });
  return server;
}
