import type { ModelPrice } from "../authoring/model-options.js";
import type { ChatRequest } from "../models/chat-model.js";

/** Providers put instructions of their own around a request's tools, and bill them. */
const TOOL_PREAMBLE_TOKENS = 1024;

/** The most that a request can cost at that price, in billionths of a dollar, if there is such a bound. */
export function worstCaseOf(
  { messages, tools, maxTokens }: Pick<ChatRequest, "messages" | "tools" | "maxTokens">,
  price: ModelPrice | undefined,
): number | undefined {
  // An image or a document may take more tokens than it has bytes, and a URL has none.
  const hasAttachment = messages.some((message) => message.role === "user" && message.attachments?.length);
  if (!price || maxTokens === undefined || hasAttachment) return undefined;
  // A token is at least a byte. The JSON around each message stands for the tokens that frame it.
  const definitions = tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
  const inputTokens =
    Buffer.byteLength(JSON.stringify([messages, definitions])) +
    (tools.length > 0 ? TOOL_PREAMBLE_TOKENS : 0);
  const { inputPerMillion, cachedInputPerMillion = 0, cacheWritePerMillion = 0, outputPerMillion } = price;
  const dearestInput = Math.max(inputPerMillion, cachedInputPerMillion, cacheWritePerMillion);
  return Math.ceil((inputTokens * dearestInput + maxTokens * outputPerMillion) * 1e3);
}
