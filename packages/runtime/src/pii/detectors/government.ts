import { digitsOf, matching, passesLuhn } from "./patterns.js";

/** In its three groups, or as nine digits soon after a word that names it. */
const TAXPAYER =
  /(?<!\d-?)(\d{3}[ -]\d\d[ -]\d{4})(?!-?\d)|(?:ssn|itin|social[ _]?security)\D{0,20}(\d{9})(?!\d)/dgi;

export const usSsn = matching(TAXPAYER, (value) =>
  /^(?!000|666|9)\d{3}(?!00)\d\d(?!0000)/.test(digitsOf(value)),
);

export const usItin = matching(TAXPAYER, (value) =>
  /^9\d\d(?:5\d|6[0-5]|7\d|8[0-8]|9[0-24-9])/.test(digitsOf(value)),
);

export const ukNino = matching(
  /\b(?!BG|GB|KN|NK|NT|TN|ZZ)[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z] ?\d\d ?\d\d ?\d\d ?[A-D]\b/gi,
);

export const israeliId = matching(/(?<![A-Za-z\d]|\d[.-])\d{8}-?\d(?![A-Za-z\d]|[.-]\d)/g, (value) => {
  const digits = digitsOf(value);
  return Number(digits) > 0 && passesLuhn(digits);
});
