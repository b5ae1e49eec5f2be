import { builtInId } from "../manifest/common.js";
import type { ModelProviderPart } from "../manifest/parts.js";

function standard(
  className: string,
  part: Pick<ModelProviderPart, "name" | "description" | "serves" | "purposes">,
): ModelProviderPart {
  return { kind: "modelProvider", id: builtInId(className), className, deps: [], ancestors: [], ...part };
}

/** The parts of agboss's own providers. No two serve the same model, so any of them can be listed together. */
export const STANDARD_MODEL_PROVIDERS = {
  openRouter: standard("OpenRouterModelProvider", {
    name: "open-router-model-provider",
    description: "Chat models on OpenRouter",
    serves: [{ source: "^(?!typesafe\\/).+\\/", flags: "" }],
    purposes: ["chat"],
  }),
  decisions: standard("DecisionsModelProvider", {
    name: "decisions-model-provider",
    description: "Decision models on OpenRouter",
    serves: ["typesafe/*"],
    purposes: ["decision"],
  }),
  openAi: standard("OpenAiModelProvider", {
    name: "open-ai-model-provider",
    description: "OpenAI's own API",
    serves: [{ source: "^(ft:)?(gpt-(?!oss)|chatgpt-|o\\d)[^/]*$", flags: "" }],
    purposes: ["chat"],
  }),
  anthropic: standard("AnthropicModelProvider", {
    name: "anthropic-model-provider",
    description: "Anthropic's own API",
    serves: ["claude-*"],
    purposes: ["chat"],
  }),
} as const;
