import { CATALOGUE, entryOf } from "@agboss/compiler/light";
import { UsageError } from "../failure.js";
import { didYouMean } from "../suggestion.js";
import { stdout } from "../terminal/output.js";

export function listCodes(): void {
  const sections = CATALOGUE.map(({ title, entries }) =>
    [stdout.colours.bold(title), ...Object.keys(entries)].join("\n  "),
  );
  stdout.line(sections.join("\n\n"));
}

export function explain(given: string): void {
  // A code is often pasted with the brackets that a diagnostic prints around it.
  const code = given.replace(/^\[(.*)\]$/, "$1");
  const entry = entryOf(code);
  if (!entry) throw unknownCode(code);
  const { bold } = stdout.colours;
  stdout.line(`${bold(code)}\n\n${entry.rule}\n\n${bold("fix:")} ${entry.fix}`);
}

function unknownCode(code: string): UsageError {
  if (/^TS\d+$/i.test(code)) {
    return new UsageError(`${code} is one of TypeScript's codes, and agboss explains only its own.`);
  }
  const codes = CATALOGUE.flatMap(({ entries }) => Object.keys(entries));
  return new UsageError(`There is no code "${code}".`, {
    fix: didYouMean(code, codes) ?? "Run `agboss explain` to list them all.",
  });
}
