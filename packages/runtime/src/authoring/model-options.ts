import type { PromptCaching } from "../models/prompt-caching.js";
import type { Reasoning } from "../models/reasoning.js";

export const TokenLimit = {
  /** Sends no limit, which leaves it to the model. */
  MODEL_MAX: "modelMax",
} as const;
export type TokenLimit = (typeof TokenLimit)[keyof typeof TokenLimit];

/** Dollars for a million tokens. */
export interface ModelPrice {
  readonly inputPerMillion: number;
  readonly outputPerMillion: number;
  /** For input that is read from the cache; `inputPerMillion` by default. */
  readonly cachedInputPerMillion?: number;
  /** For input that is written to the cache, in place of `inputPerMillion`. */
  readonly cacheWritePerMillion?: number;
}

/** These may be any expression: they are evaluated when the app starts. */
export interface ModelSettings {
  /** From 0 to 2. */
  readonly temperature?: number;
  /** For one reply; 8,192 by default. */
  readonly maxTokens?: number | TokenLimit;
  readonly reasoning?: Reasoning;
  /** `true` is `PromptCaching.whereSupported()`, and `false` is `PromptCaching.off()`. */
  readonly cache?: PromptCaching | boolean;
}

export interface ModelChoice extends ModelSettings {
  readonly model?: string;
  /** Used when the provider reports no cost. */
  readonly price?: ModelPrice;
}

/** Instructions: `prompt`, then each file, joined by a blank line. */
export interface PromptOptions {
  readonly prompt?: string;
  /** Relative to the file that names them. They are read at build time. */
  readonly promptUrls?: readonly string[];
}

export interface PromptVariables {
  /** The values of the prompts' `{{variables}}`. */
  readonly promptVariables?: Readonly<Record<string, string | number | boolean>>;
}
