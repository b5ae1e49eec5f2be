import { type ModelProviderPart, STANDARD_MODEL_PROVIDERS } from "@agboss/core";
import type { AnyClass } from "../../authoring/class.js";
import { attach } from "../../link/attachment.js";
import { AnthropicProvider, DecisionsProvider, OpenAiProvider, OpenRouterProvider } from "../providers.js";

export const OPENROUTER_OPTIONS = { baseUrlField: "OPENROUTER_BASE_URL" };

function describe(type: AnyClass, part: ModelProviderPart, options?: object): void {
  attach(type, { part, hash: "", builtAgainst: {} }, options);
}

/** Serves every `vendor/model` id but `typesafe/…`, with the key in `OPENROUTER_API_KEY`. */
export class OpenRouterModelProvider extends OpenRouterProvider {
  static {
    describe(this, STANDARD_MODEL_PROVIDERS.openRouter, OPENROUTER_OPTIONS);
  }
}

/** Serves the decision models, `typesafe/…`, with the key in `OPENROUTER_API_KEY`. */
export class DecisionsModelProvider extends DecisionsProvider {
  static {
    describe(this, STANDARD_MODEL_PROVIDERS.decisions, OPENROUTER_OPTIONS);
  }
}

/** Serves `gpt-…`, `chatgpt-…` and the `o` series, with the key in `OPENAI_API_KEY`. */
export class OpenAiModelProvider extends OpenAiProvider {
  static {
    describe(this, STANDARD_MODEL_PROVIDERS.openAi);
  }
}

/** Serves `claude-…`, with the key in `ANTHROPIC_API_KEY`. */
export class AnthropicModelProvider extends AnthropicProvider {
  static {
    describe(this, STANDARD_MODEL_PROVIDERS.anthropic);
  }
}
