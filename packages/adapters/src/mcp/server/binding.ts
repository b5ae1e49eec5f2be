import type { Binding } from "../../http/binding.js";
import { bindingOf, type Refusal } from "../../http/protocol.js";
import type { HttpEndpoint } from "./http-endpoint.js";

const CODES: Partial<Record<Refusal["kind"], number>> = { malformed: -32700, internal: -32603 };
const INVALID_REQUEST = -32600;

/** MCP over streamable HTTP at `/mcp`, for the `bindings` of `agboss/http`. Each start is a tool. */
export function mcpBinding(): Binding {
  return bindingOf(({ service }) => {
    let endpoint: Promise<HttpEndpoint> | undefined;
    return {
      routes: [
        {
          method: "POST",
          path: "/mcp",
          async handle(request, { client, readJson }) {
            const body = await readJson();
            endpoint ??= import("./http-endpoint.js").then(({ HttpEndpoint }) => new HttpEndpoint(service));
            return (await endpoint).post(request, client, body);
          },
        },
      ],
      refuse: ({ kind, message, status }) =>
        Response.json(
          { jsonrpc: "2.0", id: null, error: { code: CODES[kind] ?? INVALID_REQUEST, message } },
          { status },
        ),
      close: async () => (await endpoint)?.close(),
    };
  });
}
