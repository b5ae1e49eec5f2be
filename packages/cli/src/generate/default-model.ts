/** What generated code names where the project names no model yet. */
export const DEFAULT_MODEL = "moonshotai/kimi-k2.6";
