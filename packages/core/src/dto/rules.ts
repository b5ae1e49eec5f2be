import type { DtoRule } from "../manifest/dto.js";

/** Whether data whose fields are each valid also keeps a rule across them. */
export function ruleHolds({ kind, fields }: DtoRule, data: Readonly<Record<string, unknown>>): boolean {
  const first = data[fields[0]] ?? undefined;
  const second = data[fields[1]] ?? undefined;
  if (kind === "exactlyOne") return (first === undefined) !== (second === undefined);
  if (kind === "atLeastOne") return first !== undefined || second !== undefined;
  if (typeof first !== "string" || typeof second !== "string") return true;
  return kind === "daysInOrder" ? first <= second : isEarlier(first, second);
}

function isEarlier(first: string, second: string): boolean {
  const gap = Date.parse(second) - Date.parse(first);
  // `Date` stops at milliseconds.
  return gap === 0 ? fractionOf(first) < fractionOf(second) : gap > 0;
}

function fractionOf(instant: string): number {
  return Number(/\.\d+/.exec(instant)?.[0] ?? 0);
}

/** The rule in words, for an error or for a model. */
export function ruleText({ kind, fields: [first, second] }: DtoRule): string {
  switch (kind) {
    case "daysInOrder":
      return `\`${first}\` must not be after \`${second}\``;
    case "instantsInOrder":
      return `\`${first}\` must be before \`${second}\``;
    case "exactlyOne":
      return `exactly one of \`${first}\` and \`${second}\` must be given`;
    case "atLeastOne":
      return `at least one of \`${first}\` and \`${second}\` must be given`;
  }
}
