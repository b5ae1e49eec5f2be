import { expect, it, vi } from "vitest";
import { Email, ListOf, Nested, OneOfDto, RecordOf, Text } from "./decorators.js";

class A {}
class B {}

it.each([
  ["a scalar", Text(), []],
  ["a class", Nested(A), [A]],
  ["a thunk", Nested(() => A), [A]],
  ["a bare decorator", ListOf(Text), []],
  ["a bare format decorator", ListOf(Email), []],
  ["decorators inside decorators", RecordOf(ListOf(OneOfDto([A, () => B]))), [A, B]],
  ["alternatives followed by options", OneOfDto(A, B, { optional: true }), [A, B]],
])("links the classes named by %s", (_what, decorator, links) => {
  expect(Reflect.get(decorator, "links")).toEqual(links);
});

it("calls a thunk only when the links are read", () => {
  const thunk = vi.fn(() => A);
  const decorator = ListOf(Nested(thunk));
  expect(thunk).not.toHaveBeenCalled();
  expect(Reflect.get(decorator, "links")).toEqual([A]);
});
