export type { Json } from "@agboss/core";
export { type ModelPrice, TokenLimit } from "../authoring/model-options.js";
export { RetryPolicy } from "../authoring/retry-policy.js";
export { ModelCallError, ModelFailure } from "../models/model-errors.js";
export { Reasoning, ReasoningEffort, type ReasoningOptions } from "../models/reasoning.js";
export type {
  AssistantMessage,
  Attachment,
  ChatMessage,
  ChatRequest,
  ToolCall,
  ToolDefinition,
  Usage,
} from "../models/chat-model.js";
export { CachedPart, CacheRetention, PromptCaching } from "../models/prompt-caching.js";
export type * from "../models/provider.js";
export {
  AnthropicProvider,
  DecisionsProvider,
  OpenAiCompatibleProvider,
  OpenAiProvider,
  OpenRouterProvider,
} from "../models/providers.js";
