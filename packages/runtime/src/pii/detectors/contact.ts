import { isPossiblePhoneNumber, isValidPhoneNumber } from "libphonenumber-js/min";
import { anyOf, type Detector, digitsOf, grouped, matching } from "./patterns.js";

/** It is found from its `@`, so a long word costs nothing. */
const EMAIL =
  /@(?<=([\p{L}\p{N}_][\p{L}\p{M}\p{N}._%+'-]{0,63})@)(?:[\p{L}\p{M}\p{N}-]{1,63}\.){1,8}(?:xn--[a-z\d-]{1,59}|[A-Za-z]{2,24}|\p{L}{2,24})/gu;

export const email: Detector = (text) =>
  Array.from(text.matchAll(EMAIL), ({ index, 0: domain, 1: local = "" }) => ({
    start: index - local.length,
    end: index + domain.length,
  }));

const international = (check: (number: string) => boolean) => (value: string) => {
  const digits = digitsOf(value.replace(/^00|\(0\)/g, ""));
  return digits.length >= 8 && digits.length <= 15 && check(`+${digits}`);
};

export const phone = anyOf(
  grouped(
    /(?<![\d+])(?=((?:\+|(?<![\w.-])00)[1-9](?:[ .()-]{0,2}\d){7,16})(?!\d))/g,
    international(isValidPhoneNumber),
    international(isPossiblePhoneNumber),
  ),
  matching(
    /(?<![\w+]|\d[.-])(?:1[ .-]?)?(?:\([2-9]\d\d\) ?|[2-9]\d\d[ .-]?)\d{3}[ .-]?\d{4}(?![.-]?\d)/g,
    (value) => isValidPhoneNumber(value, "US"),
  ),
  // A national number does not say its country, so only its trunk prefix and its length can be checked.
  grouped(/(?<![\w+]|\d[.:/-])(?=(\(?0[1-9](?:[ .)-]{0,2}\d){7,10})(?!\d))/g, (value) => {
    const { length } = digitsOf(value);
    const isDate = /^\d\d[.-]\d\d[.-]\d{4}\b/.test(value);
    return !isDate && length <= 12 && length >= (length === value.length ? 10 : 9);
  }),
);

/** British and Canadian codes, and ZIP+4. Bare digits count after a state's letters, or a word that names them. */
export const postalCode = anyOf(
  matching(/\b(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[ABD-HJLNP-UW-Z]{2}|[ABCEGHJ-NPRSTVXY]\d[A-Z] ?\d[A-Z]\d)\b/g),
  matching(/(?<![\w-])\d{5}-\d{4}(?![\w-])/g),
  matching(/, [A-Z]{2} (\d{5})\b/dg),
  matching(/\b(?:zip|post(?:al)?(?=[ _-]?code))(?:[ _-]?code)?(?: is)?[\s"':=]{1,6}(\d{4,7})\b/dgi),
);
