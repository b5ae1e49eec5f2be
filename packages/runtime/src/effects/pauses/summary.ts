import type { Ask } from "./ask.js";

const MAX_SUMMARY = 2000;

/** One line that is safe to print: a model's text cannot move a terminal's cursor, or reorder what is shown. */
export function summaryOf({ name, args }: Pick<Ask, "name" | "args">): string {
  const json = JSON.stringify(args).replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  if (json.length <= MAX_SUMMARY) return `${name} ${json}`;
  const shown = json.slice(0, MAX_SUMMARY).replace(/\p{Surrogate}$/u, "");
  return `${name} ${shown}… (${json.length - shown.length} more characters)`;
}
