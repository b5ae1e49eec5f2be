import type { Expect } from "../../model/expect.js";
import type { Value } from "../../model/value.js";

/** Reads `pattern` as the source of a Unicode regular expression, which is how JSON Schema takes it. */
export function readPattern(value: Value, expect: Expect): string | undefined {
  const written = value.kind === "regexp" ? value.source : value.kind === "literal" ? value.value : undefined;
  if (typeof written !== "string") {
    return expect.wrong(value, "`pattern`", "a regular expression or a string");
  }

  const flags = value.kind === "regexp" ? value.flags.replace("u", "") : "";
  if (flags !== "") {
    expect.report(
      "dto.invalid-pattern",
      value.span,
      `JSON Schema cannot carry a pattern's flags, and this one has \`${flags}\`.`,
      {
        fix: flags.includes("i") ? "Remove the flags, and list both cases: `[a-zA-Z]`." : "Remove the flags.",
      },
    );
    return undefined;
  }

  const source = syntaxErrorIn(written) === undefined ? written : withoutNeedlessEscapes(written);
  const error = syntaxErrorIn(source);
  if (error === undefined) return source;
  expect.report(
    "dto.invalid-pattern",
    value.span,
    `\`pattern\` is not a valid Unicode regular expression: ${error}.`,
    { fix: "Correct it so that it compiles with the `u` flag." },
  );
  return undefined;
}

/** People write `\-` and `\@`, which only the `u` flag forbids. */
function withoutNeedlessEscapes(source: string): string {
  return source.replace(/\\(.)/gs, (escape, character: string) => {
    if (character === "-") return "\\x2d";
    return /[A-Za-z\d^$\\.*+?()[\]{}|/]/.test(character) ? escape : character;
  });
}

function syntaxErrorIn(source: string): string | undefined {
  try {
    new RegExp(source, "u");
    return undefined;
  } catch (error) {
    const { message } = error as SyntaxError;
    return message.slice(message.lastIndexOf(": ") + 2).toLowerCase();
  }
}
