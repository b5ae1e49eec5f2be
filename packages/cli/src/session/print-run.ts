import { counted } from "@agboss/compiler/light";
import type { Compensation, PausedResult, RunResult, Spend } from "@agboss/runtime";
import { stderr, stdout } from "../terminal/output.js";
import { printable, printableLine } from "../terminal/printable.js";
import type { RunFailure } from "./run-failure.js";

/** Prints a labelled line of a result. */
export function printField(label: string, text: string): void {
  stdout.line(`${stdout.colours.bold(`${label}:`)} ${printable(text)}`);
}

export function printResult(result: RunResult | PausedResult): void {
  const { path, spend, compensations } = result;
  printField("path", pathLine(path));
  if (result.status === "finished") printField("result", outputText(result.output));
  for (const one of compensations) printField("undo", compensationLine(one));
  if (spend.calls > 0) printField("spend", spendLine(spend));
}

export function outputText(output: unknown): string {
  return textOf(output) ?? JSON.stringify(output, undefined, 2);
}

export function compensationLine({ node, undo = "its undo", status, error, key }: Compensation): string {
  if (status === "done") return `${node} was undone by ${undo}`;
  if (status === "unknown") return `${node} was aborted and never returned; check ${key} by hand`;
  return `${node} was NOT undone: ${undo} failed${error ? ` with [${error.code}] ${error.message}` : ""}`;
}

export function dollars(usd: number): string {
  return `$${usd.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 9 })}`;
}

export function printFailure(failure: RunFailure): void {
  const { code, message, causes, location, path, spend, compensations = [], fix, retry } = failure;
  const { red, bold } = stderr.colours;
  const detail = (label: string, text: string): void => {
    stderr.line(`  ${bold(`${label}:`)} ${printable(text)}`);
  };
  stderr.line(`${red("error")} [${printableLine(code)}] ${printable(message)}`);
  causes.forEach((cause, index) => {
    // A wrapper often quotes its cause.
    if (!(causes[index - 1] ?? message).endsWith(cause)) detail("cause", cause);
  });
  if (location) detail("thrown at", location);
  if (path) detail("path", pathLine(path));
  for (const one of compensations) detail("undo", compensationLine(one));
  if (spend?.calls) detail("spend", spendLine(spend));
  if (fix) detail("fix", fix.replaceAll("\n", "\n  "));
  if (retry) detail("retry", retry);
}

/** The text of a result that holds nothing else. */
function textOf(output: unknown): string | undefined {
  const [first, second] = Object.entries(output as Record<string, unknown>);
  return first?.[0] === "text" && typeof first[1] === "string" && !second ? first[1] : undefined;
}

/** A launch over a list visits one node many times in a row, so such visits are counted. */
function pathLine(path: readonly string[]): string {
  const runs: { readonly node: string; visits: number }[] = [];
  for (const node of path) {
    const last = runs.at(-1);
    if (last?.node === node) last.visits++;
    else runs.push({ node, visits: 1 });
  }
  return printableLine(
    runs.map(({ node, visits }) => (visits > 1 ? `${node} ×${visits}` : node)).join(" → "),
  );
}

export function spendLine({
  totalUsd,
  calls,
  callsWithUnknownCost,
  inputTokens,
  outputTokens,
}: Spend): string {
  const cost =
    callsWithUnknownCost === 0
      ? dollars(totalUsd)
      : callsWithUnknownCost === calls
        ? "cost unknown"
        : `${dollars(totalUsd)} and ${counted(callsWithUnknownCost, "call")} of unknown cost`;
  return `${counted(calls, "model call")}, ${inputTokens} tokens in, ${outputTokens} out, ${cost}`;
}
