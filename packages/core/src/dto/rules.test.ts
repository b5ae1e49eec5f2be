import { expect, it } from "vitest";
import { ruleHolds } from "./rules.js";

it.each([
  ["daysInOrder", "2026-03-01", "2026-03-01", true],
  ["daysInOrder", "2026-03-02", "2026-03-01", false],
  ["daysInOrder", "2026-03-02", undefined, true],
  ["instantsInOrder", "2026-03-01T10:00:00+02:00", "2026-03-01T09:00:00Z", true],
  ["instantsInOrder", "2026-03-01T11:00:00+02:00", "2026-03-01T09:00:00Z", false],
  ["instantsInOrder", "2026-03-01T09:00:00.0001Z", "2026-03-01T09:00:00.0002Z", true],
  ["exactlyOne", "", undefined, true],
  ["exactlyOne", "a", "b", false],
  ["exactlyOne", undefined, undefined, false],
  ["atLeastOne", "a", "b", true],
  ["atLeastOne", null, undefined, false],
] as const)("%s of %s and %s is %s", (kind, a, b, holds) => {
  expect(ruleHolds({ kind, fields: ["a", "b"] }, { a, b })).toBe(holds);
});
