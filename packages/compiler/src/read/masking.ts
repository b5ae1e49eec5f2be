import type { Masking } from "@agboss/core";
import type { Expect } from "../model/expect.js";
import type { Options } from "../model/options.js";
import type { Value } from "../model/value.js";

const KEEPING = ["keepFirst", "keepLast", "keepDomain"];
const STATIC_FIX =
  "Write the value as a literal or a `const`. An action is a call, such as `PiiAction.replaceWithKind()`.";

/** Reads a call of one of `PiiAction`'s functions. */
export function readMasking(
  value: Value,
  what: string,
  expect: Expect,
  expected = "an action such as PiiAction.replaceWithKind()",
): Masking | undefined {
  if (!expect.isStatic(value, what, STATIC_FIX)) return undefined;
  if (value.kind !== "call" || value.receiver?.kind !== "api" || value.receiver.name !== "PiiAction") {
    return expect.wrong(value, what, expected);
  }
  const optionsOf = (known: readonly string[]): Options =>
    expect.options(value.args[0], value.span, { subject: `PiiAction.${value.name}`, known });
  switch (value.name) {
    case "replaceWithKind":
      return { action: "kind" };
    case "replaceWithToken":
      return { action: "token" };
    case "replacePart":
      return readPart(optionsOf([...KEEPING, "pattern"]), expect);
    case "blockWithRefusal":
      return { action: "block", refusal: optionsOf(["refusal"]).text("refusal") };
    default:
      return expect.wrong(value, what, expected);
  }
}

function readPart(options: Options, expect: Expect): Masking | undefined {
  const pattern = options.get("pattern");
  if (!pattern) {
    const [keepFirst, keepLast] = [options.integer("keepFirst", 0), options.integer("keepLast", 0)];
    return { action: "part", keepFirst, keepLast, keepDomain: options.flag("keepDomain") };
  }
  for (const key of KEEPING) options.forbid(key, "beside `pattern`");
  return pattern.kind === "regexp"
    ? { action: "part", pattern: { source: pattern.source, flags: pattern.flags } }
    : expect.wrong(pattern, "`pattern`", "a regular expression");
}
