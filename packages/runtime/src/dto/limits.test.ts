import fc from "fast-check";
import { expect, it } from "vitest";
import { copyPlainData } from "./limits.js";

const nest = (levels: number): unknown => Array.from({ length: levels }).reduce((inner) => [inner], 1);

it("copies any JSON value", () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect(JSON.stringify(copyPlainData(value, "x"))).toBe(JSON.stringify(value));
    }),
    { seed: 1 },
  );
});

it("treats undefined, toJSON and instances as JSON does", () => {
  class Point {
    x = 1;
  }
  const value = {
    gone: undefined,
    list: [undefined],
    at: new Date(0),
    point: new Point(),
    key: { toJSON: String },
  };
  expect(copyPlainData(value, "x")).toStrictEqual(JSON.parse(JSON.stringify(value)));
  expect(copyPlainData(undefined, "x")).toBeUndefined();
});

it("keeps a __proto__ key as data", () => {
  const copied = copyPlainData(JSON.parse('{"__proto__":{"admin":true}}'), "x");
  expect(JSON.stringify(copied)).toBe('{"__proto__":{"admin":true}}');
  expect(Object.getPrototypeOf(copied)).toBe(Object.prototype);
});

it.each([
  [() => 1, "a function"],
  [1n, "a bigint"],
  [Symbol("s"), "a symbol"],
  [NaN, "not finite"],
  [-Infinity, "not finite"],
  [new Map(), "a Map"],
  [new Set(), "a Set"],
  [Promise.resolve(), "a Promise"],
  [new Error("x"), "an Error"],
])("refuses what JSON would lose: %s", (value, sort) => {
  expect(() => copyPlainData({ a: [value] }, "metadata")).toThrow(
    `metadata is invalid: a[0]: must be plain data that JSON can hold, but is ${sort}`,
  );
});

it("takes 64 levels and no more", () => {
  expect(copyPlainData(nest(64), "x")).toEqual(nest(64));
  expect(() => copyPlainData(nest(65), "x")).toThrow("at most 64 levels deep");
  expect(() => copyPlainData(nest(100_000), "x")).toThrow("at most 64 levels deep");
});

it("refuses a cycle, but not an object that is merely used twice", () => {
  const shared = { a: 1 };
  expect(copyPlainData([shared, shared], "x")).toEqual([shared, shared]);
  const cycle: Record<string, unknown> = {};
  cycle.right = cycle.left = cycle;
  expect(() => copyPlainData(cycle, "x")).toThrow(
    "left: must be at most 64 levels deep, and must not contain itself",
  );
});

it("takes 32 MB and no more, however the size comes about", () => {
  const megabyte = "x".repeat(2 ** 20);
  expect(copyPlainData(Array(31).fill(megabyte), "x")).toHaveLength(31);
  expect(() => copyPlainData(Array(33).fill(megabyte), "x")).toThrow("at most 32 MB");
  const doubled = Array.from({ length: 60 }).reduce((inner) => [inner, inner], "x".repeat(1000));
  expect(() => copyPlainData(doubled, "x")).toThrow("at most 32 MB");
});
