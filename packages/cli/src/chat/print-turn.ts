import type { RunResult } from "@agboss/runtime";
import { compensationLine, outputText } from "../session/print-run.js";
import { stderr, stdout } from "../terminal/output.js";
import { printable } from "../terminal/printable.js";

/** Only the answer goes to stdout, so a piped chat gives its answers and nothing else. */
export function printTurn({ output, compensations }: RunResult): void {
  for (const one of compensations) stderr.line(printable(`undo: ${compensationLine(one)}`));
  stdout.line(printable(outputText(output)));
}
