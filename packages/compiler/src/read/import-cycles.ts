import { posix } from "node:path";
import ts from "typescript";
import type { Report } from "../diagnostics/finding.js";
import { spanOfNode, type Symbols } from "./symbols.js";

/** A name that is read while its file loads. */
export interface LoadTimeRead {
  readonly at: ts.Node;
  readonly target: ts.Declaration;
}

/** Reports what is read while a module loads, from a module that may itself be waiting for that one. */
export function checkImportCycles(reads: readonly LoadTimeRead[], symbols: Symbols, report: Report): void {
  const imports = new Map<ts.SourceFile, ts.SourceFile[]>();
  const importsOf = (file: ts.SourceFile): ts.SourceFile[] => {
    const known = imports.get(file) ?? runtimeImports(file, symbols);
    imports.set(file, known);
    return known;
  };

  const reported = new Set<ts.SourceFile>();
  for (const { at, target } of reads) {
    const reader = at.getSourceFile();
    const declaring = target.getSourceFile();
    if (declaring === reader || declaring.isDeclarationFile || reported.has(reader)) continue;
    const chain = importChain(declaring, reader, importsOf);
    if (!chain) continue;
    reported.add(reader);
    const names = [reader, ...chain].map(({ fileName }) => posix.basename(fileName)).join(" → ");
    report(
      "source.import-cycle",
      spanOfNode(at),
      `${at.getText()} is read while this file loads, and may not exist yet: the imports run in a circle, ${names}.`,
    );
  }
}

/** A shortest chain of imports, both ends included. */
function importChain(
  from: ts.SourceFile,
  to: ts.SourceFile,
  importsOf: (file: ts.SourceFile) => readonly ts.SourceFile[],
): ts.SourceFile[] | undefined {
  const chains = new Map([[from, [from]]]);
  for (const [file, chain] of chains) {
    if (file === to) return chain;
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return undefined;
}

const usedNames = new WeakMap<ts.SourceFile, ReadonlySet<string>>();

/** The project's files that a file still imports once its types are erased. */
function runtimeImports(file: ts.SourceFile, symbols: Symbols): ts.SourceFile[] {
  const keepsEveryImport = symbols.program.getCompilerOptions().verbatimModuleSyntax;
  const used = usedNames.get(file) ?? namesUsedAsValues(file);
  usedNames.set(file, used);
  return file.statements.flatMap((statement) => {
    if (ts.isImportDeclaration(statement)) {
      const clause = statement.importClause;
      if (clause?.phaseModifier === ts.SyntaxKind.TypeKeyword) return [];
      if (clause && !keepsEveryImport && !bindingsOf(clause).some(({ text }) => used.has(text))) return [];
    } else if (!ts.isExportDeclaration(statement) || statement.isTypeOnly) {
      return [];
    }
    const module =
      statement.moduleSpecifier && symbols.checker.getSymbolAtLocation(statement.moduleSpecifier);
    const imported = module?.declarations?.find(ts.isSourceFile);
    return imported && !imported.isDeclarationFile ? [imported] : [];
  });
}

function bindingsOf({ name, namedBindings }: ts.ImportClause): ts.Identifier[] {
  const named =
    namedBindings && (ts.isNamedImports(namedBindings) ? namedBindings.elements : [namedBindings]);
  return [...(name ? [name] : []), ...(named ?? []).map((binding) => binding.name)];
}

function namesUsedAsValues(file: ts.SourceFile): Set<string> {
  const names = new Set<string>();
  const pending: ts.Node[] = file.statements.filter((statement) => !ts.isImportDeclaration(statement));
  for (let node = pending.pop(); node; node = pending.pop()) {
    const isType =
      (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) ||
      ts.isInterfaceDeclaration(node) ||
      (ts.isHeritageClause(node) && node.token === ts.SyntaxKind.ImplementsKeyword);
    if (ts.isIdentifier(node)) names.add(node.text);
    else if (!isType) node.forEachChild((child) => void pending.push(child));
  }
  return names;
}
