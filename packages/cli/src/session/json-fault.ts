// The package's main file is UMD, which a bundler cannot follow.
import { printParseErrorCode, visit } from "jsonc-parser/lib/esm/main.js";

const REASONS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: "this is no JSON value; names and text go in straight double quotes",
  InvalidNumberFormat: "this is no JSON number",
  UnexpectedEndOfNumber: "the number is not complete",
  PropertyNameExpected: "expected a name in double quotes; no comma follows the last field",
  ValueExpected: "expected a value; no comma follows the last item",
  ColonExpected: "expected a colon",
  CommaExpected: "expected a comma",
  CloseBraceExpected: "expected a closing }",
  CloseBracketExpected: "expected a closing ]",
  EndOfFileExpected: "more follows the value, and a run takes only one",
  InvalidCommentToken: "JSON has no comments",
  UnexpectedEndOfString: "the text has no closing quote on its line",
  InvalidUnicode: "\\u needs four hexadecimal digits",
  InvalidEscapeCharacter: "a backslash in text is written \\\\",
  InvalidCharacter: "a control character in text has to be escaped",
};

class Fault extends Error {}

/**
 * Completes a sentence about text that `JSON.parse` refused. That function's own message often has no position,
 * and quotes the text, which may be secret.
 */
export function jsonFault(text: string): string {
  if (text.trim() === "") return "is empty, but has to hold JSON.";
  try {
    visit(
      text,
      {
        onError(code, _offset, _length, line, column) {
          const reason = REASONS[printParseErrorCode(code)] ?? "this cannot stand here";
          throw new Fault(`is not JSON at line ${line + 1}, column ${column + 1}: ${reason}.`);
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (error instanceof Fault) return error.message;
    if (error instanceof RangeError) return "is not JSON, and is nested too deeply to say where.";
    throw error;
  }
  return "is not JSON.";
}
