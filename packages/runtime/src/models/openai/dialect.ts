/** Servers of the same protocol differ in the fields that they take. */
export type Dialect = "openrouter" | "openai" | "compatible";

const BY_HOST: ReadonlyMap<string, Dialect> = new Map([
  ["openrouter.ai", "openrouter"],
  ["api.openai.com", "openai"],
]);

export function dialectAt(host: string): Dialect {
  return BY_HOST.get(host) ?? "compatible";
}
