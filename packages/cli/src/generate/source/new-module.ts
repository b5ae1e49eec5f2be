import { posix } from "node:path";
import { CommandError } from "../../failure.js";
import { compareSpecifiers, type Export, importOf, type Use } from "./imports.js";
import { specifierOf, type Style, styled } from "./style.js";

/** The text of a new source file: what `body` writes, under the imports that it asked for. */
export function moduleText(
  path: string,
  declares: readonly string[],
  style: Style,
  body: (use: Use) => string,
): string {
  const imports = new Map<string, Export>();
  const code = body((wanted) => {
    const other = imports.get(wanted.name);
    if (declares.includes(wanted.name) || (other && other.from !== wanted.from)) {
      throw new CommandError(`${posix.basename(path)} would have two things called ${wanted.name}.`, {
        fix: "Choose another name.",
      });
    }
    imports.set(wanted.name, wanted);
    return wanted.name;
  });
  const specifier = ({ from }: Export): string => specifierOf(from, path, style);
  const all = [...imports.values()];
  const declarations = [...new Set(all.map(specifier))].sort(compareSpecifiers).map((one) =>
    importOf(
      all.filter((wanted) => specifier(wanted) === one),
      one,
    ),
  );
  return styled(`${declarations.join("\n")}\n\n${code.trim()}\n`, style);
}

/** The lines of a decorator's options. An option without a value is left out. */
export function optionLines(options: Readonly<Record<string, string | false | undefined>>): string {
  const lines = Object.entries(options).flatMap(([key, value]) => (value ? [`  ${key}: ${value},\n`] : []));
  return `{\n${lines.join("")}}`;
}
