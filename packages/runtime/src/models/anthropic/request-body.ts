import type { ChatRequest } from "../chat-model.js";
import { markCached } from "../http/cache-control.js";
import type { Endpoint } from "../http/endpoint.js";
import { checkNumbers, type Refuse, refuserFor } from "../http/settings.js";
import { CachedPart } from "../prompt-caching.js";
import type { MessagesBody, Tool } from "./body-types.js";
import { messagesOf, textBlocks } from "./messages.js";

const LEAST_BUDGET = 1024;

/** The body of a streamed Messages request. Throws if a setting or an attachment cannot be sent. */
export function requestBody(
  request: ChatRequest,
  server: Pick<Endpoint, "host" | "provider" | "isOwnService">,
): MessagesBody {
  const { model, temperature, maxTokens, reasoning, promptCaching } = request;
  const refuse = refuserFor(server, model);
  checkNumbers(request, refuse);
  if (maxTokens === undefined) {
    throw refuse("setting", "it needs a token limit. Give `maxTokens` a number, not `TokenLimit.MODEL_MAX`.");
  }
  if (temperature !== undefined && temperature > 1) {
    throw refuse("setting", `\`temperature\` is ${temperature}. Give it a number from 0 to 1.`);
  }
  if (temperature !== undefined && temperature !== 1 && reasoning?.mode === "on") {
    throw refuse(
      "setting",
      "it takes no `temperature` but 1 together with `Reasoning.on`. Remove one of them.",
    );
  }

  const system = request.messages.flatMap(({ role, text }) => (role === "system" ? textBlocks(text) : []));
  const messages = messagesOf(request.messages, refuse);
  const tools = request.tools.map(
    ({ name, description, parameters, portableParameters = parameters }): Tool => ({
      name,
      description,
      input_schema: { ...(server.isOwnService ? parameters : portableParameters), type: "object" },
    }),
  );

  // Four marks are the most. The one where the last request ended is needed because a mark looks back only
  // 20 blocks for a cached beginning, and one turn can add more.
  markCached(tools.at(-1), CachedPart.Tools, promptCaching);
  markCached(system.at(-1), CachedPart.SystemPrompt, promptCaching);
  for (const { content } of messages.filter((message) => message.role === "user").slice(-2)) {
    markCached(content.at(-1), CachedPart.History, promptCaching);
  }
  return {
    model,
    max_tokens: maxTokens,
    ...(system.length > 0 && { system }),
    messages,
    ...(tools.length > 0 && { tools }),
    ...(temperature !== undefined && { temperature }),
    ...thinkingFields(request, maxTokens, refuse),
    stream: true,
  };
}

function thinkingFields(
  { reasoning }: ChatRequest,
  maxTokens: number,
  refuse: Refuse,
): Pick<MessagesBody, "thinking" | "output_config"> {
  if (reasoning === undefined || reasoning.mode === "modelDecides") return {};
  if (reasoning.mode === "off") return { thinking: { type: "disabled" } };
  const { effort, budgetTokens } = reasoning;
  if (budgetTokens !== undefined) {
    if (budgetTokens >= LEAST_BUDGET && budgetTokens < maxTokens) {
      return { thinking: { type: "enabled", budget_tokens: budgetTokens } };
    }
    throw refuse(
      "setting",
      `\`budget.tokens\` is ${budgetTokens}. Give it at least ${LEAST_BUDGET}, and less than \`maxTokens\`, which is ${maxTokens}.`,
    );
  }
  if (effort === "minimal") throw refuse("setting", "it has no minimal effort. Use `ReasoningEffort.Low`.");
  return { thinking: { type: "adaptive" }, ...(effort !== undefined && { output_config: { effort } }) };
}
