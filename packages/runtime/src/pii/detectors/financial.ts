import { isValidBIC, isValidIBAN } from "ibantools";
import { anyOf, digitsOf, grouped, matching, passesLuhn } from "./patterns.js";

export const cardNumber = grouped(
  /(?<!\d|\b\d{1,3}\.)(?=([2-6]\d{12,18}|[2-6]\d{3}(?:[ .-]\d{3,6}){2,4})(?!\d))/g,
  (value) => {
    const digits = digitsOf(value);
    return digits.length >= 13 && digits.length <= 19 && passesLuhn(digits);
  },
);

export const iban = grouped(
  /(?<![a-z\d])(?=([a-z]{2}\d\d(?:[a-z\d]{11,30}|(?:[ -][a-z\d]{4}){2,7}(?:[ -][a-z\d]{1,3})?))(?![a-z\d]))/gi,
  (value) => value.length >= 15 && isValidIBAN(value.replace(/[ -]/g, "").toUpperCase()),
);

/** Many words in capitals have a BIC's form. So one counts if it has a digit or ends in XXX, or a word names it. */
export const swiftBic = anyOf(
  matching(/\b[A-Z]{6}[A-Z\d]{2}(?:[A-Z\d]{3})?\b/g, (value) => /\d|XXX$/.test(value) && isValidBIC(value)),
  matching(
    /(?:[Bb]ic|BIC|[Ss]wift|SWIFT)[^A-Z]{0,12}(?:Code\W{1,4})?\b([A-Z]{8}(?:[A-Z]{3})?)\b/dg,
    isValidBIC,
  ),
);

/** The prefixes left out are those that are not assigned. */
export const usEin = matching(/(?<!\d-?)(?!0[07-9]|1[7-9]|2[89]|49|69|7[089]|89|9[67])\d\d-\d{7}(?!-?\d)/g);
