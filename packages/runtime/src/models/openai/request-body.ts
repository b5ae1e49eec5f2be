import type { ChatMessage, ChatRequest, ToolCall } from "../chat-model.js";
import type { Endpoint } from "../endpoint.js";
import { ModelCallError } from "../model-errors.js";
import type { Fields } from "./wire.js";

/** The body of a streamed Chat Completions request. Throws if a setting cannot be sent. */
export function requestBody(request: ChatRequest, endpoint: Endpoint): Fields {
  const { model, messages, tools, temperature, maxTokens, reasoning } = request;
  const unsupported = (reason: string): ModelCallError =>
    new ModelCallError("model.unsupported-setting", `Cannot call "${model}" at ${endpoint.host}: ${reason}`);

  // JSON would turn NaN and Infinity into null, which servers read as "not set".
  if (temperature !== undefined && !Number.isFinite(temperature)) {
    throw unsupported(`\`temperature\` is ${temperature}. Give it a finite number.`);
  }
  for (const [name, tokens] of Object.entries({ maxTokens, "budget.tokens": reasoning?.budgetTokens })) {
    if (tokens !== undefined && !(Number.isSafeInteger(tokens) && tokens > 0)) {
      throw unsupported(`\`${name}\` is ${tokens}. Give it a whole number above zero.`);
    }
  }
  if (reasoning?.budgetTokens !== undefined && endpoint.dialect !== "openrouter") {
    throw unsupported("only OpenRouter takes a reasoning budget. Use `Reasoning.on({ effort })` instead.");
  }

  return {
    model,
    messages: messages.map(messageFields),
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, parameters }) => ({
        type: "function",
        function: { name, description, parameters },
      })),
    }),
    ...(temperature !== undefined && { temperature }),
    ...(maxTokens !== undefined && {
      [endpoint.dialect === "openai" ? "max_completion_tokens" : "max_tokens"]: maxTokens,
    }),
    ...reasoningFields(request, endpoint),
    stream: true,
    stream_options: { include_usage: true },
  };
}

function reasoningFields({ reasoning }: ChatRequest, { dialect }: Endpoint): Fields {
  if (reasoning === undefined || reasoning.mode === "modelDecides") return {};
  const effort = reasoning.mode === "off" ? "none" : reasoning.effort;
  if (dialect !== "openrouter") return { reasoning_effort: effort ?? "medium" };
  if (reasoning.budgetTokens !== undefined) return { reasoning: { max_tokens: reasoning.budgetTokens } };
  return { reasoning: effort === undefined ? { enabled: true } : { effort } };
}

function messageFields(message: ChatMessage): Fields {
  switch (message.role) {
    case "system":
    case "user":
      return { role: message.role, content: message.text };
    case "tool":
      return { role: "tool", tool_call_id: message.callId, content: message.text };
    case "assistant": {
      const { text, calls, opaque } = message;
      if (calls.length === 0) return { ...opaque, role: "assistant", content: text };
      return {
        ...opaque,
        role: "assistant",
        content: text === "" ? null : text,
        tool_calls: calls.map(callFields),
      };
    }
  }
}

function callFields(call: ToolCall): Fields {
  return {
    ...call.opaque,
    id: call.id,
    type: "function",
    function: { name: call.name, arguments: call.arguments },
  };
}
