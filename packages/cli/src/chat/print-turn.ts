import type { RunResult } from "@agboss/runtime";
import { lastTexts } from "../progress/shown.js";
import { compensationLine, outputText } from "../session/print-run.js";
import { stderr, stdout } from "../terminal/output.js";
import { printable } from "../terminal/printable.js";

/** Only the answer goes to stdout, so a piped chat gives its answers and nothing else. */
export function printTurn(result: RunResult): void {
  const { output, compensations } = result;
  for (const one of compensations) stderr.line(printable(`undo: ${compensationLine(one)}`));
  const text = outputText(output);
  // At a terminal, it may just have been streamed.
  if (!process.stdout.isTTY || lastTexts.get(result) !== text) stdout.line(printable(text));
}
