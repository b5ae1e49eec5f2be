import { counted } from "@agboss/compiler/light";
import type { RunResult, Spend } from "@agboss/runtime";
import { stderr, stdout } from "../terminal/output.js";
import { printable, printableLine } from "../terminal/printable.js";
import type { RunFailure } from "./run-failure.js";

export function printResult({ path, output, spend }: RunResult): void {
  const { bold } = stdout.colours;
  stdout.line(`${bold("path:")} ${pathLine(path)}`);
  stdout.line(`${bold("result:")} ${printable(textOf(output) ?? JSON.stringify(output, undefined, 2))}`);
  if (spend.calls > 0) stdout.line(`${bold("spend:")} ${spendLine(spend)}`);
}

export function printFailure({ code, message, causes, location, path, spend, fix }: RunFailure): void {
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
  if (spend?.calls) detail("spend", spendLine(spend));
  if (fix) detail("fix", fix);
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

function spendLine({ totalUsd, calls, callsWithUnknownCost, inputTokens, outputTokens }: Spend): string {
  const dollars = `$${totalUsd.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 9 })}`;
  const cost =
    callsWithUnknownCost === 0
      ? dollars
      : callsWithUnknownCost === calls
        ? "cost unknown"
        : `${dollars} and ${counted(callsWithUnknownCost, "call")} of unknown cost`;
  return `${counted(calls, "model call")}, ${inputTokens} tokens in, ${outputTokens} out, ${cost}`;
}
