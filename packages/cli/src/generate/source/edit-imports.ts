import { type ImportDeclaration, type SourceFile, SyntaxKind } from "ts-morph";
import type { EditedFile } from "./edited-file.js";
import { compareNames, compareSpecifiers, type Export, importedName, importOf } from "./imports.js";
import { addToList, removeFromList } from "./lists.js";
import { specifierOf, styled } from "./style.js";

function declarationsFrom(file: EditedFile, { from }: Export): ImportDeclaration[] {
  const specifier = specifierOf(from, file.path, file.style);
  return file.source
    .getImportDeclarations()
    .filter((one) => one.getModuleSpecifierValue() === specifier && !one.isTypeOnly());
}

/** How a file already names an export that it imports straight from its module. */
export function importedAs(file: EditedFile, wanted: Export): string | undefined {
  for (const declaration of declarationsFrom(file, wanted)) {
    const one = declaration
      .getNamedImports()
      .find((each) => each.getName() === wanted.name && !each.isTypeOnly());
    const local = wanted.isDefault
      ? declaration.getDefaultImport()
      : (one?.getAliasNode() ?? one?.getNameNode());
    if (local) return local.getText();
    const namespace = declaration.getNamespaceImport();
    if (namespace && !wanted.isDefault) return `${namespace.getText()}.${wanted.name}`;
  }
  return undefined;
}

/** Adds an import, at its place in the alphabet if the others are in order. */
export function addImport(file: EditedFile, wanted: Export): void {
  const declaration = declarationsFrom(file, wanted).find((one) => one.getNamedImports().length > 0);
  const names = declaration?.getFirstDescendantByKind(SyntaxKind.NamedImports);
  if (names && !wanted.isDefault) {
    const others = names.getElements().map((one) => one.getName());
    addToList(file, names, [importedName(wanted)], placeAmong(others, wanted.name, compareNames));
    return;
  }
  const specifier = specifierOf(wanted.from, file.path, file.style);
  const text = styled(importOf([wanted], specifier), file.style);
  const all = file.source.getImportDeclarations();
  const index = placeAmong(
    all.map((one) => one.getModuleSpecifierValue()),
    specifier,
    compareSpecifiers,
  );
  const previous = all[Math.max(index - 1, 0)];
  if (previous) file.insert(file.lineEnd(previous.getEnd()), file.style.lineBreak + text);
  else file.insert(0, text + file.style.lineBreak);
}

function placeAmong(
  others: readonly string[],
  added: string,
  compare: (a: string, b: string) => number,
): number {
  return others.findLastIndex((other) => compare(other, added) <= 0) + 1;
}

/** The imported names that the rest of the file mentions. */
export function usedImports(source: SourceFile): Set<string> {
  const mentions = source
    .getStatements()
    .filter((statement) => !statement.isKind(SyntaxKind.ImportDeclaration))
    .flatMap((statement) => statement.getDescendantsOfKind(SyntaxKind.Identifier));
  return new Set(mentions.map((one) => one.getText()));
}

export function removeImport(file: EditedFile, local: string): void {
  for (const declaration of file.source.getImportDeclarations()) {
    const named = declaration.getNamedImports();
    const one = named.find((each) => (each.getAliasNode()?.getText() ?? each.getName()) === local);
    const byDefault = declaration.getDefaultImport();
    if (!one && byDefault?.getText() !== local) continue;
    if (named.length + Number(!!byDefault) === 1) {
      const lineBreak = /^\r?\n/.exec(file.text.slice(declaration.getEnd()))?.[0] ?? "";
      file.replace(declaration.getStart(), declaration.getEnd() + lineBreak.length, "");
    } else if (one) removeFromList(file, one);
  }
}
