import type { Diagnostic } from "@agboss/compiler/light";
import stringWidth from "string-width";
import type { Colours } from "../terminal/output.js";
import { printable } from "../terminal/printable.js";

/** A longer line is cut down to the part around the range. */
const LONGEST_LINE = 120;
const CONTEXT = 30;
const LONGEST_RANGE = 60;

/** The line on which a diagnostic begins, with its range underlined. Nothing, if it is about a whole file. */
export function codeFrame(diagnostic: Diagnostic, colours: Colours): string[] {
  const { excerpt, line, column, endLine, endColumn, severity } = diagnostic;
  if (excerpt.trim() === "") return [];
  const end = endLine === line ? endColumn - 1 : excerpt.length;
  let before = shown(excerpt.slice(0, column - 1));
  let range = shown(excerpt.slice(column - 1, end));
  let after = shown(excerpt.slice(end));
  if (excerpt.length > LONGEST_LINE) {
    before = lastOf(before, CONTEXT);
    after = range.length > LONGEST_RANGE ? "" : firstOf(after, CONTEXT);
    range = firstOf(range, LONGEST_RANGE);
  }
  const paint = severity === "error" ? colours.red : colours.yellow;
  const underline = " ".repeat(stringWidth(before)) + paint("~".repeat(Math.max(1, stringWidth(range))));
  const number = String(line);
  return [
    `${colours.dim(`${number} |`)} ${before}${range}${after}`.trimEnd(),
    `${colours.dim(`${" ".repeat(number.length)} |`)} ${underline}`,
  ];
}

function shown(text: string): string {
  return printable(text).replaceAll("\t", "  ");
}

function firstOf(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, "")}…` : text;
}

function lastOf(text: string, length: number): string {
  return text.length > length ? `…${text.slice(-length).replace(/^\p{Cs}/u, "")}` : text;
}
