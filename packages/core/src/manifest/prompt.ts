let pattern: RegExp | undefined;

/** As a literal, its Unicode classes would cost every cold start a millisecond. */
function placeholderPattern(): RegExp {
  return (pattern ??= new RegExp(String.raw`\{\{[ \t]*([\p{L}_$][\p{L}\p{M}\p{N}_$.-]*)[ \t]*\}\}`, "gu"));
}

/** The variable that `batchParallel` fills, for each batch. */
export const ITEM_VARIABLE = "item";

export interface Placeholder {
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

export function placeholdersIn(prompt: string): Placeholder[] {
  return [...prompt.matchAll(placeholderPattern())].map((match) => ({
    name: match[1] ?? "",
    start: match.index,
    end: match.index + match[0].length,
  }));
}

/** Fills in one pass, so a value that looks like a placeholder stays text. */
export function fillPrompt(prompt: string, valueOf: (name: string) => string): string {
  if (!prompt.includes("{{")) return prompt;
  return prompt.replace(placeholderPattern(), (_placeholder, name: string) => valueOf(name.normalize("NFC")));
}
