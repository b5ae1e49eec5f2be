import { type Attachment, type ModelProviderPart, STANDARD_MODEL_PROVIDERS } from "@agboss/core";
import { attachmentFor } from "../../link/attachment.js";
import { AnthropicProvider, DecisionsProvider, OpenAiProvider, OpenRouterProvider } from "../providers.js";

export const OPENROUTER_OPTIONS = { baseUrlField: "OPENROUTER_BASE_URL" };

function described(part: ModelProviderPart, options?: object): Attachment {
  return attachmentFor({ part, hash: "", builtAgainst: {} }, options);
}

/** Serves every `vendor/model` id but `typesafe/…`, with the key in `OPENROUTER_API_KEY`. */
export class OpenRouterModelProvider extends OpenRouterProvider {
  /** @internal */
  static get "~attachment"(): Attachment {
    return described(STANDARD_MODEL_PROVIDERS.openRouter, OPENROUTER_OPTIONS);
  }
}

/** Serves the decision models, `typesafe/…`, with the key in `OPENROUTER_API_KEY`. */
export class DecisionsModelProvider extends DecisionsProvider {
  /** @internal */
  static get "~attachment"(): Attachment {
    return described(STANDARD_MODEL_PROVIDERS.decisions, OPENROUTER_OPTIONS);
  }
}

/** Serves `gpt-…`, `chatgpt-…` and the `o` series, with the key in `OPENAI_API_KEY`. */
export class OpenAiModelProvider extends OpenAiProvider {
  /** @internal */
  static get "~attachment"(): Attachment {
    return described(STANDARD_MODEL_PROVIDERS.openAi);
  }
}

/** Serves `claude-…`, with the key in `ANTHROPIC_API_KEY`. */
export class AnthropicModelProvider extends AnthropicProvider {
  /** @internal */
  static get "~attachment"(): Attachment {
    return described(STANDARD_MODEL_PROVIDERS.anthropic);
  }
}
