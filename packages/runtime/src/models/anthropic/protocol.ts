import type { ChatRequest } from "../chat-model.js";
import type { Protocol, Said } from "../http/protocol.js";
import { ReplyAssembly } from "./reply-assembly.js";
import { requestBody } from "./request-body.js";

export const messagesApi: Protocol<ChatRequest, Said> = {
  name: "Anthropic's Messages protocol",
  // Anthropic's own clients take a base URL without the version, and the other providers one with it.
  path: (base) => `${base.replace(/\/v1$/, "")}/v1/messages`,
  headers: (key) => ({ "anthropic-version": "2023-06-01", ...(key !== undefined && { "x-api-key": key }) }),
  prepare(request, endpoint, { requestFields: { max_tokens: fallback } }) {
    const maxTokens = request.maxTokens ?? (typeof fallback === "number" ? fallback : undefined);
    return { body: requestBody({ ...request, maxTokens }, endpoint), assembly: new ReplyAssembly() };
  },
};
