export const MODEL = "moonshotai/kimi-k2.6";
