import type { CheckResult } from "@agboss/compiler";
import { counted, type Diagnostic, listed, type SourceRange } from "@agboss/compiler/light";
import type { JsonOptions } from "../options.js";
import { type Colours, type Output, stderr, stdout } from "../terminal/output.js";
import { shownPath } from "../terminal/paths.js";
import { printable, printableLine } from "../terminal/printable.js";
import { codeFrame } from "./code-frame.js";

export interface PrintOptions extends JsonOptions {
  /** Where the diagnostics go. They are the result of `build` and `check`, so by default to stdout. */
  readonly to?: Output;
}

/** Prints the diagnostics; and to stderr, the notes and the count of errors and warnings. */
export function printDiagnostics(result: CheckResult, { json, to = stdout }: PrintOptions = {}): void {
  const diagnostics = shownDiagnostics(result);
  if (json) to.json({ diagnostics });
  else for (const diagnostic of diagnostics) to.line(`${formatted(diagnostic, to.colours)}\n`);

  for (const note of result.notes) stderr.line(`${stderr.colours.cyan("note")}: ${printable(note)}`);
  const counts = (["error", "warning"] as const).flatMap((kind) => {
    const count = diagnostics.filter(({ severity }) => severity === kind).length;
    return count > 0 ? [counted(count, kind)] : [];
  });
  if (counts.length > 0) stderr.line(`Found ${listed(counts)}.`);
}

/** The diagnostics, with their files relative to the working directory. */
export function shownDiagnostics({ diagnostics, directory }: CheckResult): Diagnostic[] {
  const moved = <Place extends SourceRange>(place: Place): Place => ({
    ...place,
    file: shownPath(directory, place.file),
  });
  return diagnostics.map((diagnostic) => ({ ...moved(diagnostic), related: diagnostic.related.map(moved) }));
}

function formatted(diagnostic: Diagnostic, colours: Colours): string {
  const { severity, code, message, related, fix } = diagnostic;
  const at = ({ file, line, column }: SourceRange): string =>
    colours.cyan(`${printableLine(file)}:${line}:${column}`);
  const paint = severity === "error" ? colours.red : colours.yellow;
  const paragraphs = [
    codeFrame(diagnostic, colours),
    related.map((place) => `${at(place)} - ${printable(place.message)}`),
    fix ? [`${colours.bold("fix:")} ${printable(fix)}`] : [],
  ];
  return [
    `${at(diagnostic)} - ${paint(severity)} ${colours.dim(`[${code}]`)} ${printable(message)}`,
    ...paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join("\n").replace(/^/gm, "  ")),
  ].join("\n\n");
}
