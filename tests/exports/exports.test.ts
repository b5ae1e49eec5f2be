import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";
import { REPOSITORY } from "../support/project.js";

const { exports } = JSON.parse(readFileSync(join(REPOSITORY, "package.json"), "utf8")) as {
  exports: Record<string, string | { types: string; default: string }>;
};
const typed = Object.values(exports).filter((target) => typeof target !== "string");
const program = ts.createProgram(
  typed.map(({ types }) => join(REPOSITORY, types)),
  { module: ts.ModuleKind.NodeNext, noLib: true, types: [] },
);
const checker = program.getTypeChecker();

/** The names that a declaration file exports, by whether a user may import them as values. */
function declaredIn(file: string) {
  const module = checker.getSymbolAtLocation(program.getSourceFile(join(REPOSITORY, file)) as ts.Node);
  const names = { values: [] as string[], types: [] as string[] };
  for (const symbol of checker.getExportsOfModule(module as ts.Symbol)) {
    const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    const isTypeOnly = symbol.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration);
    names[target.flags & ts.SymbolFlags.Value && !isTypeOnly ? "values" : "types"].push(symbol.name);
  }
  return { values: names.values.sort(), types: names.types.sort() };
}

test("each entry exports what exports.txt lists, all of which stays supported", async () => {
  const sections = Object.entries(exports).map(([path, target]) => {
    const entry = `agboss${path.slice(1)}`;
    if (typeof target === "string") return `${entry} (no declarations)\n`;
    const { values, types } = declaredIn(target.types);
    return [entry, ...values, ...types.map((name) => `type ${name}`)].join("\n  ") + "\n";
  });
  await expect(sections.join("\n")).toMatchFileSnapshot("exports.txt");
});

test.for(typed)("$default has exactly the values that it declares", async (target) => {
  const module = await import(pathToFileURL(join(REPOSITORY, target.default)).href);
  expect(Object.keys(module).sort()).toEqual(declaredIn(target.types).values);
});

test("no internal class shows in a declaration, but for the base of the model providers", () => {
  const exported = new Set(typed.flatMap(({ types }) => Object.values(declaredIn(types)).flat()));
  const dist = join(REPOSITORY, "dist");
  const classes = readdirSync(dist, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".d.ts"))
    .flatMap((file) => [
      ...readFileSync(join(dist, file), "utf8").matchAll(/^declare (?:abstract )?class (\w+)/gm),
    ])
    .map(([, name]) => name);
  expect(classes.filter((name) => !exported.has(name))).toEqual(["HttpProvider"]);
});
