import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { TextFormat } from "../manifest/dto.js";
import { decimalStringFormat, FORMATS } from "./formats.js";

const CASES: Record<TextFormat, { valid: string[]; invalid: string[] }> = {
  email: {
    valid: ["ada@example.com", "a.b+tag@mail.example.co.uk", "o'hara@xn--bcher-kva.example"],
    invalid: [
      "ada",
      "@example.com",
      "ada@example",
      "a..b@example.com",
      "a@b@example.com",
      "a@-b.com",
      "a b@c.com",
    ],
  },
  url: {
    valid: [
      "https://example.com",
      "http://[::1]:80/a?b#c",
      "mailto:ada@example.com",
      "https://bücher.example/é",
    ],
    invalid: [
      "example.com",
      "/page",
      "https://",
      "https:example.com",
      " https://example.com",
      "https://a.com/b c",
      "http://a:99999",
    ],
  },
  uuid: {
    valid: ["123e4567-e89b-42d3-a456-426614174000", "00000000-0000-0000-0000-00000000000A"],
    invalid: ["123e4567e89b42d3a456426614174000", "123e4567-e89b-42d3-a456-42661417400g"],
  },
  dateTime: {
    valid: ["2026-03-01T09:30:00Z", "2024-02-29T23:59:59.123456-05:30"],
    invalid: [
      "2026-03-01T09:30:00",
      "2026-03-01",
      "2026-02-29T00:00:00Z",
      "2026-03-01T24:00:00Z",
      "2026-03-01T09:30:00+24:00",
    ],
  },
  dateOnly: {
    valid: ["2026-12-31", "2000-02-29"],
    invalid: ["1900-02-29", "2026-04-31", "2026-13-01", "2026-00-10", "2026-01-00", "2026-1-1"],
  },
  duration: {
    valid: ["P1Y2M3DT4H5M6S", "PT1H30M", "P2W", "PT0.5S", "P0D"],
    invalid: ["P", "PT", "P1DT", "P1H", "P1W1D", "1h", "PT1M1H"],
  },
  currencyCode: { valid: ["USD", "ILS", "ZWG"], invalid: ["usd", "ABC", "US", "USD EUR"] },
  countryCode: { valid: ["IL", "GB", "AD", "ZW"], invalid: ["il", "UK", "ZZ", "USA"] },
  phoneNumber: {
    valid: ["+14155550123"],
    invalid: ["14155550123", "+0123456", "+1 415 555", "+1234567890123456"],
  },
  mediaType: {
    valid: ["image/png", "application/vnd.api+json"],
    invalid: ["image", "image/", "*/*", "text/plain; charset=utf-8"],
  },
  timeZone: {
    valid: ["UTC", "Asia/Kolkata", "America/Argentina/Buenos_Aires", "Etc/GMT+5"],
    invalid: ["Mars/Olympus", "+01:00"],
  },
};

describe.each(Object.entries(CASES))("the format %s", (name, { valid, invalid }) => {
  const { test, schema } = FORMATS[name as TextFormat];

  it.each(valid)("accepts %j, as its JSON Schema does", (text) => {
    expect(test(text)).toBe(true);
    if ("pattern" in schema) expect(text).toMatch(new RegExp(schema.pattern, "u"));
  });

  it.each([...invalid, "", `${valid[0]}\n`])("refuses %j", (text) => {
    expect(test(text)).toBe(false);
  });

  it("refuses megabytes of near misses", () => {
    for (const start of ["", "P", "a@", "https://", "2026-03-01T09:30:00."]) {
      for (const unit of ["1", "a.", "é"]) expect(test(`${start}${unit.repeat(500_000)}[`)).toBe(false);
    }
  });
});

it("knows the same days as the calendar", () => {
  const parts = [
    fc.integer({ min: 1000, max: 9999 }),
    fc.integer({ min: 1, max: 12 }),
    fc.integer({ min: 27, max: 32 }),
  ] as const;
  fc.assert(
    fc.property(...parts, (year, month, day) => {
      const exists = new Date(Date.UTC(year, month - 1, day)).getUTCDate() === day;
      expect(FORMATS.dateOnly.test(`${year}-${String(month).padStart(2, "0")}-${day}`)).toBe(exists);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it.each([
  [undefined, ["0", "-19.999999"], ["", "1.", ".5", "1e3", "+1", "1,5"]],
  [2, ["19", "19.9", "-19.99"], ["19.999"]],
  [0, ["19"], ["19.0"]],
])("holds a decimal string to the scale %s", (scale, valid, invalid) => {
  expect([...valid, ...invalid].filter(decimalStringFormat(scale).test)).toEqual(valid);
});
