const MODEL_SETTINGS = ["temperature", "maxTokens", "reasoning", "cache"] as const;

/** The options by which a component chooses a model and sets it up. */
export const MODEL_CHOICE: readonly string[] = ["model", "price", ...MODEL_SETTINGS];

/** The sections of a workflow's `defaults`, each with its keys. */
export const DEFAULTS_KEYS = {
  models: MODEL_SETTINGS,
  router: ["kind", ...MODEL_CHOICE],
  guardrail: MODEL_CHOICE,
  tools: ["maxToolCalls", "maxResultSize"],
  history: ["limit"],
} as const;
