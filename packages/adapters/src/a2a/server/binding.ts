import type { AgentCard } from "@a2a-js/sdk";
import { jsonResponse } from "@agboss/agentcompose";
import type { Binding } from "../../http/binding.js";
import { bindingOf, type Refusal } from "../../http/protocol.js";
import { loadSdk } from "../sdk.js";
import { cardOf } from "./card.js";

const PATH = "/a2a";
const RPC_CODES: Partial<Record<Refusal["kind"], number>> = {
  malformed: -32700,
  "media-type": -32005,
  internal: -32603,
  unavailable: -32603,
};
const INVALID_REQUEST = -32600;

/**
 * Serves A2A 1.0 at `/a2a`, with its card at `/.well-known/agent-card.json`. List it in the `bindings` of
 * `createHandler` or `serve`. It loads `@a2a-js/sdk`, and rejects if that is not installed.
 */
export async function a2aBinding(): Promise<Binding> {
  const { answerCard, answerRpc } = await loadSdk(() => import("./endpoint.js"));
  return bindingOf(({ service, authSchemes }) => {
    const cardAt = (baseUrl: string): AgentCard => cardOf(service.offer, authSchemes, baseUrl + PATH);
    return {
      routes: [
        {
          method: "GET",
          path: "/.well-known/agent-card.json",
          isPublic: true,
          handle: (_request, { baseUrl }) => answerCard(cardAt(baseUrl)),
        },
        {
          method: "POST",
          path: PATH,
          handle: (request, context) => answerRpc(service, cardAt(context.baseUrl), request, context),
        },
      ],
      refuse: ({ kind, status, message }) =>
        jsonResponse(
          { jsonrpc: "2.0", id: null, error: { code: RPC_CODES[kind] ?? INVALID_REQUEST, message } },
          status,
        ),
    };
  });
}
