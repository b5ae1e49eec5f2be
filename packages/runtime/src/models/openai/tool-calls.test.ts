import { expect, it } from "vitest";
import { ToolCallAssembly } from "./tool-calls.js";
import type { Fields } from "../http/wire.js";

const piece = (where: Fields, name: string, written: string | Fields) => ({
  ...where,
  function: { name, arguments: written },
});

it.each<[string, Fields[], string[]]>([
  [
    "interleave",
    [
      piece({ index: 1, id: "y" }, "b", "{"),
      piece({ index: 0, id: "x" }, "a", "["),
      piece({ index: 1 }, "", "}"),
      piece({ index: 0 }, "", "]"),
    ],
    ["a[]", "b{}"],
  ],
  [
    "have only ids",
    [piece({ id: "x" }, "a", "["), piece({ id: "y" }, "b", "{}"), piece({ id: "x" }, "", "]")],
    ["a[]", "b{}"],
  ],
  [
    "have neither index nor id",
    [piece({}, "a", "{"), piece({}, "", "}"), piece({ id: "" }, "a", "")],
    ["a{}", "a{}"],
  ],
  [
    "share an index",
    [piece({ index: 0, id: "x" }, "a", "{}"), piece({ index: 0, id: "y" }, "a", "{}")],
    ["a{}", "a{}"],
  ],
  [
    "share an id",
    [piece({ index: 0, id: "x" }, "a", "{}"), piece({ index: 1, id: "x" }, "b", "{}")],
    ["a{}", "b{}"],
  ],
  ["repeat the name", ['{"n":', "{}", "}", ""].map((text) => piece({ index: 0 }, "a", text)), ['a{"n":{}}']],
  ["hold parsed arguments", [piece({ index: 0 }, "a", { n: 1 })], ['a{"n":1}']],
  ["hold broken arguments", [piece({ index: 0 }, "a", "{n")], ["a{n"]],
])("joins fragments that %s", (_, fragments, expected) => {
  const assembly = new ToolCallAssembly();
  for (const fragment of fragments) assembly.add(fragment);
  const calls = assembly.calls("compatible");
  expect(calls.map((call) => call.name + call.arguments)).toEqual(expected);
  expect(new Set(calls.map(({ id }) => id).filter(Boolean)).size).toBe(expected.length);
});
