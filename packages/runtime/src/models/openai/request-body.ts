import type { ChatRequest, ToolDefinition } from "../chat-model.js";
import { markCached } from "../http/cache-control.js";
import type { Endpoint } from "../http/endpoint.js";
import { checkNumbers, type Refuse, refuserFor } from "../http/settings.js";
import { CachedPart, CacheRetention, type PromptCaching } from "../prompt-caching.js";
import type { CompletionBody, Message, Part, TextPart, Tool } from "./body-types.js";
import type { Dialect } from "./dialect.js";
import { messagesOf } from "./messages.js";

type Server = Pick<Endpoint, "host" | "provider"> & { readonly dialect: Dialect };

/** The body of a streamed Chat Completions request. Throws if a setting or an attachment cannot be sent. */
export function requestBody(request: ChatRequest, server: Server): CompletionBody {
  const { model, tools, temperature, maxTokens, promptCaching } = request;
  const { dialect } = server;
  const refuse = refuserFor(server, model);
  checkNumbers(request, refuse);

  const body: CompletionBody = {
    model,
    messages: messagesOf(request.messages, dialect, refuse),
    ...(tools.length > 0 && { tools: tools.map((tool) => toolOf(tool, dialect)) }),
    ...(temperature !== undefined && { temperature }),
    ...(maxTokens !== undefined &&
      (dialect === "openai" ? { max_completion_tokens: maxTokens } : { max_tokens: maxTokens })),
    ...reasoningFields(request, dialect, refuse),
    stream: true,
    stream_options: { include_usage: true },
  };
  if (promptCaching && promptCaching.cachedParts.length > 0) askForCaching(body, promptCaching, dialect);
  return body;
}

function toolOf(tool: ToolDefinition, dialect: Dialect): Tool {
  const { name, description, strictParameters, portableParameters } = tool;
  const parameters = (dialect === "compatible" && portableParameters) || tool.parameters;
  if (dialect !== "openai" || strictParameters === undefined) {
    return { type: "function", function: { name, description, parameters } };
  }
  const strict = strictParameters === true ? parameters : strictParameters;
  return { type: "function", function: { name, description, parameters: strict, strict: true } };
}

function reasoningFields(
  { reasoning }: ChatRequest,
  dialect: Dialect,
  refuse: Refuse,
): Pick<CompletionBody, "reasoning" | "reasoning_effort"> {
  if (reasoning === undefined || reasoning.mode === "modelDecides") return {};
  if (reasoning.budgetTokens !== undefined) {
    if (dialect === "openrouter") return { reasoning: { max_tokens: reasoning.budgetTokens } };
    throw refuse("setting", "it takes no reasoning budget. Use `Reasoning.on({ effort })` instead.");
  }
  const effort = reasoning.mode === "off" ? "none" : reasoning.effort;
  if (dialect !== "openrouter") return { reasoning_effort: effort ?? "medium" };
  return { reasoning: effort === undefined ? { enabled: true } : { effort } };
}

function askForCaching(body: CompletionBody, caching: PromptCaching, dialect: Dialect): void {
  if (dialect === "compatible") return;
  if (caching.key !== undefined) body.prompt_cache_key = caching.key;
  if (dialect === "openai") {
    // It is the longest that a prompt may be kept, so a shorter wish does not ask for it.
    if (caching.retention === CacheRetention.OneDay) body.prompt_cache_retention = "24h";
    return;
  }
  const mark = (message: Message | undefined, part: CachedPart): void => {
    if (caching.cachedParts.includes(part)) markCached(message && lastTextOf(message), part, caching);
  };
  markCached(body.tools?.at(-1), CachedPart.Tools, caching);
  mark(
    body.messages.findLast(({ role }) => role === "system"),
    CachedPart.SystemPrompt,
  );
  mark(
    body.messages.findLast(({ role }) => role === "user" || role === "tool"),
    CachedPart.History,
  );
}

/** Only a part can carry a mark, so this turns plain content into one. */
function lastTextOf(message: Message): TextPart | undefined {
  if (message.role === "assistant" || message.content === "") return undefined;
  if (typeof message.content === "string") message.content = [{ type: "text", text: message.content }];
  const parts: readonly Part[] = message.content;
  return parts.findLast((part) => part.type === "text");
}
