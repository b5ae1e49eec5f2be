import { ModelProvider, OpenRouterProvider, RateLimitPolicy } from "agboss/models";

/** OpenRouter, for two vendors only and at a modest rate. */
@ModelProvider({
  name: "gateway-model-provider",
  serves: ["moonshotai/*", "openai/*"],
  apiKey: "OPENROUTER_API_KEY",
  rateLimitPolicy: RateLimitPolicy.of({ maxConcurrentCalls: 4, perMinute: { calls: 60 } }),
})
export class GatewayModelProvider extends OpenRouterProvider {}
