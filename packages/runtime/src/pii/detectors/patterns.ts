import type { PiiMatch } from "../../authoring/pii.js";

// Every repetition in a detector's pattern has a small bound, or runs once over text that no other match rereads.
// So the work is linear in the text.

export type Detector = (text: string) => PiiMatch[];

/** The matches of a global pattern that pass a check. With the `d` flag, the value is its group that took part. */
export function matching(pattern: RegExp, isValid: (value: string) => boolean = () => true): Detector {
  return (text) => {
    const matches: PiiMatch[] = [];
    for (const match of text.matchAll(pattern)) {
      const groups: readonly ([number, number] | undefined)[] = match.indices?.slice(1) ?? [];
      const [start, end] = groups.find(Boolean) ?? [match.index, match.index + match[0].length];
      if (isValid(text.slice(start, end))) matches.push({ start, end });
    }
    return matches;
  };
}

/**
 * For values written in groups, which may run on into the next word or number. The pattern looks ahead and captures
 * as much as could belong; the value is the longest run of its whole groups that passes the first check that any does.
 */
export function grouped(pattern: RegExp, ...checks: readonly ((value: string) => boolean)[]): Detector {
  return (text) => {
    const matches: PiiMatch[] = [];
    for (const { index: start, 1: candidate = "" } of text.matchAll(pattern)) {
      const runs = [...candidate.matchAll(/[a-z\d]+/gi)]
        .map((group) => candidate.slice(0, group.index + group[0].length))
        .reverse();
      const value = checks.reduce<string | undefined>((found, check) => found ?? runs.find(check), undefined);
      if (value !== undefined) matches.push({ start, end: start + value.length });
    }
    return matches;
  };
}

export function anyOf(...detectors: readonly Detector[]): Detector {
  return (text) => detectors.flatMap((detect) => detect(text));
}

export function digitsOf(value: string): string {
  return value.replace(/\D/g, "");
}

export function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let place = 0; place < digits.length; place++) {
    const digit = Number(digits[digits.length - 1 - place]) * (1 + (place % 2));
    sum += digit > 9 ? digit - 9 : digit;
  }
  return sum % 10 === 0;
}
