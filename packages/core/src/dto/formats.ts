import type { TextFormat } from "../manifest/dto.js";
import { COUNTRY_CODES, CURRENCY_CODES } from "./code-lists.js";

export interface Format {
  /** Completes "must be …". */
  readonly expected: string;
  /** Takes time linear in the length of the text. */
  readonly test: (text: string) => boolean;
  /** How JSON Schema says it. A `pattern` may let through more than `test`, which also consults lists. */
  readonly schema: { readonly format: string } | { readonly pattern: string };
}

// Every JavaScript host has it, but the language's own declarations do not.
declare const URL: new (text: string) => object;

const MAILBOX = /^[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*$/;
const DOMAIN_LABEL = /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/i;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const DAY = /^\d{4}-\d\d-\d\d$/;
const TIME = /^T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$/;
const DURATION = /^P(\d+W|(?!$)(\d+Y)?(\d+M)?(\d+D)?(T(?!$)(\d+H)?(\d+M)?(\d+(\.\d+)?S)?)?)$/;
const MEDIA_NAME = "[A-Za-z0-9][A-Za-z0-9!#$&^_.+-]{0,126}";
const ZONE_NAME = /^[A-Za-z][\w+/-]{0,63}$/;
const MAX_CACHED_ZONES = 1000;

function isEmail(text: string): boolean {
  const at = text.indexOf("@");
  if (text.length > 254 || at < 1 || at > 64 || !MAILBOX.test(text.slice(0, at))) return false;
  const labels = text.slice(at + 1).split(".");
  return labels.length > 1 && labels.every((label) => DOMAIN_LABEL.test(label));
}

function isUrl(text: string): boolean {
  // The parser would mend these, but it is the text as written that gets passed on.
  if (/[\s\p{Cc}\\]/u.test(text) || /^(https?|wss?|ftp):(?!\/\/[^/])/i.test(text)) return false;
  // Encoding an international host name takes quadratic time.
  if (/^[^/]*\/\/[^/?#]{2048}/.test(text)) return false;
  try {
    new URL(text);
    return true;
  } catch {
    return false;
  }
}

function isDay(text: string): boolean {
  if (!DAY.test(text)) return false;
  const year = Number(text.slice(0, 4));
  const month = Number(text.slice(5, 7));
  const day = Number(text.slice(8));
  const isLeapYear = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const days = [31, isLeapYear ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] ?? 0;
  return day >= 1 && day <= days;
}

const zones = new Map<string, boolean>();

function isTimeZone(text: string): boolean {
  if (text === "UTC") return true;
  if (!ZONE_NAME.test(text)) return false;
  let isKnown = zones.get(text);
  if (isKnown === undefined) {
    try {
      new Intl.DateTimeFormat("en", { timeZone: text });
      isKnown = true;
    } catch {
      isKnown = false;
    }
    if (zones.size >= MAX_CACHED_ZONES) zones.clear();
    zones.set(text, isKnown);
  }
  return isKnown;
}

function byPattern(expected: string, pattern: string): Format {
  const expression = new RegExp(pattern);
  return { expected, test: (text) => expression.test(text), schema: { pattern } };
}

function byList(expected: string, list: string, pattern: string): Format {
  let codes: ReadonlySet<string> | undefined;
  return { expected, test: (text) => (codes ??= new Set(list.match(/\w+/g))).has(text), schema: { pattern } };
}

export const FORMATS: Readonly<Record<TextFormat, Format>> = {
  email: {
    expected: "an email address, such as ada@example.com",
    test: isEmail,
    schema: { format: "email" },
  },
  url: {
    expected: "an absolute URL, such as https://example.com/page",
    test: isUrl,
    schema: { format: "uri" },
  },
  uuid: {
    expected: "a UUID, such as 123e4567-e89b-42d3-a456-426614174000",
    test: (text) => UUID.test(text),
    schema: { format: "uuid" },
  },
  dateTime: {
    expected: "an ISO 8601 date and time with an offset or Z, such as 2026-03-01T09:30:00Z",
    test: (text) => isDay(text.slice(0, 10)) && TIME.test(text.slice(10)),
    schema: { format: "date-time" },
  },
  dateOnly: { expected: "a calendar date as YYYY-MM-DD", test: isDay, schema: { format: "date" } },
  duration: {
    expected: "an ISO 8601 duration, such as PT1H30M",
    test: (text) => DURATION.test(text),
    schema: { format: "duration" },
  },
  currencyCode: byList("an ISO 4217 currency code, such as USD", CURRENCY_CODES, "^[A-Z]{3}$"),
  countryCode: byList("an ISO 3166-1 alpha-2 country code, such as DE", COUNTRY_CODES, "^[A-Z]{2}$"),
  phoneNumber: byPattern("an E.164 phone number, such as +14155550123", "^\\+[1-9][0-9]{1,14}$"),
  mediaType: byPattern("a media type as type/subtype, such as image/png", `^${MEDIA_NAME}/${MEDIA_NAME}$`),
  timeZone: {
    expected: "an IANA time zone, such as Europe/Paris, or UTC",
    test: isTimeZone,
    schema: { pattern: ZONE_NAME.source },
  },
};

/** A decimal number in a string, with at most `scale` digits after the point. */
export function decimalStringFormat(scale: number | undefined): Format {
  if (scale === undefined) {
    return byPattern('a decimal number in a string, such as "19.99"', "^-?[0-9]+(\\.[0-9]+)?$");
  }
  if (scale === 0) return byPattern('a whole number in a string, such as "19"', "^-?[0-9]+$");
  return byPattern(
    `a decimal number in a string, with at most ${scale} ${scale === 1 ? "digit" : "digits"} after the point`,
    `^-?[0-9]+(\\.[0-9]{1,${scale}})?$`,
  );
}
