import { expect, test } from "vitest";
import { randomId } from "./random-id.js";

test("ids are distinct version 4 UUIDs, before and after Web Crypto takes over", () => {
  const ids = Array.from({ length: 200 }, randomId);

  expect(new Set(ids).size).toBe(ids.length);
  for (const id of ids)
    expect(id).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
});
