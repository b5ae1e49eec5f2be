export const quoted = (text: string): string => JSON.stringify(text);
export const union = (types: readonly string[]): string => [...new Set(types)].join(" | ") || "never";
