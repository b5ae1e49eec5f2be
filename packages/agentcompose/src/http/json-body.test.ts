import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { parseJson, readJsonBody } from "./json-body.js";

const depthOf = (value: unknown): number =>
  typeof value === "object" && value ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;

test("counts nesting exactly, whatever the strings hold", () => {
  const tricky = fc.string({ unit: fc.constantFrom('"', "\\", "[", "]", "{", "}", "é") });
  const property = fc.property(fc.jsonValue(), tricky, (inner, text) => {
    const value = [text, inner];
    const bytes = Buffer.from(JSON.stringify(value));
    expect(parseJson(bytes, depthOf(value))).toEqual(JSON.parse(String(bytes)));
    expect(() => parseJson(bytes, depthOf(value) - 1)).toThrow("levels deep");
  });
  fc.assert(property, { seed: 1 });
});

test("stops reading an endless body at the limit", async () => {
  const cancel = vi.fn();
  const body = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(100)), cancel });
  await expect(readJsonBody(new Response(body), { maxBytes: 1000 })).rejects.toMatchObject({ status: 413 });
  expect(cancel).toHaveBeenCalled();
});

test("takes a body of exactly the limit, and an empty one of any type", async () => {
  const headers = { "content-type": "Application/JSON; charset=utf-8" };
  expect(await readJsonBody(new Response('"é"', { headers }), { maxBytes: 4 })).toBe("é");
  expect(await readJsonBody(new Response(""))).toBeUndefined();
});
