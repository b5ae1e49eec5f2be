export type { Json } from "@agboss/core";
export { type ModelPrice, TokenLimit } from "../authoring/model-options.js";
export {
  type CircuitBreakerPolicy,
  ModelProvider,
  type ModelProviderOptions,
} from "../authoring/model-provider.js";
export { RetryPolicy } from "../authoring/retry-policy.js";
export {
  AnthropicModelProvider,
  DecisionsModelProvider,
  OpenAiModelProvider,
  OpenRouterModelProvider,
} from "../models/gateway/standard-providers.js";
export { ModelCost } from "../models/model-cost.js";
export { ModelCallError, ModelCostError, ModelFailure } from "../models/model-errors.js";
export { type RateLimitOptions, RateLimitPolicy } from "../models/rate-limit-policy.js";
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
export type {
  DecisionAnswer,
  DecisionQuestion,
  DecisionReply,
  DecisionRequest,
  ModelCapabilities,
  ModelConnection,
  ModelProviderHandler,
  ProviderCall,
  ProviderReply,
} from "../models/provider.js";
export {
  AnthropicProvider,
  DecisionsProvider,
  OpenAiCompatibleProvider,
  OpenAiProvider,
  OpenRouterProvider,
} from "../models/providers.js";
