import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { decode } from "../decode.js";
import { CommandError } from "../failure.js";
import { shownPath } from "../terminal/paths.js";

/** One assignment, whose quoted value may span lines. */
const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?[\w.-]+[ \t]*=[ \t]*(?:"[^"]*"|'[^']*'|`[^`]*`|.*)/gm;

/** Sets the variables of the project's `.env` that the environment does not have. */
export function loadEnvFile(directory: string): void {
  const path = join(directory, ".env");
  // Python's virtual environments are often folders of this name.
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? true) return;
  const text = decode(readFileSync(path));
  if (text === undefined) {
    throw new CommandError(`${shownPath(path)} is not UTF-8, nor UTF-16 with a byte order mark.`, {
      code: "cli.unreadable-input",
      fix: "Save it as UTF-8.",
    });
  }
  // Given a whole file, Node 20 takes an indented comment or a line of spaces for part of the next variable's name.
  const variables = (text.match(ASSIGNMENT) ?? []).flatMap((one) => Object.entries(parseEnv(one.trim())));
  for (const [name, value] of new Map(variables)) process.env[name] ??= value;
}
