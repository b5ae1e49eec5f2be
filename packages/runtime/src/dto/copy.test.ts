import fc from "fast-check";
import { expect, it } from "vitest";
import { copy } from "./copy.js";

function containersIn(value: unknown): unknown[] {
  return typeof value === "object" && value !== null
    ? [value, ...Object.values(value).flatMap(containersIn)]
    : [];
}

it("gives an equal value that shares nothing with the original", () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      const copied = copy(value);
      const originals = new Set(containersIn(value));
      expect(JSON.stringify(copied)).toBe(JSON.stringify(value));
      expect(containersIn(copied).filter((one) => originals.has(one))).toEqual([]);
    }),
    { seed: 1 },
  );
});

it("keeps a __proto__ key as data", () => {
  const copied = copy<unknown>(JSON.parse('{"__proto__":{"admin":true}}'));
  expect(JSON.stringify(copied)).toBe('{"__proto__":{"admin":true}}');
  expect(Object.getPrototypeOf(copied)).toBe(Object.prototype);
});
